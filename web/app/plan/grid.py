"""The top of the file, with each column's role above it and each row's use beside it."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from mfpy.core.errors import counted
from mfpy.core.markup import Content, tag
from mfpy.read import Column, Reading, Role, Row
from web.app.page import PAGE_ROWS, Page
from web.app.widgets import checkbox, controls, edit, labelled, menu, sets_look

ROLES: dict[Role, str] = {
    "label": "Names the case",
    "item": "Item",
    "score": "Score",
    "order": "Place in the list",
    "category": "Item's category",
    "attribute": "Attribute",
    "ignored": "Left out",
}
USES = {"header": "Headings", "data": "Data", "skipped": "Left out"}
DATA_ROWS = 6
LONGEST_CELL = 60


def _roles(part: Reading) -> dict[Role, str]:
    listed_only = ("score", "order", "category") if part.layout == "table" and not part.layout_doubtful else ()
    return {role: title for role, title in ROLES.items() if role not in listed_only}


def _key(part: Reading, column: Column) -> str:
    """The tick goes once a role is given, or the next role would go to this column too."""
    return f"once_picked_{part.part}_{column.position}"


def _top(page: Page, part: Reading, column: Column) -> Element:
    does = edit("role", part.part, [column.position])
    return tag(
        "th",
        checkbox(column.name, bool(page.look.get(_key(part, column))), sets_look(_key(part, column))),
        menu(_roles(part) | {column.role: ROLES[column.role]}, column.role, does, aria_label=f"Role of {column.name}"),
        tag("p", tag("b", "In doubt: ") if column.doubtful else None, column.reason, class_="hint"),
        scope="col",
        class_="doubtful" if column.doubtful else None,
    )


def _row(part: Reading, row: Row, columns: Sequence[Column]) -> Element:
    use = "header" if row.number == part.header else "data" if row.used else "skipped"
    choice = menu(USES, use, edit("use_row", part.part, row.number), aria_label=f"Use of row {row.number}")
    texts = [row.texts[column.position - 1] for column in columns] if columns else row.texts
    kinds = [str(column.role) for column in columns] or [""] * len(texts)
    cells = (
        tag("td", text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…", class_=kind or None)
        for text, kind in zip(texts, kinds, strict=True)
    )
    return tag("tr", tag("th", tag("span", str(row.number)), choice, scope="row"), cells, class_=use)


def file_grid(page: Page, part: Reading) -> Content:
    data_rows = [at for at, row in enumerate(part.top) if row.used]
    rows = part.top[: data_rows[DATA_ROWS]] if len(data_rows) > DATA_ROWS else part.top

    def table(columns: Sequence[Column]) -> Element:
        head = tag("thead", tag("tr", tag("td"), (_top(page, part, column) for column in columns))) if columns else None
        grid = tag("table", head, tag("tbody", (_row(part, row, columns) for row in rows)))
        return tag("div", grid, class_="table plan", tabindex=0, role="group", aria_label="The top of the file")

    columns = list(part.columns)
    if len(columns) > PAGE_ROWS // 2:  # so that a doubt, or a column that is not scored, is seen without scrolling
        columns.sort(key=lambda c: (c.role != "label", not c.doubtful, part.layout == "table" and c.role == "item"))
    return page.paged("columns", columns, table, lambda column: column.name) if rows else None


def many_roles(page: Page, part: Reading) -> Content:
    """One role for all the columns that are ticked."""
    picked = [column.position for column in part.columns if page.look.get(_key(part, column))]
    if not picked:
        return tag("p", "Tick several columns to give them one role.", class_="hint") if len(part.columns) > 3 else None
    between = bool(page.look.get("once_between"))
    picked = list(range(picked[0], picked[-1] + 1)) if between else picked
    roles = menu({None: "Choose"} | _roles(part), None, edit("role", part.part, picked) | {"id": "many-roles"})
    return controls(
        labelled(f"One role for {counted(len(picked), 'column')}", roles),
        checkbox("Take all the columns between those ticked", between, sets_look("once_between")),
    )
