"""The survey of an .xls workbook: a run of records, inside a compound file."""

import struct

from mfpy.core.errors import InputError
from mfpy.read.formats.bounds import PASSWORD, WORD, Marks, cell_name, check_strays
from mfpy.read.formats.compound import Compound
from mfpy.read.formats.grid import check_extent

_START, _END, _PASSWORD, _SHEET, _EXTENT = 0x0809, 0x000A, 0x002F, 0x0085, 0x0200
_ROW, _COLUMNS, _MERGES, _FORMULA = 0x0208, 0x007D, 0x00E5, 0x0006
_CELLS = {_FORMULA, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E}
_PLACEHOLDERS = (bytes(8), b"\3\0\0\0\0\0\xff\xff")  # 0, and the empty text


def survey_xls(data: bytes) -> list[Marks]:
    """The marks of each sheet, in order. A sheet has at most 65,536 rows and 256 columns, so more is damage."""
    stream, from_spreadsheet = _records(data)
    marks, starts, sheets = Marks(), [], dict[int, Marks]()
    at = rows = columns = earlier = filled = depth = 0
    while at + 4 <= len(stream):
        kind, size, row, column = struct.unpack("<4H", stream[at : at + 8].ljust(8, b"\0"))
        if kind in _CELLS:
            filled += 1
            if row >= rows or column >= columns:
                if column > 255:
                    raise ValueError("impossible column")
                rows, columns = max(rows, row + 1), max(columns, column + 1)
                check_extent(rows + earlier // columns, columns)
        elif kind == _START:
            # A chart starts and ends within its sheet.
            marks, depth = sheets.setdefault(at, marks if depth else Marks()), depth + 1
            check_strays(rows, columns, filled)
            earlier, rows, columns, filled = earlier + rows * columns, 0, 0, 0
        elif kind == _END:
            depth = max(0, depth - 1)
        elif kind == _SHEET:
            starts.append(row + (column << 16))
        if note := _NOTES.get(kind):
            note(stream[at + 4 : at + 4 + size], marks)
        at += 4 + size
    check_strays(rows, columns, filled)
    if from_spreadsheet:
        for sheet in sheets.values():
            sheet.placeholder = None
    return [sheets.get(start, Marks()) for start in starts]


def _records(data: bytes) -> tuple[bytes, bool]:
    """The workbook's records, and whether it has the summary that every spreadsheet program writes."""
    file = Compound(data)
    if "EncryptedPackage" in file.streams:
        raise InputError(PASSWORD)
    if "WordDocument" in file.streams:
        raise InputError(WORD)
    summarised = any(name.endswith("SummaryInformation") for name in file.streams)
    return file.read("Workbook" if "Workbook" in file.streams else "Book"), summarised


def _refuse_password(record: bytes, marks: Marks) -> None:
    raise InputError(PASSWORD)


def _check_size(record: bytes, marks: Marks) -> None:
    if len(record) == 14:
        top, bottom, left, right = struct.unpack_from("<2I2H", record)
        if not (top <= bottom <= 1 << 16 and left <= right <= 257):
            raise ValueError("impossible extent")


def _note_row(record: bytes, marks: Marks) -> None:
    row, flags = struct.unpack_from("<H10xB", record)
    if flags & 0x20:
        marks.hidden_rows.append(range(row + 1, row + 2))


def _note_columns(record: bytes, marks: Marks) -> None:
    first, last, width, flags = struct.unpack_from("<3H2xB", record)
    if flags & 1 or not width:
        marks.hidden_columns.append(range(first, last + 1))


def _note_merges(record: bytes, marks: Marks) -> None:
    for top, bottom, left, right in struct.iter_unpack("<4H", record[2:]):
        marks.merged.append((range(top + 1, bottom + 2), range(left, right + 1)))


def _note_formula(record: bytes, marks: Marks) -> None:
    row, column, value = struct.unpack_from("<2H2x8s", record)
    if value in _PLACEHOLDERS:
        marks.placeholder = marks.placeholder or cell_name(row + 1, column)
    else:
        marks.calculated = True


_NOTES = {
    _PASSWORD: _refuse_password,
    _EXTENT: _check_size,
    _ROW: _note_row,
    _COLUMNS: _note_columns,
    _MERGES: _note_merges,
    _FORMULA: _note_formula,
}
