"""How the package talks to its user: refusals, questions, notices and progress."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

Progress = Callable[[float], None]
"""Called now and then with the share of the work that is done, from 0 to 1."""


def no_progress(share: float) -> None:
    """The default `progress=`."""


def span(progress: Progress, start: float, stop: float) -> Progress:
    """Progress for one step, which takes the stretch from `start` to `stop` of the whole."""
    return lambda share: progress(start + share * (stop - start))


class InputError(ValueError):
    """Input that cannot be used. The message says where, what was found and what to do."""


@dataclass(frozen=True)
class Choice:
    """One answer to a question. Each of its options replaces the option of that name."""

    label: str
    options: Mapping[str, object] = field(hash=False)


class Question(InputError):
    """Input that can be read in more than one way. `reading` holds as much as was understood."""

    def __init__(self, text: str, choices: Sequence[Choice], reading: object = None) -> None:
        super().__init__(text, choices)
        self.text = text
        self.choices = tuple(choices)
        self.reading = reading

    def __str__(self) -> str:
        answers = (
            f"  {choice.label}: {', '.join(f'{name}={value!r}' for name, value in choice.options.items())}"
            for choice in self.choices
        )
        return "\n".join([self.text, *answers])


@dataclass(frozen=True)
class Notice:
    """Something that the user should know about a result.

    `text` never holds words from the data. Those go in `cases`, `items` or `quotes`, so that they can be coded or
    left out when names are replaced.
    """

    text: str
    cases: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()

    def __str__(self) -> str:
        names = (*self.cases, *self.items, *self.quotes)
        return f"{self.text}: {listing(names)}." if names else f"{self.text}."


def listing(names: Sequence[str], most: int = 8) -> str:
    """`A, B, C and 12 more`."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def counted(count: int, noun: str) -> str:
    """`1 case`, `1,373 cases`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_choice(what: str, value: object, allowed: Sequence[object]) -> None:
    """Refuse a value that is not one of those allowed."""
    if value not in allowed:
        raise InputError(f"{what} cannot be {value!r}. Choose one of: {', '.join(map(str, allowed))}.")
