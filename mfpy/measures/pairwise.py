"""Any measure between the cases of a table."""

from collections.abc import Iterable, Sequence

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.errors import InputError, Notice, check_choice, counted
from mfpy.core.progress import Progress, no_progress
from mfpy.core.proximity import LARGEST, Proximity, check_pairs
from mfpy.core.table import Table
from mfpy.measures.catalogue import MEASURES, MF, MIXED, PRESENCE, SHAPE, Measure
from mfpy.measures.distances import item_spreads
from mfpy.measures.gaps import BLANKS, cases_behind_gaps, settle_blanks, settle_undefined
from mfpy.measures.gower import column_types, gower, with_attributes
from mfpy.measures.metric_frequency import metric_frequency
from mfpy.measures.options import PerItem, by_item, finite_number

CONVERSIONS = {"reciprocal": "1 / (1 + d)", "range": "1 − (d − min) / (max − min)", "negative": "−d"}
STANDARDISATIONS = {"z": "z-scores", "range": "range"}

_EXTREME = 1e45


def pairwise(
    table: Table,
    measure: str = "mf",
    *,
    part: str | None = None,
    n: int | None = None,
    scale_max: float | PerItem[float] | None = None,
    p: float | None = None,
    standardise: str | None = None,
    weights: PerItem[float] | None = None,
    convert: str | None = None,
    types: PerItem[str] | None = None,
    levels: PerItem[int | Sequence[float | str] | None] | None = None,
    blanks: str | None = None,
    undefined: str | None = None,
    progress: Progress = no_progress,
) -> Proximity:
    """Compare every two cases by any of `MEASURES`. To compare items, pass `table.transposed()`.

    Memory is O(cases² + table), and time grows with a case's non-zero cells, not with the items. An option that is
    given for each item takes a sequence, or a mapping from some items' names.

    Parameters
    ----------
    table : Table
    measure : str
        One of mf, euclidean, sqeuclidean, cityblock, chebyshev, minkowski, jaccard, matching, cosine, covariance,
        pearson, spearman and gower. `MEASURES[measure].options` lists the options that apply to it.
    part : {"overall", "score", "frequency"}, optional
        Which of MF's matrices. By default, the overall one.
    n, scale_max : optional
        As for `metric_frequency`.
    p : float, optional
        Minkowski's power, 1 or more. By default, 2.
    standardise : {"z", "range"}, optional
        For a distance: divide each item by its SD or by its range.
    weights : sequence or mapping, optional
        For a distance or Gower: how much each item counts. By default, 1.
    convert : {"reciprocal", "range", "negative"}, optional
        Turn a distance into a similarity.
    types, levels : sequence or mapping, optional
        For Gower: whether each column is "nominal", "ordinal" or "interval" (the default), and an ordinal one's levels
        in order, or their number. An attribute takes part if `types` names it.
    blanks : {"zero", "cases", "items"}, optional
        Count blanks as 0, or leave out the cases or the items that have any.
    undefined : {"omit"}, optional
        Leave out the cases for which the measure is undefined.
    progress : callable, optional
        Called with the share of the work that is done.

    Returns
    -------
    Proximity
        Its `notices` name whatever was left out.

    Raises
    ------
    Question
        If there are blanks or undefined cases, until `blanks` or `undefined` says what to do.
    InputError
        If an option does not apply to the measure, or the scores do not suit it.

    Examples
    --------
    >>> mfpy.pairwise(table, "cityblock").values[0].tolist()
    [0.0, 34.0, 13.0]
    >>> mfpy.pairwise(table.transposed(), "jaccard")
    Proximity(Jaccard similarity, 7 items)
    """
    check_choice("The measure", measure, tuple(MEASURES))
    chosen = MEASURES[measure]
    given: dict[str, object] = {"part": part, "n": n, "scale_max": scale_max, "p": p, "standardise": standardise}
    given |= {"weights": weights, "convert": convert, "types": types, "levels": levels}
    _check_options(chosen, given | {"blanks": blanks, "undefined": undefined})
    check_pairs(table.cases)
    if chosen.family == MF:
        return metric_frequency(table, n, scale_max).matrix("overall" if part is None else part, progress)
    if chosen.family == MIXED:
        return _gower(table, types, levels, weights, blanks, undefined, progress)

    table.check_items(chosen.title)
    if chosen.family == PRESENCE:
        assert chosen.kernel
        notices = [Notice("Scores below 0 counted as not raised")] if table.scores.min() < 0 else []
        return Proximity.computed(
            chosen.kernel(table.scores, progress), table.cases, chosen.kind, chosen.title, notices
        )
    weighted = _weights(weights, table.items)
    table, notices = settle_blanks(table, blanks, chosen.title)
    _check_sizes(table)
    if chosen.family == SHAPE:
        return _shape(table, chosen, undefined, notices, progress)
    return _distance(table, chosen, p, standardise, _lined_up(weighted, table.items), convert, notices, progress)


