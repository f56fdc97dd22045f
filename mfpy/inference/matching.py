"""Who was like this new patient? One list against all the cases of a study."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from mfpy.core.arrays import Flags, Floats, Indices, read_only, row_blocks
from mfpy.core.display import Column, Shown
from mfpy.core.errors import Choice, InputError, Question, check_count, counted, quoted
from mfpy.core.labels import Finder
from mfpy.core.proximity import ROUNDING, position
from mfpy.core.resampling import unit_numbers
from mfpy.core.table import Table
from mfpy.core.text import folded, natural_key, tidy
from mfpy.measures import MetricFrequency, Pair, metric_frequency
from mfpy.measures.options import PerItem, finite_number

Filters = Mapping[str, object]
"""For some attributes, the value or the values that a case must have."""


@dataclass(frozen=True)
class Matches(Shown):
    """The cases most like one list, as `match` finds them.

    Attributes
    ----------
    cases, similarities, rows : tuple
        Their names, their overall MF with the list, and their positions in the table. The most alike come first, and
        equals go by name. There are more than were `asked` for if the last place is tied.
    pairs : tuple of Pair
        The list beside each of them. `shared` has the items that both raised.
    candidates : int
        How many cases passed the filters, and were compared.
    all_similarities : array
        One number for each case of the table, or NaN if it was no candidate.
    units : array
        For each case of the table, a number that it shares with those of its person or family.
    unknown : tuple of str
        The list's items that the study lacks.
    n, scale_max
        The study's N and top of the scale.

    Examples
    --------
    >>> found = mfpy.match(table, {"Green": 7, "Blue": 5, "Purple": 2}, count=1)
    >>> found.cases, [item.item for item in found.pairs[0].shared], found.unknown
    (('Person A',), ['Blue', 'Green'], ('Purple',))
    """

    cases: tuple[str, ...]
    similarities: tuple[float, ...]
    rows: tuple[int, ...]
    pairs: tuple[Pair, ...]
    asked: int
    candidates: int
    unknown: tuple[str, ...]
    n: int
    scale_max: float | tuple[float, ...]
    all_similarities: Floats = field(repr=False, compare=False)
    units: Indices = field(repr=False, compare=False)

    def _columns(self) -> list[Column]:
        shared = ["; ".join(item.item for item in pair.shared) for pair in self.pairs]
        return [("case", self.cases), ("similarity", self.similarities), ("shared", shared)]


def match(
    table: Table,
    scores: Mapping[str, float] | str,
    count: int = 5,
    n: int | None = None,
    scale_max: float | PerItem[float] | None = None,
    *,
    where: Filters | None = None,
    units: ArrayLike | None = None,
) -> Matches:
    """Find the cases most like one list, by overall MF. The study's own numbers do not change.

    Parameters
    ----------
    table : Table
        The study.
    scores : mapping of str to float, or str
        The new list: each item with its score. An item that the study lacks counts as raised by this list alone.
        Or the name of a case, which is then matched with all outside its own family or person.
    count : int, default 5
        How many cases. All that tie with the last are given too.
    n, scale_max : optional
        N and the top of the scale, as for `metric_frequency`. They are inferred from the study alone.
    where : mapping, optional
        The values that some attributes must have, such as `{"Sex": "F", "Drug": ["A", "B"]}`.
    units : list, optional
        Which cases belong to one person or family. By default, the table's attributes say so.

    Returns
    -------
    Matches

    Raises
    ------
    Question
        If the list is longer than N, or a score is past the top of the scale.
    InputError
        If the list is empty, or no case passes the filters.

    Examples
    --------
    >>> found = mfpy.match(table, {"Green": 7, "Blue": 5}, count=2, n=5, scale_max=7)
    >>> found.cases
    ('Person A', 'Person C')
    >>> [round(similarity, 3) for similarity in found.similarities]
    [0.607, 0.571]
    """
    check_count("The number of nearest cases", count, 1)
    mf, among = metric_frequency(table, n, scale_max), _filter(table, where or {})
    numbers = unit_numbers(table.attributes.units() if units is None else units, len(table.cases))
    if isinstance(scores, str):
        if not np.ptp(numbers):
            raise InputError("These lists are all one person's or one family's, so there is nobody else to match with.")
        row = position(table.cases, scores)
        among &= numbers != numbers[row]
        scores = dict(zip(table.items, table.scores[row].tolist(), strict=True))
    new = _NewList(mf, scores)
    if not len(rows := np.flatnonzero(among)):
        raise InputError("No case is left to match with. Loosen the filters.")
    similarities = np.full(len(among), np.nan)
    similarities[rows] = [pair.overall for pair in new.compare(rows)]
    near = rows[is_near(similarities[rows], count)].tolist()
    near.sort(key=lambda case: (-round(similarities[case], 12), natural_key(table.cases[case])))
    return Matches(
        cases=tuple(table.cases.select(near)),
        similarities=tuple(similarities[near].tolist()),
        rows=tuple(near),
        pairs=tuple(new.compare(np.array(near))),
        asked=count,
        candidates=len(rows),
        unknown=new.unknown,
        n=mf.n,
        scale_max=mf.scale_max,
        all_similarities=read_only(similarities),
        units=numbers,
    )


def is_near(similarities: Floats, count: int) -> Flags:
    """The `count` largest, with all that tie with the last of them."""
    last = max(0, len(similarities) - count)
    near: Flags = similarities >= np.partition(similarities, last)[last] - ROUNDING
    return near


def _filter(table: Table, where: Filters) -> Flags:
    among, finder = np.ones(len(table.cases), bool), Finder(list(table.attributes), "attribute")
    for name, wanted in where.items():
        attribute = table.attributes[finder.names[finder.find(name, "where")]]
        values = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
        levels = Finder(attribute.levels, "value")
        among &= np.isin(attribute.codes, [levels.find(str(value), "where") for value in values])
    return among


class _NewList:
    """A list laid out over the study's items, and after them over those that it alone has."""

    def __init__(self, mf: MetricFrequency, given: Mapping[str, float]) -> None:
        self.mf, finder = mf, Finder(mf.table.items, "item")
        known, unknown = dict[int, float](), dict[str, tuple[str, float]]()
        for name, value in given.items():
            if (score := finite_number(f'The score for "{name}"', value)) < 0:
                raise InputError(f'The score for "{name}" is below 0, and MF takes scores from 0 up. Correct it.')
            item = finder.get(str(name))
            if item in known or (item is None and folded(str(name)) in unknown):
                raise InputError(f'The list has "{name}" twice. Give it one score.')
            if item is not None:
                known[item] = score
            elif score:
                unknown[folded(str(name))] = tidy(str(name)), score
        extra = sorted(unknown.values())
        self.unknown = tuple(name for name, _ in extra)
        self.items = (*mf.table.items, *self.unknown)
        self.scores = np.array([known.get(item, 0.0) for item in range(len(finder.names))] + [s for _, s in extra])
        self.tops = np.full(len(self.items), np.max(mf.scale_max), np.float64)
        self.tops[: len(finder.names)] = mf.scale_max
        self._check()

    def _check(self) -> None:
        if not (length := int(np.count_nonzero(self.scores))):
            raise InputError("The list has no item with a score above 0, so there is nothing to match.")
        if length > self.mf.n:
            raise Question(
                f"The list has {counted(length, 'item')}, and the study's N is {self.mf.n}. Shorten the list, or raise "
                "N, which changes every similarity in the study.",
                [Choice(f"Raise N to {length} for the whole study", {"n": length})],
            )
        if len(above := np.flatnonzero(self.scores > self.tops)):
            raised = np.maximum(self.tops, self.scores)
            by_item = isinstance(self.mf.scale_max, tuple) and above[-1] < len(self.mf.table.items)
            top = raised[: len(self.mf.table.items)].tolist() if by_item else float(raised.max())
            raise Question(
                f"These scores are past the top of the study's scale, {self.tops[above[0]]:g}: "
                f"{quoted(self.items[item] for item in above)}. Correct them, or raise the top, which changes every "
                "similarity in the study.",
                [Choice("Raise the top of the scale for the whole study", {"scale_max": top})],
            )

    def compare(self, rows: Indices) -> Iterator[Pair]:
        """The list beside each of these cases. They come a few at a time, with only the items that they raised."""
        table = self.mf.table
        for block in row_blocks(len(rows), max(256, len(self.items))):
            scores = np.vstack([self.scores, np.pad(table.scores[rows[block]], ((0, 0), (0, len(self.unknown))))])
            used = sorted(np.flatnonzero(scores.any(axis=0)).tolist(), key=self.items.__getitem__)
            few = Table(scores[:, used], ["", *table.cases.select(rows[block])], [self.items[item] for item in used])
            tops = self.tops[used]
            yield from (Pair.of(few, 0, case, tops, self.mf.n) for case in range(1, len(scores)))
