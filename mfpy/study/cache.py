"""Results that are computed once, and kept for as long as their inputs stand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

import numpy as np

from mfpy.core.errors import InputError
from mfpy.core.progress import Progress

Inputs = ParamSpec("Inputs")
Result = TypeVar("Result")
StageProgress = Callable[[str, float], None]
"""Called with the name of a stage and the share of it that is done."""


@dataclass(frozen=True, eq=False)
class Step(Generic[Inputs, Result]):
    """A function of its arguments alone, so that they are its key. `kept` says how many of its results are held."""

    caption: str
    compute: Callable[Concatenate[Progress, Inputs], Result]
    kept: int


def step(
    caption: str, kept: int = 1
) -> Callable[[Callable[Concatenate[Progress, Inputs], Result]], Step[Inputs, Result]]:
    """Make a step of a function that takes `progress` first. The caption is shown while it runs."""
    return lambda compute: Step(caption, compute, kept)


@dataclass(frozen=True, eq=False)
class _Entry:
    step: object
    inputs: tuple[object, ...]
    outcome: Any


class Cache:
    """Settings are compared by value. Tables, matrices and other results are the same only if they are one object."""

    def __init__(self, progress: StageProgress) -> None:
        self.progress = progress
        self._entries: list[_Entry] = []

    def run(self, step: Step[Inputs, Result], /, *inputs: Inputs.args, **named: Inputs.kwargs) -> Result:
        """The step's result for these inputs. A refusal or a question is kept like a result."""
        key = (*inputs, *named, *named.values())
        entry = next((old for old in self._entries if old.step is step and _same(old.inputs, key)), None)
        if entry is None:
            self._make_room(step)
            self.progress(step.caption, 0)
            try:
                entry = _Entry(step, key, step.compute(partial(self.progress, step.caption), *inputs, **named))
            except InputError as error:
                entry = _Entry(step, key, error)
            self._entries.append(entry)
        if isinstance(entry.outcome, InputError):
            raise entry.outcome.with_traceback(None)
        result: Result = entry.outcome
        return result

    def holds(self, step: Step[..., Any], *inputs: object) -> bool:
        """Whether the step has a result for inputs that begin with these."""
        return any(old.step is step and _same(old.inputs[: len(inputs)], inputs) for old in self._entries)

    def _make_room(self, step: Step[..., Any]) -> None:
        """Let go of the step's oldest result, and of all that was built on it, before the next takes its memory."""
        own = [entry for entry in self._entries if entry.step is step]
        gone = own[: max(0, len(own) + 1 - step.kept)]
        for entry in self._entries:  # A result comes after those it was built on.
            if any(given is old.outcome for old in gone for given in entry.inputs):
                gone.append(entry)
        self._entries = [entry for entry in self._entries if entry not in gone]


def _same(first: tuple[object, ...], second: tuple[object, ...]) -> bool:
    return len(first) == len(second) and all(map(_is_equal, first, second))


def _is_equal(a: Any, b: Any) -> bool:
    return a is b or bool(np.array_equal(a, b) if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) else a == b)