def _distance(
    table: Table,
    measure: Measure,
    p: object,
    standardise: str | None,
    weights: Floats | None,
    convert: str | None,
    notices: list[Notice],
    progress: Progress,
) -> Proximity:
    assert measure.kernel
    spreads = item_spreads(table.scores, standardise) if standardise else None
    powers = [_power(p)] if "p" in measure.options else []
    name = measure.title + "".join(f" (p = {power:g})" for power in powers)
    with np.errstate(all="ignore"):  # Overflow is reported below, in the user's terms.
        square = measure.kernel(table.scores, progress, spreads, weights, *powers)
    if not square.max() <= LARGEST:
        raise InputError("The distances are too large to work with. Give the scores or the weights in another unit.")
    if standardise:
        notices.append(
            Notice(
                f"{table.items.noun.capitalize()}s were standardised by their {'SD' if standardise == 'z' else 'range'}"
            )
        )
    if convert:
        name += f" as the similarity {CONVERSIONS[convert]}"
        return Proximity.computed(_converted(square, convert), table.cases, "similarity", name, notices)
    return Proximity.computed(square, table.cases, measure.kind, name, notices)


def _shape(
    table: Table, measure: Measure, undefined: str | None, notices: list[Notice], progress: Progress
) -> Proximity:
    assert measure.kernel
    if measure.undefined and (marked := measure.undefined.cases(table.scores)).any():
        notices.append(settle_undefined(table.cases, marked, undefined, measure.title, measure.undefined.reason))
        table = table.select(cases=np.flatnonzero(~marked).tolist())
    return Proximity.computed(measure.kernel(table.scores, progress), table.cases, measure.kind, measure.title, notices)


def _check_sizes(table: Table) -> None:
    """Refuse scores whose powers would overflow or vanish."""
    sizes = np.maximum(table.scores.max(axis=1), -table.scores.min(axis=1))
    if (extreme := (sizes > _EXTREME) | ((sizes > 0) & (sizes < 1 / _EXTREME))).any():
        case = extreme.argmax()
        raise InputError(
            f'"{table.cases[case]}" has scores of about {sizes[case]:.0e}, too extreme to work with. '
            "Correct them, or give the scores in another unit."
        )


def _check_options(measure: Measure, given: dict[str, object]) -> None:
    allowed = {"standardise": STANDARDISATIONS, "convert": CONVERSIONS, "blanks": BLANKS, "undefined": ("omit",)}
    for option, value in given.items():
        if value is None:
            continue
        if option not in measure.options:
            others = f"Its options are: {', '.join(measure.options)}" if measure.options else "It has no options"
            raise InputError(f'The option "{option}" does not apply to {measure.title}. {others}.')
        if option in allowed:
            check_choice(f'The option "{option}"', value, tuple(allowed[option]))


def _power(p: object) -> float:
    power = 2.0 if p is None else finite_number("Minkowski's p", p)
    if power < 1:
        raise InputError(f"Minkowski's p cannot be {power:g}. Give a number, 1 or more.")
    return power


def _weights(weights: object, items: Sequence[str], attributes: Iterable[str] = ()) -> dict[str, float]:
    given = by_item("A weight", weights, items, attributes)
    checked = {item: finite_number(f'The weight of "{item}"', weight) for item, weight in given.items()}
    for item, weight in checked.items():
        if not 0 <= weight <= LARGEST:
            raise InputError(f'The weight of "{item}" cannot be {weight:g}. Give a number from 0 to {LARGEST:g}.')
    return checked


def _lined_up(weights: dict[str, float], items: Sequence[str]) -> Floats | None:
    """The weights of the items that are still in the table, if any were given."""
    if not weights:
        return None
    result = np.array([weights.get(item, 1.0) for item in items])
    if not result.any():
        raise InputError("Every item has a weight of 0. Give at least one a weight above 0.")
    return result


def _converted(distances: Floats, convert: str) -> Floats:
    """Distances as similarities, in place. The range is that of the distinct pairs."""
    if convert == "reciprocal":
        distances += 1
        return np.reciprocal(distances, out=distances)
    if convert == "negative":
        return np.subtract(0, distances, out=distances)
    largest = distances.max()
    np.fill_diagonal(distances, largest)
    least = distances.min()
    distances -= least
    distances /= (largest - least) or 1
    np.fill_diagonal(distances, 0)
    return np.subtract(1, distances, out=distances)


def _gower(
    table: Table,
    types: object,
    levels: object,
    weights: object,
    blanks: str | None,
    undefined: str | None,
    progress: Progress,
) -> Proximity:
    title = MEASURES["gower"].title
    columns = column_types(table, types, levels)
    weighted = _weights(weights, table.items, columns)
    table, columns = with_attributes(table, columns)
    _check_sizes(table)
    table, notices = settle_blanks(table, blanks, title) if blanks else (table, [])
    if count := int(np.count_nonzero(table.blank)):
        notices.append(Notice(f"{counted(count, 'blank cell')} counted as missing: each pair is compared on the rest"))
    lined_up = _lined_up(weighted, table.items)
    square = gower(table, columns, np.ones(len(table.items)) if lined_up is None else lined_up, progress)
    labels = table.cases
    if (marked := cases_behind_gaps(square)).any():
        notices.append(settle_undefined(labels, marked, undefined, title, "no column in common with some other row"))
        square, labels = square[np.ix_(~marked, ~marked)], labels.select(np.flatnonzero(~marked))
    return Proximity.computed(square, labels, "similarity", title, notices)
