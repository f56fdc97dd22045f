"""How the package talks to its user: refusals, questions and notices."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral

from mfpy.core.arrays import Flags


class InputError(ValueError):
    """Input that cannot be used. The message says where, what was found and what to do."""


class LimitError(InputError):
    """More than a method or a format can take. The message holds no words from the data."""


class WrongType(InputError):
    """An option with a value of a kind that it cannot take."""


class Misfit(InputError):
    """An option that does not fit this data, or one `entry` of it. `fault` says why, without the advice."""

    def __init__(self, fault: str, advice: str, option: str, entry: object = None) -> None:
        super().__init__(fault, advice, option, entry)
        self.fault, self.advice, self.option, self.entry = fault, advice, option, entry

    def __str__(self) -> str:
        return f"{self.fault} {self.advice}"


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

    `text` never holds words from the data, and is a whole statement without them. They follow it, each kind apart, so
    that a shareable file can take only what is allowed: the names of `cases`, `items` and `attributes`, the `words`
    that stand in score cells, and `quotes` of anything else, which never leave the page.
    """

    text: str
    cases: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()

    def __str__(self) -> str:
        names = (*self.cases, *self.items, *self.attributes, *self.words, *self.quotes)
        return f"{self.text}: {listing(names)}." if names else f"{self.text}."


def listing(names: Sequence[str], most: int = 8) -> str:
    """`A, B, C and 12 more`."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def quoted(names: Iterable[str], most: int = 8) -> str:
    """A `listing` of texts in quotation marks, each cut to a readable length."""
    return listing([f'"{name if len(name) <= 80 else name[:79] + "…"}"' for name in names], most)


def in_all(faults: Flags) -> str:
    """What follows the first of several like faults."""
    return f" In all, this happens {int(faults.sum()):,} times." if faults.sum() > 1 else ""


def counted(count: int, noun: str) -> str:
    """`1 case`, `1,373 cases`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_choice(what: str, value: object, allowed: Sequence[object]) -> None:
    """Refuse a value that is not one of those allowed."""
    if value not in allowed:
        raise InputError(f"{what} cannot be {value!r}. Choose one of: {', '.join(map(str, allowed))}.")


def check_count(what: str, count: object, least: int) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if not isinstance(count, Integral) or int(count) < least:
        raise InputError(f"{what} cannot be {count!r}. Give a whole number, {least} or more.")
