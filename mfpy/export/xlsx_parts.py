"""The fixed parts of an Excel file, as ECMA-376 lays them out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from xml.etree.ElementTree import Element

from mfpy.core.markup import SLOT, tag
from mfpy.export.office import RELATIONS, SCHEMAS, link_id

LONGEST_TEXT = 32_767
LINE_POINTS = 15
_EXCEL = f"{SCHEMAS}/spreadsheetml/2006/main"
_WHOLE, _THREE_DECIMALS = 1, 164
_LOOKS = {
    "text": (0, None),
    "figure": (_THREE_DECIMALS, None),
    "count": (_WHOLE, None),
    "long text": (0, "left"),
    "text heading": (0, "left"),
    "number heading": (0, "right"),
}
"""Each style's number format, and the side that its text keeps to if it wraps."""
STYLES = {name: number for number, name in enumerate(_LOOKS)}
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f])")
"""Excel writes a control character as `_x0001_`, and so must also escape the `_` of a text that looks like that."""


def workbook(titles: Mapping[str, str]) -> Element:
    """The main part. `titles` has each worksheet's, by its path."""
    numbered = enumerate(titles.items(), 1)
    sheets = (tag("sheet", name=title, sheetId=number, r__id=link_id(path)) for number, (path, title) in numbered)
    return tag(
        "workbook", tag("bookViews", tag("workbookView")), tag("sheets", sheets), xmlns=_EXCEL, xmlns__r=RELATIONS
    )


def worksheet(widths: Sequence[float]) -> Element:
    """A worksheet with a `SLOT` for its rows. The headings stay in view, and so does the first of several columns."""
    if len(widths) > 1:
        pane = tag("pane", xSplit=1, ySplit=1, topLeftCell="B2", activePane="bottomRight", state="frozen")
    else:
        pane = tag("pane", ySplit=1, topLeftCell="A2", activePane="bottomLeft", state="frozen")
    columns = (tag("col", min=at, max=at, width=width, customWidth=1) for at, width in enumerate(widths, 1))
    view = tag("sheetViews", tag("sheetView", pane, workbookViewId=0))
    return tag(
        "worksheet",
        view,
        tag("sheetFormatPr", defaultRowHeight=LINE_POINTS),
        tag("cols", columns),
        tag("sheetData", SLOT),
        xmlns=_EXCEL,
    )


def shared_strings(texts: Iterable[str]) -> Element:
    """Every text in the workbook, once. Cells refer to them by their places."""
    escaped = (_ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text[:LONGEST_TEXT]) for text in texts)
    return tag("sst", (tag("si", tag("t", text, xml__space="preserve")) for text in escaped), xmlns=_EXCEL)


def _list(name: str, *entries: Element) -> Element:
    return tag(name, entries, count=len(entries))


def _style(name: str, number_format: int, side: str | None) -> Element:
    heading = int(name.endswith("heading"))
    wrapping = tag("alignment", horizontal=side, wrapText=1) if side else None
    applied = dict.fromkeys(("applyNumberFormat", "applyFont", "applyBorder", "applyAlignment"), 1)
    return tag("xf", wrapping, numFmtId=number_format, fontId=heading, fillId=0, borderId=heading, xfId=0, **applied)


def styles() -> Element:
    """The looks that `STYLES` numbers. Excel demands the two fills, though no cell has one."""
    fonts = (tag("font", bold, tag("sz", val=11), tag("name", val="Calibri")) for bold in (None, tag("b")))
    fills = (tag("fill", tag("patternFill", patternType=pattern)) for pattern in ("none", "gray125"))
    sides = [tag(side) for side in ("left", "right", "top")]
    borders = (tag("border", sides, tag("bottom", style=rule), tag("diagonal")) for rule in (None, "thin"))
    return tag(
        "styleSheet",
        _list("numFmts", tag("numFmt", numFmtId=_THREE_DECIMALS, formatCode="0.000")),
        _list("fonts", *fonts),
        _list("fills", *fills),
        _list("borders", *borders),
        _list("cellStyleXfs", tag("xf", numFmtId=0, fontId=0, fillId=0, borderId=0)),
        _list("cellXfs", *(_style(name, *look) for name, look in _LOOKS.items())),
        _list("cellStyles", tag("cellStyle", name="Normal", xfId=0, builtinId=0)),
        xmlns=_EXCEL,
    )
