"""Ready matrices: complete the square, check that it is symmetric, and settle its kind."""

from collections.abc import Sequence

import numpy as np

from mfpy.arrays import Floats, row_blocks
from mfpy.errors import Choice, InputError, Question, counted
from mfpy.proximity import Kind, Proximity
from mfpy.read.cases import name_cases
from mfpy.read.cells import WHOLE, Grid
from mfpy.read.draft import Draft, quoted
from mfpy.read.matrix_shape import Shape, find_shape, regularity
from mfpy.read.options import LAYOUTS
from mfpy.read.scores import cell_values, count_uses, plain, suspects_among
from mfpy.table import check_size

_SAMPLE = 400
AS_MATRIX = Choice(LAYOUTS["matrix"], {"layout": "matrix"})
_AS_TABLE = Choice(LAYOUTS["table"], {"layout": "table"})


def matrix_in(grid: Grid, draft: Draft, may_decide: bool) -> Shape | None:
    """The matrix to read, or `None` if the file is to be read as a table."""
    layout = draft.options.layout
    if layout not in (None, "matrix"):
        return None
    shape = find_shape(grid, draft.options.header)
    if layout == "matrix":
        if shape is None:
            raise Question(
                "This is not a matrix. A matrix has as many rows as columns, or is one triangle of such a square, "
                "and its rows and columns have the same labels. Correct the file, or choose:",
                [Choice("Read it as cases and their items", {"layout": None})],
            )
        return shape
    if shape is None or not (grid.lexicon.kinds[shape.codes[:50]] >= WHOLE).any():
        return None
    agreement = regularity(grid.lexicon.numbers[shape.codes[:_SAMPLE, :_SAMPLE]])
    if may_decide and shape.mirrored and (shape.kind or (agreement == 1 and len(shape.codes) > 2)):
        draft.note("The file was read as a ready matrix, since its rows and columns have the same labels")
        return shape
    if shape.mirrored or (agreement > 0.8 and len(shape.codes) > 2):
        advice = "Is it one?" if may_decide else "Read it with read_matrix, unless it does hold cases × items."
        text = f"The file looks like a ready matrix, which compares cases with cases. {advice}"
        raise Question(text, [AS_MATRIX, _AS_TABLE])
    return None


def check_not_matrix(draft: Draft) -> None:
    """Notice a matrix whose two sets of labels differ, or that has a row or column too many or too few."""
    numeric = [column for column in draft.fields[1:] if not column.word_count]
    if len(numeric) == len(draft.rows) > 2:
        square = np.array([column.numbers[:_SAMPLE] for column in numeric[:_SAMPLE]])
        varied = len(np.unique(square[square > 0])) > 2
        if varied and regularity(square) == 1 and (len(square) > 4 or len(np.unique(square.diagonal())) == 1):
            raise Question(
                "The numbers look like a ready matrix, which compares cases with cases, but its rows and columns "
                "have different labels. If it is one, give both the same labels. Otherwise choose:",
                [_AS_TABLE],
            )
    headings = {column.heading for column in draft.fields if column.numeric and column.terms}
    for column in draft.fields if len(headings) > 1 else ():
        if column.textual and 2 * len(headings.intersection(column.words)) > max(3, len(headings), len(draft.rows)):
            raise Question(
                f'The labels in the column "{column.name}" are also the headings, as in a ready matrix, but they '
                "do not form a square. If it is a matrix, delete the rows and columns that are not part of it.",
                [_AS_TABLE],
            )


