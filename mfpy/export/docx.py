"""Word documents of headings, paragraphs, tables and figures, on A4 pages."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element

from mfpy.core.markup import SLOT, XML_DECLARATION, around, render
from mfpy.core.proximity import Proximity
from mfpy.draw.figure import Figure
from mfpy.export import docx_parts as parts
from mfpy.export.archive import write_zip
from mfpy.export.docx_parts import TEXT_HEIGHT, TEXT_WIDTH, w
from mfpy.export.docx_tables import Column, arrange, widths
from mfpy.export.office import index_parts, long_part, part
from mfpy.export.sheet import Sheet, check_limit, matrix_sheet, shown

WORD_LIMIT = 500
KEPT_ROWS = 50
"""A table of up to this many rows stays on one page."""
TWIPS_A_PIXEL = 12
"""This sets a figure's 12-pixel type at 7.2 points."""


def _text(words: str) -> Element:
    return w("t", words, xml__space="preserve" if " " in words else None)


def _paragraph(text: str, style: str | None = None) -> Element:
    """Word shows a line break or a tab only as an element of its own."""
    breaks = {"\n": "br", "\t": "tab"}
    pieces = (piece for piece in re.split("([\n\t])", text) if piece)
    run = w("r", (w(breaks[piece]) if piece in breaks else _text(piece) for piece in pieces))
    return w("p", w("pPr", w("pStyle", val=style)) if style else None, run)


class Document:
    """A Word document on A4 pages. Add its paragraphs, tables and figures in order, and then `save` it.

    Examples
    --------
    >>> from pathlib import Path
    >>> overall = mfpy.metric_frequency(table).overall
    >>> document = mfpy.export.Document()
    >>> document.paragraph("Results", "Heading1")
    >>> document.table(mfpy.export.matrix_sheet(overall))
    >>> document.figure(mfpy.draw.tree(mfpy.additive_tree(overall)), "Shorter paths join more similar people.")
    >>> _ = Path("results.docx").write_bytes(document.save())
    """

    def __init__(self) -> None:
        self._body: list[str] = []
        self._pictures: dict[str, bytes] = {}
        self._tables = 0
        self._cell_writer = cache(lambda style: cache(lambda text: render(w("tc", _paragraph(text, style)))))

    def paragraph(self, text: str, style: str | None = None) -> None:
        """Add a paragraph. Beside plain text, the styles are `Title`, `Heading1`, `Caption`, `Note` and `Reference`."""
        self._body.append(render(_paragraph(text, style)))

    def table(self, sheet: Sheet) -> None:
        """Add a numbered table, kept on one page with its caption and note unless it is too long for one."""
        self._tables += 1
        rows = [sheet.header, *sheet.texts(shown)]
        for block, columns in enumerate(arrange(rows)):
            self.paragraph(f"Table {self._tables}{' (continued)' if block else ''}. {sheet.title}", "Caption")
            self._block(columns)
        self.paragraph(sheet.note, "Note")

    def _block(self, columns: Sequence[Column]) -> None:
        kept = len(columns[0].texts) <= KEPT_ROWS + 1
        styled = [(column.texts, ("Number" if column.numeric else "Cell") + "Kept" * kept) for column in columns]
        headings = (parts.header_cell(_paragraph(texts[0], style)) for texts, style in styled)
        head, tail = around(
            parts.table(widths(columns), [w("tr", w("trPr", w("cantSplit"), w("tblHeader")), headings), SLOT])
        )
        before, after = around(w("tr", w("trPr", w("cantSplit")), SLOT))
        rows = zip(*(map(self._cell_writer(style), texts[1:]) for texts, style in styled), strict=True)
        self._body += [head, "".join(before + "".join(row) + after for row in rows), tail]

    def figure(self, figure: Figure, caption: str, png: bytes | None = None) -> None:
        """Add a numbered figure, as `png` if that is given and otherwise as SVG, shrunk to the page where needed."""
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
        fixed, media = parts.fixed(), {f"media/{name}": content for name, content in self._pictures.items()}
        others = {f"{kind}.xml": kind for kind in fixed} | dict.fromkeys(media, "image")
        files = [
            *index_parts("wordprocessingml", "word/document.xml", "document", others),
            long_part("word/document.xml", parts.document(SLOT), self._body),
            *(part(f"word/{kind}.xml", root) for kind, root in fixed.items()),
            *((f"word/{path}", [content]) for path, content in media.items()),
        ]
        return b"".join(write_zip(files))


def write_matrix_docx(proximity: Proximity, notes: Iterable[str] = ()) -> bytes:
    """Write a matrix as a Word document, to three decimals. One that is wider than a page comes in blocks.

    Parameters
    ----------
    proximity : Proximity
    notes : iterable of str, optional
        Paragraphs to stand above the matrix.

    Returns
    -------
    bytes
        The .docx file.

    Raises
    ------
    InputError
        Past 500 cases.

    Examples
    --------
    >>> from pathlib import Path
    >>> content = mfpy.export.write_matrix_docx(mfpy.metric_frequency(table).overall, ["From the first interview."])
    >>> _ = Path("overall.docx").write_bytes(content)
    """
    check_limit(proximity.labels, WORD_LIMIT, "A Word matrix")
    document = Document()
    document.paragraph(proximity.name, "Title")
    for note in notes:
        document.paragraph(note)
    document.table(replace(matrix_sheet(proximity), header=["", *proximity.labels]))
    return document.save()
