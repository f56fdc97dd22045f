"""Word documents of headings, paragraphs, tables and figures, on A4 pages."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import cache
from xml.etree.ElementTree import Element

from mfpy.core.markup import SLOT, XML_DECLARATION, around, render
from mfpy.core.proximity import Proximity
from mfpy.draw.figure import Figure
from mfpy.export import docx_parts as parts
from mfpy.export.docx_parts import TEXT_HEIGHT, TEXT_WIDTH, w
from mfpy.export.docx_tables import Column, arrange, widths
from mfpy.export.sheet import Sheet, check_limit, shown

WORD_LIMIT = 500
KEPT_ROWS = 50
"""A table of up to this many rows stays on one page."""
TWIPS_A_PIXEL = 12
"""This sets a figure's 12-pixel type at 7.2 points."""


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
        """The styles are `Title`, `Heading1`, `Caption`, `Note` and `Reference`."""
        self._body.append(render(_paragraph(text, style)))

    def table(self, sheet: Sheet) -> None:
        """A numbered table, kept on one page with its caption and note unless it is too long for one."""
        self._tables += 1
        rows = [sheet.header, *([shown(cell) for cell in row] for row in sheet.rows)]
        for block, columns in enumerate(arrange(rows)):
            self.paragraph(f"Table {self._tables}{' (continued)' if block else ''}. {sheet.title}", "Caption")
            self._block(columns)
        self.paragraph(sheet.note, "Note")

    def _block(self, columns: Sequence[Column]) -> None:
        header, *rows = zip(*(column.texts for column in columns), strict=True)
        kept = len(rows) <= KEPT_ROWS
        styles = [("Number" if column.numeric else "Cell") + "Kept" * kept for column in columns]
        head, tail = around(parts.table(widths(columns), SLOT))
        headings = map(parts.header_cell, map(_paragraph, header, styles))
        self._body += [head, render(w("tr", w("trPr", w("cantSplit"), w("tblHeader")), headings))]
        before, after = around(w("tr", w("trPr", w("cantSplit")), SLOT))
        self._body += (before + "".join(map(self._cell, row, styles)) + after for row in rows)
        self._body.append(tail)

    def figure(self, figure: Figure, caption: str, png: bytes | None = None) -> None:
        """A numbered figure, as `png` if that is given and otherwise as SVG, shrunk to the page where needed."""
        number = len(self._pictures) + 1
        name = f"figure{number}.{'png' if png else 'svg'}"
        self._pictures[name] = png or (XML_DECLARATION + figure.svg).encode()
        scale = min(TWIPS_A_PIXEL, TEXT_WIDTH / figure.width, (TEXT_HEIGHT - 2000) / figure.height)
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
