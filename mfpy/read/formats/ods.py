"""The survey of an OpenDocument workbook, which writes equal rows, cells and spaces once, with a count."""

import zipfile
from xml.parsers import expat

from mfpy.core.errors import InputError
from mfpy.read.formats.bounds import PASSWORD, SMALL, Marks, cell_name, check_strays, check_unpacked
from mfpy.read.formats.grid import check_extent

_CELLS = ("table:table-cell", "table:covered-table-cell")


def survey_ods(archive: zipfile.ZipFile, packed: int) -> list[Marks]:
    """The marks of each sheet, in the workbook's order."""
    for part in archive.infolist():
        # Reading a part to its end proves that its stated size is true.
        with archive.open(part) as stream:
            while chunk := stream.read(1 << 20):
                if part.filename == "META-INF/manifest.xml" and b"encryption-data" in chunk:
                    raise InputError(PASSWORD)
    survey, parser = _Survey(packed), expat.ParserCreate()
    parser.StartElementHandler = survey.start
    parser.CharacterDataHandler = lambda text: survey.spend(len(text))
    with archive.open("content.xml") as stream:
        parser.ParseFile(stream)
    survey.end_sheet()
    return survey.sheets


class _Survey:
    """All sheets are loaded together, so the cells of `earlier` ones count against the limit."""

    def __init__(self, packed: int) -> None:
        self.packed = packed
        self.sheets: list[Marks] = []
        self.row = self.column = self.repeats = self.copies = self.declared = 0
        self.height = self.width = self.filled = self.earlier = self.letters = 0
        self.formula: str | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self.formula:
            # A formula that gave an empty text has no value either, but it has a paragraph.
            self.settle_formula(calculated=tag == "text:p")
        if tag in _CELLS:
            self.cell(attributes)
        elif tag == "table:table-row":
            self.repeats, self.column = int(attributes.get("table:number-rows-repeated", 1)), 0
            self.row += self.repeats
            if _is_hidden(attributes):
                self.sheets[-1].hidden_rows.append(range(self.row - self.repeats + 1, self.row + 1))
        elif tag == "table:table-column":
            first = self.declared
            self.declared += int(attributes.get("table:number-columns-repeated", 1))
            if _is_hidden(attributes):
                self.sheets[-1].hidden_columns.append(range(first, self.declared))
        elif tag == "table:table":
            self.end_sheet()
            self.sheets.append(Marks())
        elif tag == "text:s":
            self.spend(int(attributes.get("text:c", 1)))

    def cell(self, attributes: dict[str, str]) -> None:
        count, first = int(attributes.get("table:number-columns-repeated", 1)), self.column
        self.column += count
        self.copies = count * self.repeats
        if "office:value-type" in attributes or "office:value" in attributes:
            self.height, self.width, self.filled = self.row, max(self.width, self.column), self.filled + self.copies
            check_extent(self.height + self.earlier // max(1, self.width), self.width)
            self.spend(len(attributes.get("office:string-value", "")))
            down = int(attributes.get("table:number-rows-spanned", 1))
            across = int(attributes.get("table:number-columns-spanned", 1))
            if down > 1 or across > 1:
                self.sheets[-1].merged.append((range(self.row, self.row + down), range(first, first + across)))
        elif "table:formula" in attributes:
            self.formula = cell_name(self.row, first)

    def settle_formula(self, calculated: bool) -> None:
        if self.formula and not calculated:
            self.sheets[-1].valueless = self.sheets[-1].valueless or self.formula
        self.formula = None

    def spend(self, count: int) -> None:
        self.letters += count * max(1, self.copies)
        if self.letters > SMALL:
            check_unpacked(self.letters, self.packed)

    def end_sheet(self) -> None:
        self.settle_formula(calculated=False)
        check_strays(self.height, self.width, self.filled)
        self.earlier += self.height * self.width
        self.row = self.declared = self.height = self.width = self.filled = 0


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("table:visibility") in ("collapse", "filter")
