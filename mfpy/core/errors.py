"""How the package talks to its user: refusals, questions and notices."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral

from mfpy.core.arrays import Flags


class InputError(ValueError):
    """Input that cannot be used. The message says where, what was found and what to do.

    Every refusal of this package is one of these, and so a `ValueError`.

    Examples
    --------
    >>> try:
    ...     mfpy.Table([[1], [2], [3]], cases=["Ana", "Rui"])
    ... except mfpy.InputError as error:
    ...     print(error)
    There are 2 labels for 3 cases. Give one label for each.
    """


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
    """Input that can be read in more than one way. Rather than guess, the package asks.

    To answer, make the same call again with the options of one of the choices.

    Attributes
    ----------
    text : str
    choices : tuple
        Each has a `label` for people, and the `options` that give that answer.
    reading : Reading or None
        As much of the file as was understood.

    Examples
    --------
    >>> content = b"id,Sleep,Work\\nA,3,99\\nB,1,5\\nC,2,4"
    >>> try:
    ...     mfpy.read_table(content)
    ... except mfpy.Question as question:
    ...     answer = question.choices[0].options
    >>> mfpy.read_table(content, **answer).blank[0].tolist()
    [False, True]
    """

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
    """Something that the user should know about a result, such as what was skipped or assumed.

    Words from the data are held apart from the statement, so that a shareable file can take only the allowed ones.

    Parameters
    ----------
    text : str
        A whole statement, without any word from the data.
    cases, items, attributes : tuple of str, optional
        The names that it is about.
    words : tuple of str, optional
        Words that stand in score cells.
    quotes : tuple of str, optional
        Any other text from the data. It never reaches a shareable file.

    Examples
    --------
    >>> print(mfpy.Notice("Left out 2 cases", cases=("Ana", "Rui")))
    Left out 2 cases: Ana, Rui.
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
