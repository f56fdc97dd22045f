"""A ready matrix: complete the square, check that it is symmetric, and settle its kind."""

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.errors import Choice, Notice, Question, counted
from mfpy.core.labels import Labels
from mfpy.core.mentions import Square
from mfpy.core.numbers import plain
from mfpy.core.proximity import Kind, Proximity, check_pairs
from mfpy.read.build.matrix import pair_place
from mfpy.read.prepare.cases import keep_cases
from mfpy.read.prepare.options import Preparation


def prepare_matrix(said: Square, options: Preparation) -> Proximity:
    notices = list(said.notices)
    kept = keep_cases(said, options, notices)
    for doubt in said.doubts:
        doubt.check(kept, kept)
    labels, square = said.cases.select(np.flatnonzero(kept)), said.values[np.ix_(kept, kept)]
    check_pairs(labels)
    _symmetrise(square, labels, options, notices)
    diagonal = square.diagonal().copy()
    np.fill_diagonal(square, np.nan)
    kind = options.kind or said.kind or _kind(square, diagonal, notices)
    if np.isnan(diagonal).any():
        itself = max(1, float(np.nanmax(square))) if kind == "similarity" else 0
        diagonal[np.isnan(diagonal)] = itself
        notices.append(Notice(f"The blank diagonal was filled with {itself:g}"))
    np.fill_diagonal(square, diagonal)
    return Proximity.computed(square, labels, kind, said.name or kind.capitalize(), notices)


def _symmetrise(square: Floats, labels: Labels, options: Preparation, notices: list[Notice]) -> None:
    halves = [(square[row, :row], square[:row, row]) for row in range(1, len(square))]
    # Some programs fill the unused triangle with zeros.
    unused = [all(not np.nan_to_num(half[side]).any() for half in halves) for side in (0, 1)]
    one_sided = unused[0] != unused[1] and len(square) > 2
    averaged = mirrored = 0
    for row, (lower, upper) in enumerate(halves, 1):
        if one_sided:
            (lower if unused[0] else upper)[:] = np.nan
        for one, other in ((lower, upper), (upper, lower)):
            blank = np.isnan(one)
            one[blank] = other[blank]
            mirrored += int(blank.sum())
        if np.isnan(lower).any():
            column = int(np.isnan(lower).argmax())
            pair = labels[row], labels[column]
            raise Question(
                f"{pair_place(labels, row, column)} is blank, and a matrix needs every pair. Fill it in, or choose:",
                [Choice(f'Leave out "{name}"', options.plus("exclude", [name])) for name in pair],
            )
        if (unequal := lower != upper).any():
            differ = ~np.isclose(lower / 2, upper / 2, rtol=1e-12, atol=1e-15)
            if differ.any() and not options.average:
                column = int(differ.argmax())
                raise Question(
                    f'The matrix is asymmetric: "{labels[row]}" with "{labels[column]}" is {plain(lower[column])}, '
                    f"but {plain(upper[column])} the other way round. Correct it, or choose:",
                    [Choice("Average the two halves", {"average": True})],
                )
            averaged += int(differ.sum())
            lower[unequal] = upper[unequal] = lower[unequal] / 2 + upper[unequal] / 2
    if mirrored:
        notices.append(Notice(f"Took {counted(mirrored, 'value')} from the other side of the diagonal"))
    if averaged:
        notices.append(
            Notice(f"The matrix was asymmetric: the two values were averaged for {counted(averaged, 'pair')}")
        )


def _kind(pairs: Floats, diagonal: Floats, notices: list[Notice]) -> Kind:
    """A case is at distance 0 from itself, and more like itself than like any other."""
    if (diagonal == 0).all() and np.nanmin(pairs) >= 0:
        notices.append(Notice("The diagonal is 0, so the values were read as dissimilarities"))
        return "dissimilarity"
    if (diagonal >= np.nanmax(pairs, axis=1)).all() and (diagonal > np.nanmin(pairs)).any():
        notices.append(Notice("The diagonal holds each row's largest value, so the values were read as similarities"))
        return "similarity"
    raise Question(
        "The diagonal does not show what kind of matrix this is. Does a large number mean that a pair is "
        "alike, or different?",
        [
            Choice("Alike: similarities", {"kind": "similarity"}),
            Choice("Different: dissimilarities", {"kind": "dissimilarity"}),
        ],
    )
