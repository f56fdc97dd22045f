"""What became of the nearest cases, and whether that predicts anything. A research aid, not clinical advice."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.attributes import Attribute
from mfpy.core.display import Column, Shown, columns_of
from mfpy.core.errors import InputError
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import ROUNDING, Proximity
from mfpy.core.table import Table
from mfpy.core.text import natural_key
from mfpy.inference.estimates import LEVEL, Estimate, Mean
from mfpy.inference.grouping import as_attribute
from mfpy.inference.matching import Matches, is_near

LEAST_JUDGED = 10
"""With fewer independent outcomes, accuracy cannot be judged."""

Verdict = Literal["better", "no better", "worse"]


@dataclass(frozen=True)
class Accuracy:
    """How well matching predicts each case when its whole unit is left out, beside the plain mean of the others.

    The errors are root mean squares; for a category, that is the root of the Brier score. `gain` is the share of the
    plain mean's squared error that matching saves. The `verdict` is "better" or "worse" only if its interval excludes
    0. For a number, 95% of the predictions missed by no more than `reach`.
    """

    error: float
    plain_error: float
    gain: Estimate
    verdict: Verdict
    reach: float | None
    cases: int
    units: int


@dataclass(frozen=True)
class Outlook(Shown):
    """The outcome to expect from the nearest cases, as `expected_outcome` gives it.

    Attributes
    ----------
    levels : tuple of str
        The values of an outcome in categories. A number has none.
    expected : tuple of Estimate
        For a number, one value with the interval of a single new case. For a category, the share of each level.
    plain : tuple of float
        The same from all candidates, without matching.
    accuracy : Accuracy
        Its `verdict` says whether matching did "better" than that, "no better" or "worse".
    cases : tuple of str
        The nearest cases that have an outcome.
    blanks : int
        How many candidates have none.

    Examples
    --------
    >>> lists = mfpy.Table([[5, 0], [4, 0], [0, 5], [0, 4]] * 3, items=["Sleep", "Work"])
    >>> found = mfpy.match(lists, {"Sleep": 5})
    >>> outlook = mfpy.inference.expected_outcome(lists, mfpy.metric_frequency(lists).overall, found, [*"aabb"] * 3)
    >>> outlook.levels, [share.value for share in outlook.expected], outlook.plain
    (('a', 'b'), [1.0, 0.0], (0.5, 0.5))
    """

    levels: tuple[str, ...]
    expected: tuple[Estimate, ...]
    plain: tuple[float, ...]
    accuracy: Accuracy
    cases: tuple[str, ...]
    blanks: int

    def _columns(self) -> list[Column]:
        levels, accuracy = columns_of(self.levels, "level"), columns_of([self.accuracy] * len(self.plain))
        return [*levels, *columns_of(self.expected, "expected"), ("plain", self.plain), *accuracy]


def expected_outcome(
    table: Table,
    proximity: Proximity,
    found: Matches,
    outcome: Iterable[object],
    *,
    progress: Progress = no_progress,
) -> Outlook:
    """The similarity-weighted mean outcome of the nearest cases, with its leave-one-out accuracy.

    It is a research aid, not clinical advice.

    Parameters
    ----------
    table : Table
        The study that was matched with.
    proximity : Proximity
        The study's overall MF, at the N and scale of the match.
    found : Matches
        The result of `match`. Its filters, its count and its units also hold when accuracy is judged.
    outcome : list
        One value for each case. Cases with a blank are passed over, and the next nearest are used.
    progress : callable, optional
        Called with the share that is done.

    Returns
    -------
    Outlook

    Raises
    ------
    InputError
        If fewer than ten independent people or families have an outcome, or all have the same.

    Examples
    --------
    >>> lists = mfpy.Table([[5, 0], [4, 0], [0, 5], [0, 4]] * 3, items=["Sleep", "Work"])
    >>> found = mfpy.match(lists, {"Sleep": 5})
    >>> outlook = mfpy.inference.expected_outcome(lists, mfpy.metric_frequency(lists).overall, found, [9, 8, 2, 1] * 3)
    >>> round(outlook.expected[0].value, 1), outlook.plain, outlook.accuracy.verdict
    (8.5, (5.0,), 'better')
    """
    attribute = as_attribute(outcome, table.cases)
    known = ~np.isnan(found.all_similarities) & (attribute.codes >= 0)
    rows = np.flatnonzero(known)
    levels, values = _as_numbers(attribute.select(rows.tolist()))
    units = found.units[rows]
    if len(np.unique(units)) < LEAST_JUDGED or not np.ptp(values, axis=0).any():
        raise InputError(
            f"An expected outcome needs at least {LEAST_JUDGED} independent people or families that have one, "
            "and not all the same. Loosen the filters, or choose another outcome."
        )
    places = proximity.positions(table.cases.select(rows))
    accuracy = _judge(proximity, places, values, units, found.asked, bool(levels), progress)
    similarities, reach = found.all_similarities[rows], accuracy.reach
    expected = tuple(
        Estimate(value) if reach is None else Estimate(value, value - reach, value + reach).clipped(*_range(values))
        for value in _predict(similarities, values, found.asked).tolist()
    )
    used = tuple(sorted(table.cases.select(rows[is_near(similarities, found.asked)]), key=natural_key))
    return Outlook(levels, expected, tuple(values.mean(axis=0).tolist()), accuracy, used, found.candidates - len(rows))


def _as_numbers(attribute: Attribute) -> tuple[tuple[str, ...], Floats]:
    """Cases × 1 for a number. For a category, a column of 0 and 1 for each level."""
    if attribute.kind == "category":
        return attribute.levels, (attribute.codes[:, None] == np.arange(len(attribute.levels))).astype(np.float64)
    if not attribute.holds_numbers:
        raise InputError("The outcome holds words as well as numbers. Correct them, or treat it as a category.")
    return (), attribute.numbers[:, None]


def _range(values: Floats) -> tuple[float, float]:
    return float(values.min()), float(values.max())


def _predict(similarities: Floats, values: Floats, count: int) -> Floats:
    near = is_near(similarities, count)
    # The floor makes it a plain mean where every similarity is 0.
    weights = np.maximum(similarities[near], ROUNDING)
    predicted: Floats = (weights[:, None] * values[near]).sum(axis=0) / weights.sum()
    return predicted


def _judge(
    proximity: Proximity,
    places: Indices,
    values: Floats,
    units: Indices,
    count: int,
    category: bool,
    progress: Progress,
) -> Accuracy:
    errors, total = np.zeros((2, len(places))), values.sum(axis=0)
    for case, place in enumerate(places):
        own = units == units[case]
        similarities = np.where(own, -np.inf, proximity.values[place, places])
        others = len(own) - int(own.sum())
        guesses = _predict(similarities, values, min(count, others)), (total - values[own].sum(axis=0)) / others
        errors[:, case] = ((guesses - values[case]) ** 2).sum(axis=1)
        progress((case + 1) / len(places))
    matched, plain = errors
    saved = Mean.of((plain - matched) / plain.mean(), units)
    gain = saved.estimate.clipped(-np.inf, 1)
    verdict: Verdict = (
        "better" if (gain.low or 0) > ROUNDING else "worse" if (gain.high or 0) < -ROUNDING else "no better"
    )
    reach = None if category else float(np.quantile(np.sqrt(matched), LEVEL, method="higher"))
    return Accuracy(
        float(matched.mean() ** 0.5), float(plain.mean() ** 0.5), gain, verdict, reach, len(units), saved.units
    )
