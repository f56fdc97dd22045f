"""What a survey of a workbook finds, and the limits that it checks before the workbook library holds anything.

That library lays each sheet out as a full rectangle and ends the process if it cannot, so one far-away cell is as
harmful as a file that unpacks to gigabytes. Nor does it tell what is hidden, so the same pass finds that.
"""

from dataclasses import dataclass, field

from mfpy.core.errors import InputError

MAX_UNPACKED = 500 * 2**20
SMALL = 20 * 2**20
"""Up to this size, a file may pack as it likes."""
_MOST_PACKING = 250  # Real sheets pack up to about 100 to 1.
_ROOMY = 2_000_000
"""A sheet of up to this many cells may be as empty as it likes."""

PASSWORD = "The workbook has a password. Save a copy without one, and open that."
WORD = "This is a Word document. Copy its table and paste it, or save the table from Excel."


@dataclass
class Marks:
    """What a sheet declares besides its values. Rows count from 1 and columns from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[range, range]] = field(default_factory=list)
    """Rows, then columns."""
    valueless: str | None = None
    """The first cell that has a formula and no value."""
    placeholder: str | None = None
    """The first formula whose value may only hold its place: a 0, in a file from a program that does not calculate."""
    calculated: bool = False
    """Whether any formula has another value than that."""


def cell_name(row: int, column: int) -> str:
    """`B4`, for row 4 and column 1."""
    before, letter = divmod(column, 26)
    return (cell_name(row, before - 1).removesuffix(str(row)) if before else "") + f"{chr(65 + letter)}{row}"


def check_unpacked(size: int, packed: int = MAX_UNPACKED) -> None:
    if size > min(MAX_UNPACKED, max(SMALL, _MOST_PACKING * packed)):
        raise InputError(
            f"The file unpacks to {size >> 20:,} MB or more, past the limit for a file of its size. "
            "Save the data as CSV."
        )


def check_strays(rows: int, columns: int, filled: int) -> None:
    """A table has a cell in each of its rows and columns. A vast sheet with far fewer has strays."""
    if rows * columns > _ROOMY and 2 * filled < rows + columns:
        raise InputError(
            f"A sheet reaches row {rows:,} and column {columns:,} with only {filled:,} filled cells, which is past "
            "the limit for a sheet so empty. Delete the stray cells far from the table."
        )
