"""From a plan's queries to whole plans, each as the options that leave nothing to ask."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from mfpy.core.errors import Choice, InputError
from mfpy.read.guess import Guesser
from mfpy.read.options import ReadOptions
from mfpy.read.plan import Plan

_USUAL, _MOST = 8, 20
"""How many plans are offered: those with several departures fill up to the first number."""
_ROUNDS = 6


def _accepting(plan: Plan) -> dict[str, Any]:
    """The first answer to every query, as one set of options."""
    changes: dict[str, Any] = {}
    for query in plan.queries:
        for name, value in query.answers[0].options.items():
            changes[name] = list(dict.fromkeys([*changes.get(name, ()), *value])) if isinstance(value, list) else value
    if "labels" in changes:
        changes["labels"] = [column.name for column in plan.having("label")]
    return changes | {"layout": plan.layout}


def settle(guesser: Guesser, options: ReadOptions, plan: Plan) -> tuple[dict[str, Any], Plan]:
    """The options that confirm a plan, and the plan under them."""
    changes: dict[str, Any] = {}
    for _ in range(_ROUNDS):
        if not plan.queries:
            break
        changes |= _accepting(plan)
        plan = guesser.guess(replace(options, **changes))
    return changes, plan


def likely_plans(guesser: Guesser, options: ReadOptions, plan: Plan) -> list[Choice]:
    """The plan on show, then those that answer one of its queries otherwise, then those that answer several so."""
    choices: dict[object, Choice] = {}
    waiting = deque([(tuple[str, ...](), dict[str, Any]())])
    for _ in range(3 * _MOST):
        if not waiting or len(choices) >= (_MOST if len(waiting[0][0]) < 2 else _USUAL):
            break
        said, changes = waiting.popleft()
        try:
            tried = guesser.guess(replace(options, **changes)) if said else plan
            more, whole = settle(guesser, replace(options, **changes), tried)
        except InputError:
            continue
        if not said or _is_viable(whole):
            asked = {query.text for query in plan.queries}
            also = [query.answers[0].label for query in tried.queries if query.text not in asked]
            label = ". ".join([*said, *also]) or "Read it this way"
            choices.setdefault(_signature(whole), Choice(label, changes | more | {"layout": whole.layout}))
        waiting += [((*said, label), changes | dict(more)) for label, more in _departures(tried)]
    return list(choices.values())


def _departures(plan: Plan) -> Iterator[tuple[str, Mapping[str, object]]]:
    return ((answer.label, answer.options) for query in plan.queries for answer in query.answers[1:])


def _is_viable(plan: Plan) -> bool:
    items, scores = len(plan.having("item")), len(plan.having("score"))
    needs = {
        "matrix": True,
        "table": bool(items or plan.having("attribute")),
        "long": items == 1 >= scores,
        "sessions": items == 1 <= scores,
        "columns": max(items, scores) > 1 and items > 0,
    }
    return needs.get(plan.layout, items > 0)


def _signature(plan: Plan) -> object:
    """What two plans share if they give the same data."""
    roles = tuple((column.index, verdict.role) for column, verdict in plan.roles.items())
    marks = ("unnamed", "match_case", "item_separator", "comma_in_names", "scores_in_cells")
    return plan.header, plan.layout, plan.rows.tobytes(), roles, *(getattr(plan.options, name) for name in marks)
