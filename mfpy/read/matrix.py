"""Ready matrices: tell one from a table, and read its numbers."""

import numpy as np

from mfpy.core.arrays import row_blocks
from mfpy.core.errors import Choice, InputError, Question, counted, quoted
from mfpy.core.labels import Labels
from mfpy.core.mentions import Doubt, Square
from mfpy.core.numbers import plain
from mfpy.core.table import check_size
from mfpy.read.cases import name_cases
from mfpy.read.draft import Draft
from mfpy.read.formats.cells import WHOLE
from mfpy.read.formats.grid import Grid
from mfpy.read.matrix_shape import Shape, find_shape, regularity
from mfpy.read.options import LAYOUTS
from mfpy.read.prepare.matrix import pair_place
from mfpy.read.scores import cell_values, count_uses, suspects_among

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


def grid_matrix(grid: Grid, shape: Shape, draft: Draft) -> Square:
    codes = shape.codes
    check_size(len(codes))
    if shape.skipped:
        draft.note(f"Skipped {counted(shape.skipped, 'row')} of text around the matrix")
    name_cases(draft, shape.labels or [str(number + 1) for number in range(len(codes))])
    labels, doubts = Labels(draft.cases), []
    uses = count_uses(grid.lexicon, list(codes))
    values, unknown = cell_values(draft, grid.lexicon, uses, exported=shape.kind is not None)

    def first(marked: np.ndarray) -> tuple[str, str]:
        row, column = divmod(int(marked[codes].argmax()), len(codes))
        return pair_place(labels, row, column), grid.lexicon.text(codes[row, column])

    def doubt(marked: np.ndarray, question: Question) -> Doubt:
        rows, columns = np.nonzero(marked[codes])
        return Doubt(rows, columns, question)

    if unknown.any():
        pair, text = first(unknown)
        blank = Choice(f"Count {quoted([text])} as blank", draft.options.plus("missing", [text]))
        question = Question(f"{pair}: {quoted([text])} is not a number. Correct the cell, or choose:", [blank])
        doubts.append(doubt(unknown, question))
    if shape.kind is None and (codes_found := suspects_among(draft, values, uses, codes_only=True)[:1]):
        pair, text = first(values == codes_found[0])
        question = Question(
            f"{pair}: {text} looks like a code for a missing value, and a matrix needs every pair. "
            "Correct the cell, or choose:",
            [Choice("It is a real value", draft.options.plus("valid", map(plain, codes_found)))],
        )
        doubts.append(doubt(values == codes_found[0], question))
    square = np.empty(codes.shape)
    for rows in row_blocks(*codes.shape):
        square[rows] = values[codes[rows]]
    if shape.labels is None and np.isnan(square[0, 1]) and np.ptp(square.diagonal()) > 0:
        raise InputError(
            "This triangle has no labels, so it cannot be told whether it includes the diagonal. "
            "Put each case's label at the start of its row."
        )
    return Square(labels, square, shape.kind, doubts=tuple(doubts), notices=tuple(draft.notices))
