"""A ready matrix, from a square of cells or from a row for each pair."""

from collections.abc import Sequence

import numpy as np

from mfpy.core.arrays import Flags, row_blocks
from mfpy.core.errors import Choice, InputError, Question, counted, quoted
from mfpy.core.mentions import Square
from mfpy.core.numbers import plain
from mfpy.core.table import check_size
from mfpy.read.build.cases import name_cases
from mfpy.read.build.scores import Fault, cell_values, count_uses, suspects_among
from mfpy.read.build.work import Work
from mfpy.read.plan import Shape


def pair_place(labels: Sequence[str], row: int, column: int) -> str:
    """A cell of a matrix, as a message begins."""
    return f'Row "{labels[row]}", column "{labels[column]}"'


def build_matrix(work: Work) -> Square:
    shape, lexicon = work.plan.shape or _from_pairs(work), work.plan.grid.lexicon
    codes = shape.codes
    labels = name_cases(work, shape.labels or [str(number + 1) for number in range(len(codes))])
    if shape.skipped:
        work.note(f"Skipped {counted(shape.skipped, 'row')} of text around the matrix")
    uses = count_uses(work, codes)
    scores, unknown = cell_values(work, uses, exported=shape.kind is not None)

    def first(marked: Flags) -> tuple[str, str]:
        row, column = divmod(int(marked[codes].argmax()), len(codes))
        return pair_place(labels, row, column), lexicon.text(codes[row, column])

    if unknown.any():
        pair, text = first(unknown)
        blank = Choice(f"Count {quoted([text])} as blank", work.options.plus("missing", [text]))
        fault = f"{pair}: {quoted([text])} is not a number."
        scores.faults.append(Fault(unknown, Question(f"{fault} Correct the cell, or choose:", [blank])))
    for code in [] if shape.kind else suspects_among(work, scores.values, uses, codes_only=True)[:1]:
        pair, text = first(scores.values == code)
        fault = f"{pair}: {text} looks like a code for a missing value, and a matrix needs every pair."
        real = Choice("It is a real value", work.options.plus("valid", [plain(code)]))
        scores.faults.append(Fault(scores.values == code, Question(f"{fault} Correct the cell, or choose:", [real])))
    square = np.empty(codes.shape)
    for rows in row_blocks(*codes.shape):
        square[rows] = scores.values[codes[rows]]
    if shape.labels is None and np.isnan(square[0, 1]) and np.ptp(square.diagonal()) > 0:
        raise InputError(
            "This triangle has no labels, so it cannot be told whether it includes the diagonal. "
            "Put each case's label at the start of its row."
        )
    doubts = scores.doubts(lambda marked: np.nonzero(marked[codes]))
    return Square(labels, square, shape.kind, doubts=doubts, notices=tuple(work.notices))


def _from_pairs(work: Work) -> Shape:
    plan, known = work.plan, dict[str, int]()
    sides = zip(*(column.names() for column in plan.having("label")), strict=True)
    pairs = np.array([[known.setdefault(label, len(known)) for label in pair] for pair in sides], np.intp)
    check_size(len(known))
    codes, given = np.zeros((len(known), len(known)), np.int32), plan.having("score")[0]
    codes[pairs[:, 0], pairs[:, 1]] = given.codes
    kept = plan.grid.lexicon.numbers[codes[pairs[:, 0], pairs[:, 1]]]
    if (clash := np.abs(kept - given.numbers) > 0).any():
        raise InputError(f"{plan.place(int(clash.argmax()))}: this pair comes again with another value. Keep one.")
    work.note("Each row was read as a pair of cases, and the rows together as a ready matrix")
    return Shape(codes, list(known), mirrored=True)
