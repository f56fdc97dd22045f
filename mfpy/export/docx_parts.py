"""The fixed parts of a Word file, as ECMA-376 lays them out. Lengths are in twips: 1,440 to the inch."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from mfpy.core.markup import Content, Value, tag
from mfpy.export.office import RELATIONS, SCHEMAS, link_id

PAGE_WIDTH, PAGE_HEIGHT, PAGE_MARGIN = 11_906, 16_838, 1_247
TEXT_WIDTH, TEXT_HEIGHT = PAGE_WIDTH - 2 * PAGE_MARGIN, PAGE_HEIGHT - 2 * PAGE_MARGIN
EMUS_A_TWIP = 635
CELL_POINTS, CELL_MARGIN = 8, 80

_WORD = f"{SCHEMAS}/wordprocessingml/2006/main"
_DRAWING = f"{SCHEMAS}/drawingml/2006"


def w(name: str, /, *content: Content, **attributes: Value) -> Element:
    """An element of Word's own namespace, which its attributes share."""
    return tag(f"w:{name}", *content, **{key if "__" in key else f"w__{key}": v for key, v in attributes.items()})


def document(content: Content) -> Element:
    """The main part."""
    margins = dict.fromkeys(("top", "right", "bottom", "left"), PAGE_MARGIN)
    page = w(
        "sectPr",
        w("footerReference", type="default", r__id=link_id("footer.xml")),
        w("pgSz", w=PAGE_WIDTH, h=PAGE_HEIGHT),
        w("pgMar", header=600, footer=600, gutter=0, **margins),
    )
    return w(
        "document",
        w("body", content, page),
        xmlns__w=_WORD,
        xmlns__r=RELATIONS,
        xmlns__wp=f"{_DRAWING}/wordprocessingDrawing",
        xmlns__a=f"{_DRAWING}/main",
        xmlns__pic=f"{_DRAWING}/picture",
    )


def _rule(side: str) -> Element:
    return w(side, val="single", sz=6, space=0, color="000000")


def table(widths: Sequence[int], rows: Content) -> Element:
    """A table ruled above and below, as journals set them."""
    properties = w(
        "tblPr",
        w("tblW", w=sum(widths), type="dxa"),
        w("tblBorders", _rule("top"), _rule("bottom")),
        w("tblLayout", type="fixed"),
        w("tblCellMar", w("left", w=CELL_MARGIN, type="dxa"), w("right", w=CELL_MARGIN, type="dxa")),
    )
    return w("tbl", properties, w("tblGrid", (w("gridCol", w=width) for width in widths)), rows)


def header_cell(paragraph: Element) -> Element:
    """A cell of a table's first row."""
    return w("tc", w("tcPr", w("tcBorders", _rule("bottom")), w("vAlign", val="bottom")), paragraph)


def picture(number: int, name: str, width: float, height: float, description: str) -> Element:
    """A picture in the line of text. Word 2016 and later find an SVG through the extension."""
    size = {"cx": round(width * EMUS_A_TWIP), "cy": round(height * EMUS_A_TWIP)}
    svg = tag("asvg:svgBlip", r__embed=name, xmlns__asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main")
    extension = tag("a:extLst", tag("a:ext", svg, uri="{96DAC541-7B7A-43D3-8B79-37D633B846F1}"))
    blip = tag("a:blip", extension if name.endswith(".svg") else None, r__embed=name)
    frame = tag("a:xfrm", tag("a:off", x=0, y=0), tag("a:ext", **size))
    shape = tag(
        "pic:pic",
        tag("pic:nvPicPr", tag("pic:cNvPr", id=number, name=name), tag("pic:cNvPicPr")),
        tag("pic:blipFill", blip, tag("a:stretch", tag("a:fillRect"))),
        tag("pic:spPr", frame, tag("a:prstGeom", tag("a:avLst"), prst="rect")),
    )
    graphic = tag("a:graphic", tag("a:graphicData", shape, uri=f"{_DRAWING}/picture"))
    title = tag("wp:docPr", id=number, name=f"Figure {number}", descr=description)
    return w("drawing", tag("wp:inline", tag("wp:extent", **size), title, graphic))


def _style(
    name: str, points: float, before: int, after: int, *paragraph: Element, heading: bool = False, kept: bool = False
) -> Element:
    together = w("keepNext") if heading or kept else None, w("widowControl")
    return w(
        "style",
        w("name", val=name.replace("Heading1", "heading 1")),
        w("qFormat"),
        w("pPr", together, w("spacing", before=before, after=after), paragraph),
        w("rPr", w("b") if heading else None, w("sz", val=2 * points)),
        type="paragraph",
        default=1 if name == "Normal" else None,
        styleId=name,
    )


def _styles() -> Element:
    font = w("rFonts", ascii="Arial", hAnsi="Arial", cs="Arial")
    return w(
        "styles",
        w("docDefaults", w("rPrDefault", w("rPr", font, w("lang", val="en-GB")))),
        _style("Normal", 10, 0, 140),
        _style("Title", 18, 0, 200, heading=True),
        _style("Heading1", 13, 320, 120, w("outlineLvl", val=0), heading=True),
        _style("Caption", 9, 200, 80, heading=True),
        _style("Note", 8, 60, 160),
        _style("Reference", 10, 0, 80, w("ind", left=400, hanging=400)),
        _style("Footer", 8, 0, 0, w("jc", val="center")),
        _style("Cell", CELL_POINTS, 20, 20),
        _style("Number", CELL_POINTS, 20, 20, w("jc", val="right")),
        _style("CellKept", CELL_POINTS, 20, 20, kept=True),
        _style("NumberKept", CELL_POINTS, 20, 20, w("jc", val="right"), kept=True),
        xmlns__w=_WORD,
    )


def _settings() -> Element:
    """Without mode 15, Word opens the file in compatibility mode."""
    mode = w("compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15)
    return w("settings", w("compat", mode), xmlns__w=_WORD)


def _footer() -> Element:
    number = w("fldSimple", w("r", w("t", "1")), instr="PAGE")
    return w("ftr", w("p", w("pPr", w("pStyle", val="Footer")), number), xmlns__w=_WORD)


def fixed() -> dict[str, Element]:
    """The parts that every document has beside its main one, by their kinds."""
    return {"styles": _styles(), "settings": _settings(), "footer": _footer()}
