"""How well two coders agree."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from mfpy.coding.codebook import Codebook, Codes
from mfpy.coding.statements import Statements
from mfpy.core.display import Shown
from mfpy.core.distributions import wilson_interval
from mfpy.core.errors import InputError, check_count
from mfpy.core.sampling import Chance
from mfpy.core.text import folded

_Answer = frozenset[str]


class Disagreement(NamedTuple):
    statement: str | int
    """The statement or, if the codes came as lists, its position from 0."""
    first: tuple[str, ...]
    second: tuple[str, ...]


@dataclass(frozen=True)
class Agreement(Shown):
    """How well two coders agree, as `agreement` gives it.

    Attributes
    ----------
    kappa : float
        Cohen's κ. NaN if both coders gave one and the same answer throughout, when chance alone would agree.
    interval : (float, float)
        Its 95% confidence interval.
    observed, expected : float
        The share of statements on which the coders agree, and on which they would agree by chance.
    count : int
        How many statements both coded.
    disagreements : tuple
        Each has the `statement`, and the `first` and the `second` coder's categories.

    Examples
    --------
    >>> found = mfpy.coding.agreement(["a", "a", "b", "b"], ["a", "a", "b", "a"])
    >>> found.observed, found.expected, len(found.disagreements)
    (0.75, 0.5, 1)
    """

    kappa: float
    interval: tuple[float, float]
    observed: float
    expected: float
    count: int
    disagreements: tuple[Disagreement, ...]


def agreement(first: Mapping[str, Any] | Iterable[Any], second: Mapping[str, Any] | Iterable[Any]) -> Agreement:
    """Cohen's κ between two coders, with a 95% interval and their disagreements.

    Parameters
    ----------
    first, second : mapping or sequence
        Either two mappings from statement to code, or two sequences of codes in the same order. A code is a category
        or a list of categories, and two lists agree only if they hold the same. An empty list is the answer "leave it
        out". `None`, NaN or a blank is no answer. Only statements that both answered count.

    Returns
    -------
    Agreement

    Raises
    ------
    InputError
        If no statement has both answers, or the sequences differ in length.

    Examples
    --------
    >>> agreement(["a", "a", "b", "b"], ["a", "a", "b", "a"]).kappa
    0.5
    """
    given = [(statement, _categories(a), _categories(b)) for statement, a, b in _pair(first, second)]
    both = [Disagreement(statement, a, b) for statement, a, b in given if a is not None and b is not None]
    if not both:
        raise InputError("No statement has been coded by both coders.")
    answers = [(frozenset(map(folded, a)), frozenset(map(folded, b))) for _, a, b in both]
    differing = tuple(entry for entry, (a, b) in zip(both, answers, strict=True) if a != b)
    return Agreement(*_kappa(answers), len(both), differing)


def second_sample(statements: Statements, size: int, seed: int = 0) -> list[str]:
    """Statements for a second coder, in a seeded random order.

    It depends on neither the first coder's codes nor the file's order, and a larger sample starts with the smaller.

    Parameters
    ----------
    statements : Statements
    size : int
        How many to draw, at most.
    seed : int, default 0
        Another seed gives another sample.

    Returns
    -------
    list of str

    Examples
    --------
    >>> from mfpy import coding
    >>> statements = coding.Statements(table.items)
    >>> coding.second_sample(statements, 5)[:3] == coding.second_sample(statements, 3)
    True
    """
    check_count("The size of the sample", size, 1)
    keys = sorted(statements.texts)
    return [statements.texts[keys[place]] for place in Chance(seed).permutation(len(keys))[:size]]


def coder_agreement(book: Codebook) -> Agreement | None:
    """The agreement of a codebook's two coders, as it was before any disagreement was settled.

    Parameters
    ----------
    book : Codebook

    Returns
    -------
    Agreement or None
        `None` if they share no statement.

    Examples
    --------
    >>> from mfpy import coding
    >>> book = coding.edits.assign(coding.Codebook(), ["Red", "Pink"], "Reds")
    >>> book = coding.edits.code_second(coding.edits.code_second(book, "Red", "Reds"), "Pink", "Pale")
    >>> coding.coder_agreement(coding.edits.assign(book, "Pink", "Pale")).observed
    0.5
    """
    first, second = {**book.codes, **book.lists["before_settling"]}, book.lists["second_coded"]
    shared = [key for key in second if key in first]
    return agreement(_answers(first, shared), _answers(second, shared)) if shared else None


def unsettled(book: Codebook) -> list[Disagreement]:
    """The two coders' disagreements that are left. Coding a statement again settles it, even as it was.

    Parameters
    ----------
    book : Codebook

    Returns
    -------
    list
        Each has the `statement`, and the `first` and the `second` coder's categories.

    Examples
    --------
    >>> from mfpy import coding
    >>> book = coding.edits.assign(coding.Codebook(), ["Red", "Pink"], "Reds")
    >>> book = coding.edits.code_second(coding.edits.code_second(book, "Red", "Reds"), "Pink", "Pale")
    >>> coding.unsettled(book)
    [Disagreement(statement='Pink', first=('Reds',), second=('Pale',))]
    >>> coding.unsettled(coding.edits.assign(book, "Pink", "Reds"))
    []
    """
    found, settled = coder_agreement(book), book.lists["before_settling"]
    return [entry for entry in found.disagreements if folded(str(entry.statement)) not in settled] if found else []


def _answers(codes: Codes, keys: list[str]) -> dict[str, list[str]]:
    return {codes[key][0].statement: [code.category for code in codes[key] if code.category] for key in keys}


def _pair(first: Iterable[Any], second: Iterable[Any]) -> list[tuple[str | int, Any, Any]]:
    if isinstance(first, Mapping) and isinstance(second, Mapping):
        others = {folded(str(statement)): code for statement, code in second.items()}
        own = {folded(str(statement)): (statement, code) for statement, code in first.items()}
        return [(statement, code, others.get(key)) for key, (statement, code) in own.items()]
    if isinstance(first, Mapping | str) or isinstance(second, Mapping | str):
        raise InputError("Give both coders' codes as mappings from statement to category, or both as lists.")
    first, second = list(first), list(second)
    if len(first) != len(second):
        raise InputError(f"One coder has {len(first):,} codes and the other {len(second):,}. Give lists of one length.")
    return list(zip(range(len(first)), first, second, strict=True))


def _categories(code: Any) -> tuple[str, ...] | None:
    if isinstance(code, Iterable) and not isinstance(code, str):
        return tuple(name for part in code for name in _categories(part) or ())
    if isinstance(code, Real):  # 1 and 1.0 are one code: a column with a gap holds floats
        return None if math.isnan(code) else (str(code).removesuffix(".0"),)
    # pandas is not imported, so its missing value is known by name.
    return None if code is None or type(code).__name__ == "NAType" or not folded(str(code)) else (str(code),)


def _kappa(answers: list[tuple[_Answer, _Answer]]) -> tuple[float, tuple[float, float], float, float]:
    """κ = (observed − expected) / (1 − expected), its interval, and those two shares."""
    n = len(answers)
    rows, columns = Counter(a for a, _ in answers), Counter(b for _, b in answers)
    observed = sum(a == b for a, b in answers) / n
    expected = sum(count * columns[answer] for answer, count in rows.items()) / n**2
    if expected == 1:
        return math.nan, (math.nan, math.nan), observed, expected
    kappa = (observed - expected) / (1 - expected)
    # The delta method gives κ the variance var(terms) / (n (1 − expected)²).
    terms = [(a == b) - (1 - kappa) * (columns[a] + rows[b]) / n for a, b in answers]
    mean = sum(terms) / n
    spread, binomial = sum((term - mean) ** 2 for term in terms) / n, observed * (1 - observed)
    size = n * binomial / spread if 0 < binomial < spread else n
    low, high = ((share - expected) / (1 - expected) for share in wilson_interval(observed, size))
    return kappa, (max(-1.0, low), min(1.0, high)), observed, expected
