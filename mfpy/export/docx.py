"""Word documents of headings, paragraphs, tables and figures, on A4 pages."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from xml.etree.ElementTree import Element

from mfpy.core.markup import SLOT, XML_DECLARATION, around, render
from mfpy.core.proximity import Proximity
from mfpy.draw.figure import Figure
from mfpy.export import docx_parts as parts
from mfpy.export.docx_parts import TEXT_HEIGHT, TEXT_WIDTH, w
from mfpy.export.sheet import Cell, Sheet, check_limit, shown

WORD_LIMIT = 500
TWIPS_A_LETTER = 92
TWIPS_A_PIXEL = 15
CELL_PADDING = 170


def _paragraph(text: str, style: str | None = None) -> Element:
    """Word shows a line break or a tab only as an element of its own."""
    breaks = {"\n": "br", "\t": "tab"}
    pieces = (piece for piece in re.split("([\n\t])", text) if piece)
    run = w("r", (w(breaks[piece]) if piece in breaks else w("t", piece, xml__space="preserve") for piece in pieces))
    return w("p", w("pPr", w("pStyle", val=style)) if style else None, run)


class Document:
    """Add the content in order, then `save`."""

    def __init__(self) -> None:
        self._body: list[str] = []
        self._pictures: dict[str, bytes] = {}
        self._tables = 0
        self._cell = cache(lambda text, style: render(w("tc", _paragraph(text, style))))

    def paragraph(self, text: str, style: str | None = None) -> None:
        """The styles are `Title`, `Heading1`, `Caption` and `Note`."""
        self._body.append(render(_paragraph(text, style)))

    def table(self, sheet: Sheet) -> None:
        """A numbered table. A wide one comes in page-wide blocks that each repeat the first column."""
        self._tables += 1
        rows = list(sheet.rows)
        texts = [[shown(cell) for cell in row] for row in rows]
        widths = [_width(name, (row[column] for row in texts)) for column, name in enumerate(sheet.header)]
        numeric = [_is_numeric(row[column] for row in rows) for column in range(len(widths))]
        for block, columns in enumerate(_blocks(widths)):
            self.paragraph(f"Table {self._tables}{' (continued)' if block else ''}. {sheet.title}", "Caption")
            styles = ["Number" if numeric[column] else "Cell" for column in columns]
            head, tail = around(parts.table([widths[column] for column in columns], SLOT))
            header = (parts.header_cell(_paragraph(sheet.header[c], s)) for c, s in zip(columns, styles, strict=True))
            self._body += [head, render(w("tr", w("trPr", w("cantSplit"), w("tblHeader")), header))]
            before, after = around(w("tr", SLOT))
            self._body += (
                before + "".join(map(self._cell, (row[c] for c in columns), styles)) + after for row in texts
            )
            self._body.append(tail)
        self.paragraph(sheet.note, "Note")

    def figure(self, figure: Figure, caption: str, png: bytes | None = None) -> None:
        """A numbered figure, as `png` if that is given and otherwise as SVG, shrunk to the page where needed."""
        number = len(self._pictures) + 1
        name = f"figure{number}.{'png' if png else 'svg'}"
        self._pictures[name] = png or (XML_DECLARATION + figure.svg).encode()
        scale = min(0.75 * TWIPS_A_PIXEL, TEXT_WIDTH / figure.width, (TEXT_HEIGHT - 2000) / figure.height)
        self.paragraph(f"Figure {number}. {figure.title}", "Caption")
        drawing = parts.picture(number, name, figure.width * scale, figure.height * scale, f"{figure.title}. {caption}")
        self._body.append(render(w("p", w("pPr", w("keepNext"), w("jc", val="center")), w("r", drawing))))
        self.paragraph(caption, "Note")

    def save(self) -> bytes:
        """The .docx file."""
        head, tail = around(parts.document(SLOT))
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            files = {name: render(part) for name, part in parts.package(self._pictures).items()}
            files["word/document.xml"] = head + "".join(self._body) + tail
            contents = {name: (XML_DECLARATION + text).encode() for name, text in files.items()}
            for name, content in (contents | {f"word/media/{n}": data for n, data in self._pictures.items()}).items():
                with archive.open(name, "w") as member:
                    member.write(content)
        return output.getvalue()


def _is_numeric(cells: Iterable[Cell]) -> bool:
    return not any(isinstance(cell, str) for cell in cells)


def _width(name: str, texts: Iterable[str]) -> int:
    """A column's width in twips. Headers wrap between words, and long cells wrap too."""
    letters = max(3, min(14, max(map(len, name.split()), default=0) + 1), min(34, max(map(len, texts), default=0)))
    return letters * TWIPS_A_LETTER + CELL_PADDING


def _blocks(widths: Sequence[int]) -> Iterator[list[int]]:
    columns = [0]
    for column in range(1, len(widths)):
        if sum(widths[other] for other in columns) + widths[column] > TEXT_WIDTH:
            yield columns
            columns = [0]
        columns.append(column)
    yield columns


def write_matrix_docx(proximity: Proximity, notes: Iterable[str] = ()) -> bytes:
    """The matrix, to three decimals, under its notes."""
    check_limit(proximity.labels, WORD_LIMIT, "A Word matrix")
    document = Document()
    document.paragraph(proximity.name, "Title")
    for note in notes:
        document.paragraph(note)
    rows = ([label, *row] for label, row in zip(proximity.labels, proximity.values.tolist(), strict=True))
    document.table(Sheet(proximity.name, ["", *proximity.labels], rows))
    return document.save()
