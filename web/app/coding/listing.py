"""The statements beside the codebook, and two ways to code in bulk: near spellings and draft groups."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element
from zlib import crc32

from mfpy.coding import Codebook, Statements, suggest_merges, tally
from mfpy.core.errors import counted
from mfpy.core.markup import Content, tag
from mfpy.core.progress import Progress
from mfpy.core.text import folded, natural_key
from mfpy.study.cache import step
from web.app.coding.desk import FILTERS, Desk
from web.app.coding.edits import SHOWN_OF_A_GROUP
from web.app.page import Page
from web.app.widgets import (
    Attributes,
    Rows,
    button,
    checkbox,
    controls,
    downloads,
    edit,
    field,
    file_button,
    grid,
    labelled,
    look,
    menu,
    note,
    sets_look,
)

MOST_GROUPS = 60


def _tick_name(statement: str) -> str:
    return f"once_tick_{crc32(statement.encode()):x}_{len(statement)}"


def _coded_as(book: Codebook, statement: str) -> Content:
    codes = book.codes.get(folded(statement), ())
    unreviewed = tag("span", " (unreviewed)", class_="hint") if any(c.origin == "unreviewed" for c in codes) else None
    return [", ".join(code.category or "(left out)" for code in codes), unreviewed]


def statements(page: Page) -> Content:
    desk = Desk(page.analysis)
    book, search = desk.book, str(page.look.get("search", ""))
    category = name if (name := page.look.get("category")) in book.members else None
    show = str(page.look.get("show", "all"))
    show = show if show in FILTERS or category else "all"
    found, everything = desk.select(show, search, category), bool(page.look.get("once_all"))
    on_show: list[str] = []

    def table(texts: Sequence[str]) -> Element:
        on_show.extend(texts)
        rows: Rows = (
            [
                checkbox(text, everything or bool(page.look.get(_tick_name(text))), sets_look(_tick_name(text))),
                desk.statements.counts[folded(text)],
                _coded_as(book, text),
            ]
            for text in texts
        )
        return grid("Statements", ["Statement", "Mentions", "Category"], rows)

    listed = page.paged("statements", found, table, searchable=False)
    any_ticked = not everything and any(name.startswith("once_tick") for name in page.look)
    ticked = [text for text in found if page.look.get(_tick_name(text))] if any_ticked else on_show * everything
    view = {"show": show, "search": search, "category": category, "all": everything}
    title = f"More like “{category}”" if show == "alike" else f"In “{category}”"
    return [
        controls(tag("b", title), button("Show all statements", look(category=None, show="all")))
        if category
        else controls(
            labelled("Search", field(search, sets_look("search"))),
            labelled("Show", menu(FILTERS, show, sets_look("show"))),
        ),
        checkbox(f"Tick all {len(found):,}", everything, sets_look("once_all")) if found else note("There is none."),
        listed if found else None,
        _actions(ticked, view, len(found) if everything else len(ticked)) if ticked else None,
    ]


def _actions(ticked: list[str], view: dict[str, object], count: int) -> Element:
    def does(name: str, action: str, *more: object) -> Attributes:
        return {**edit("code_many", ticked, view, action, *more), "id": f"many-{name}"}

    these = counted(count, "statement")
    alike = view["show"] == "alike"
    return tag(
        "div",
        controls(
            button(f"Put {these} in “{view['category']}”", does("accept", "assign", view["category"]), class_="primary")
        )
        if alike
        else None,
        controls(
            labelled(f"Move {these} to", field(None, does("assign", "assign"), list="categories")),
            labelled("Or add the category", field(None, does("add", "add"), list="categories")),
        ),
        controls(
            button("Leave out", does("leave", "leave out")),
            button("Uncode, or bring back", does("uncode", "uncode")),
            button("Mark those on show as reviewed", does("review", "review"))
            if view["show"] == "unreviewed"
            else None,
        ),
        class_="bulk",
    )


def codebook(page: Page) -> Content:
    desk = Desk(page.analysis)
    book = desk.book
    counts, themes = tally(book, desk.statements).categories, dict(book.category_list)

    def row(name: str) -> list[Content]:
        actions = (
            button("More like these", look(category=name, show="alike", statements_start=0), class_="link"),
            button("Delete", edit("remove_category", name), class_="link", aria_label=f"Delete {name}"),
        )
        shown = look(category=name, show="all", search="", statements_start=0)
        return [
            [field(name, edit("rename_category", name), aria_label=f"Name of {name}"), tag("div", actions)],
            button(f"{counts[name].mentions:,}", shown, class_="link", title=f"Show the statements in {name}"),
            field(themes[name], edit("set_theme", name), aria_label=f"Theme of {name}", list="themes"),
        ]

    names = sorted(themes, key=natural_key)
    table = page.paged(
        "codebook", names, lambda shown: grid("Codebook", ["Category", "Mentions", "Theme"], map(row, shown))
    )
    return [
        controls(labelled("New category", field(None, edit("new_category")))),
        [table, note("To merge two categories, give them the same name.")] if names else None,
        tag("datalist", (tag("option", value=name) for name in names), id="categories"),
        tag("datalist", (tag("option", value=theme) for theme in dict.fromkeys(themes.values()) if theme), id="themes"),
        downloads({"codebook.csv": "Codebook (CSV)"}, file_button("Load a codebook", edit("load_codebook"))),
    ]


@step("Looking for near spellings")
def _near(_: Progress, found: Statements) -> list[tuple[str, str]]:
    return suggest_merges([*found.texts.values()], [*found.counts.values()])


def spellings(page: Page) -> Content:
    desk = Desk(page.analysis)
    book = desk.book
    pairs = [
        (rarer, commoner)
        for rarer, commoner in page.analysis.cache.run(_near, desk.statements)
        if book.categories_of(rarer) is None and ((own := book.categories_of(commoner)) is None or len(own) == 1)
    ]

    def buttons(shown: Sequence[tuple[str, str]]) -> Element:
        return controls(
            button(f"{rarer} → {commoner}", edit("merge_spellings", rarer, commoner)) for rarer, commoner in shown
        )

    lead = "These are spelled nearly alike. If two mean the same, click them to put them in one category."
    return [tag("h3", "Near spellings"), note(lead), page.paged("near", pairs, buttons)] if pairs else None


def draft(page: Page) -> Content:
    typed = str(page.look.get("groups", "")).strip()
    if not typed:
        return controls(button("Draft groups", look(groups="12")))
    count = min(MOST_GROUPS, int(typed)) if typed.isdecimal() and int(typed) else 12
    groups = Desk(page.analysis).draft(count)
    cards = (
        tag(
            "article",
            tag("h3", group[0]),
            tag("ul", (tag("li", text) for text in group[1:SHOWN_OF_A_GROUP])),
            button(f"Accept {counted(len(group), 'statement')}", edit("accept_groups", count, group[:1])),
        )
        for group in groups
    )
    return [
        controls(
            labelled("Number of groups", field(count, sets_look("groups"), inputmode="numeric")),
            button("Accept all", edit("accept_groups", count, [group[0] for group in groups])) if groups else None,
            button("Close the draft", look(groups="")),
        ),
        note("Each group is named by its most typical statement. Codes for those not shown are marked as unreviewed."),
        tag("div", cards, class_="cards"),
    ]
