"""How the file was read, with the controls that read it another way."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from mfpy.core.errors import counted, listing
from mfpy.core.markup import Content, tag
from mfpy.read import LAYOUTS, Column, Reading
from mfpy.read.formats.encodings import ENCODINGS
from web.app.page import Page
from web.app.widgets import Rows, checkbox, controls, edit, field, grid, labelled, menu

ROLES = {"label": "Label", "item": "Item", "score": "Score", "attribute": "Attribute", "ignored": "Left out"}


def _file_controls(page: Page, reading: Reading) -> Element:
    settings, parts = page.settings, list[Content]()
    if len(reading.sheets) > 1:
        sheets = {None: "Not decided"} if reading.sheet is None else {}
        parts.append(
            labelled("Sheet", menu(sheets | {s: s for s in reading.sheets}, reading.sheet, edit("choose", "sheet")))
        )
    undecided = {} if reading.layout else {None: "Not decided"}
    parts.append(page.setting_menu("Layout", "layout", undecided | LAYOUTS, reading.layout))
    if not reading.sheets:
        found = "" if settings.encoding or not reading.encoding else f" ({reading.encoding.replace('_', '-')})"
        own = {settings.encoding: settings.encoding} if settings.encoding else {}
        parts.append(page.setting_menu("Encoding", "encoding", {None: f"Automatic{found}"} | own | ENCODINGS))
    if reading.layout == "matrix":
        kinds = {None: "From the file", "similarity": "Similarities", "dissimilarity": "Dissimilarities"}
        return controls(parts, page.setting_menu("The numbers are", "kind", kinds))
    codes = ", ".join(code if isinstance(code, str) else f"{code:g}" for code in settings.missing or ())
    words = "; ".join(f"{word} = {score:g}" for word, score in settings.words)
    return controls(
        parts,
        labelled("Missing codes", field(codes, edit("missing"), placeholder="such as 99, -1")),
        labelled("Words as scores", field(words, edit("words"), placeholder="never = 0; often = 2")),
        checkbox("The scale starts at 0: add 1 to every score", settings.shift, edit("choose", "shift")),
    )


def _columns(columns: Sequence[Column], reading: Reading) -> Element:
    roles = {role: title for role, title in ROLES.items() if role != "score" or reading.layout != "table"}
    rows: Rows = (
        [
            column.name or f"(column {column.position})",
            menu(roles, column.role, edit("role", column.position), aria_label=f"Role of column {column.position}"),
            tag("span", column.reason, class_="hint"),
            tag("span", " · ".join(cell[:30] or "–" for cell in column.sample), class_="hint"),
        ]
        for column in columns
    )
    return grid("Columns", ["Column", "Role", "Why", "First cells"], rows)


def preview(page: Page, reading: Reading) -> Content:
    """The layout, the cases and items found, what was skipped, and each column's role."""
    found = (
        tag("li", tag("b", counted(len(names), noun)), f": {listing(names, 6)}")
        for noun, names in (("case", reading.cases), ("item", reading.items))
        if names
    )
    parts: list[Content] = [
        _file_controls(page, reading),
        tag("ul", found, (tag("li", str(n)) for n in reading.notices)),
    ]
    if reading.columns and reading.layout != "matrix":
        # Columns that are not items come first, so that a wrong guess about one is seen on the first page.
        columns = sorted(reading.columns, key=lambda column: reading.layout == "table" and column.role == "item")
        parts.append(page.paged("columns", columns, lambda shown: _columns(shown, reading), lambda column: column.name))
    return parts
