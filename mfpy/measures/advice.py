"""Which measure suits a table, and why."""

from collections.abc import Iterator

import numpy as np

from mfpy.core.table import Table


def advice(table: Table) -> tuple[str, ...]:
    """Say which measure suits a table, and why, from its zeros, its signs and its scales.

    Parameters
    ----------
    table : Table

    Returns
    -------
    tuple of str
        A few plain lines. They hold no words from the data.

    Examples
    --------
    >>> mfpy.measures.advice(table)[0]
    '62% of the cells are 0 or blank. MF suits such data, because it ignores ...'
    """
    return tuple(_lines(table))


def _lines(table: Table) -> Iterator[str]:
    if not table.items:
        yield "No column holds scores. Gower is the one measure that can compare cases by columns of text."
        return
    scores = table.scores
    zeros = 1 - np.count_nonzero(scores) / scores.size
    if zeros == 1:
        yield "Every score is 0 or blank, so no measure can tell these cases apart."
        return
    highest = scores.max(axis=0)
    negative = scores.min() < 0
    binary = not negative and not (table.raised & (scores != highest.max())).any()
    if negative:
        yield (
            "Some scores are below 0, which MF does not take. Use a distance, such as Euclidean, if the level of the "
            "scores matters, or a correlation if only their pattern does."
        )
    elif zeros >= 0.5:
        yield (
            f"{min(zeros, 0.99):.0%} of the cells are 0 or blank. MF suits such data, because it ignores the items "
            "that neither case raised. Distances, correlations and simple matching count those as agreement."
        )
    elif zeros >= 0.1:
        yield (
            f"{zeros:.0%} of the cells are 0 or blank. If that means “not raised”, MF suits the data. If 0 is an "
            "ordinary score, a distance such as city block fits better."
        )
    else:
        yield (
            "Nearly every case has a score on every item, so MF's frequency part adds little and its score part is "
            "close to city-block distance. A distance, or a correlation if only the pattern matters, will do as well."
        )
    if binary:
        yield (
            "The data says only whether an item was raised. MF's score part is then the Jaccard similarity. Choose "
            "simple matching only if leaving out the same item makes two cases alike."
        )
    # Rare items seldom reach the top of a shared scale, so only those with several scores are compared.
    usual = np.count_nonzero(scores, axis=0) >= min(5, len(scores))
    sizes = np.maximum(highest, -scores.min(axis=0))[usual]
    if len(sizes) and sizes.max() >= 10 * sizes.min():
        yield (
            f"The items seem to be on different scales: the largest score is {sizes.min():g} on one and "
            f"{sizes.max():g} on another. Give MF a top for each item, standardise a distance, or use Gower. "
            "Otherwise the items with large numbers decide the result."
        )
    if table.blank.any() and ((scores == 0) & ~table.blank).any():
        yield (
            "The table has both blanks and zeros, and MF reads both as “not raised”. If a blank is a missing answer, "
            "Gower compares each pair on the items that both answered."
        )
    if table.attributes:
        yield "Columns that describe the cases are not scored. Gower is the one measure that can take them in."