def grid_matrix(grid: Grid, shape: Shape, draft: Draft) -> Proximity:
    codes = shape.codes
    check_size(len(codes))
    if shape.skipped:
        draft.note(f"Skipped {counted(shape.skipped, 'row')} of text around the matrix")
    kept = name_cases(draft, shape.labels or [str(number + 1) for number in range(len(codes))], {})
    labels = [name for name, keep in zip(draft.cases, kept, strict=True) if keep]
    if not kept.all():
        codes = codes[np.ix_(kept, kept)]
    uses = count_uses(grid.lexicon, list(codes))
    values, unknown = cell_values(draft, grid.lexicon, uses, exported=shape.kind is not None)

    def first(marked: np.ndarray) -> tuple[str, str]:
        row, column = divmod(int(marked[codes].argmax()), len(codes))
        return _pair(labels, row, column), grid.lexicon.text(codes[row, column])

    if unknown.any():
        pair, text = first(unknown)
        blank = Choice(f"Count {quoted([text])} as blank", draft.options.plus("missing", [text]))
        raise Question(f"{pair}: {quoted([text])} is not a number. Correct the cell, or choose:", [blank])
    if shape.kind is None and (codes_found := suspects_among(draft, values, uses, codes_only=True)[:1]):
        pair, text = first(values == codes_found[0])
        raise Question(
            f"{pair}: {text} looks like a code for a missing value, and a matrix needs every pair. "
            "Correct the cell, or choose:",
            [Choice("It is a real value", draft.options.plus("valid", map(plain, codes_found)))],
        )
    square = np.empty(codes.shape)
    for rows in row_blocks(*codes.shape):
        square[rows] = values[codes[rows]]
    if shape.labels is None and np.isnan(square[0, 1]) and np.ptp(square.diagonal()) > 0:
        raise InputError(
            "This triangle has no labels, so it cannot be told whether it includes the diagonal. "
            "Put each case's label at the start of its row."
        )
    return completed(draft, square, labels, shape.kind)


def _pair(labels: Sequence[str], row: int, column: int) -> str:
    return f'Row "{labels[row]}", column "{labels[column]}"'


def completed(draft: Draft, square: Floats, labels: Sequence[str], stated: Kind | None, name: str = "") -> Proximity:
    """Take over `square`, in which NaN is a blank."""
    if len(square) < 2:
        raise InputError("There is only 1 case, and a comparison needs at least two.")
    _symmetrise(draft, square, labels)
    diagonal = square.diagonal().copy()
    np.fill_diagonal(square, np.nan)
    kind = draft.options.kind or stated or _kind(draft, square, diagonal)
    if np.isnan(diagonal).any():
        itself = max(1, float(np.nanmax(square))) if kind == "similarity" else 0
        diagonal[np.isnan(diagonal)] = itself
        draft.note(f"The blank diagonal was filled with {itself:g}")
    np.fill_diagonal(square, diagonal)
    return Proximity.computed(square, tuple(labels), kind, name or kind.capitalize(), draft.notices)


def _symmetrise(draft: Draft, square: Floats, labels: Sequence[str]) -> None:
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
                f"{_pair(labels, row, column)} is blank, and a matrix needs every pair. Fill it in, or choose:",
                [Choice(f'Leave out "{name}"', draft.options.plus("exclude", [name])) for name in pair],
            )
        if (unequal := lower != upper).any():
            differ = ~np.isclose(lower / 2, upper / 2, rtol=1e-12, atol=1e-15)
            if differ.any() and not draft.options.average:
                column = int(differ.argmax())
                raise Question(
                    f'The matrix is asymmetric: "{labels[row]}" with "{labels[column]}" is {plain(lower[column])}, '
                    f"but {plain(upper[column])} the other way round. Correct it, or choose:",
                    [Choice("Average the two halves", {"average": True})],
                )
            averaged += int(differ.sum())
            lower[unequal] = upper[unequal] = lower[unequal] / 2 + upper[unequal] / 2
    if mirrored:
        draft.note(f"Took {counted(mirrored, 'value')} from the other side of the diagonal")
    if averaged:
        draft.note(f"The matrix was asymmetric: the two values were averaged for {counted(averaged, 'pair')}")


def _kind(draft: Draft, pairs: Floats, diagonal: Floats) -> Kind:
    """A case is at distance 0 from itself, and more like itself than like any other."""
    if (diagonal == 0).all() and np.nanmin(pairs) >= 0:
        draft.note("The diagonal is 0, so the values were read as dissimilarities")
        return "dissimilarity"
    if (diagonal >= np.nanmax(pairs, axis=1)).all() and (diagonal > np.nanmin(pairs)).any():
        draft.note("The diagonal holds each row's largest value, so the values were read as similarities")
        return "similarity"
    raise Question(
        "The diagonal does not show what kind of matrix this is. Does a large number mean alike, or different?",
        [
            Choice("Alike: similarities", {"kind": "similarity"}),
            Choice("Different: dissimilarities", {"kind": "dissimilarity"}),
        ],
    )
