"""One statement at a time, with its choices on the keys 1 to 5."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from mfpy.coding import second_sample, unsettled
from mfpy.coding.reliability import Disagreement
from mfpy.core.errors import counted
from mfpy.core.markup import Content, tag
from mfpy.core.text import folded
from mfpy.study.sections.coding import Coding
from web.app.coding.desk import Desk
from web.app.page import Page
from web.app.widgets import Attributes, Rows, button, controls, edit, field, grid, labelled, look, note, sets_look

CHOICES = 5
SAMPLE = 100


def _keyed(key: str, label: Content, does: Attributes) -> Element:
    return tag("button", tag("kbd", key), " ", label, type="button", data_key=key, aria_keyshortcuts=key, **does)


def _card(page: Page, desk: Desk, statement: str, how: str, *others: Element) -> Element:
    """The second coder gets no suggestions, and sees categories only by typing."""
    typed, blind = str(page.look.get("once_typed", "")).strip(), how == "second"
    has = desk.book.categories_of(statement) or () if how == "add" else ()
    suggested = [] if blind else [n for n in desk.index.suggest(statement, desk.book, 30) if n not in has]
    names = desk.completions(typed, CHOICES, suggested, not blind) if typed else suggested[:CHOICES]
    choices = (
        _keyed(
            str(key),
            [name, None if folded(name) in desk.book.names else tag("span", " (new)", class_="hint")],
            {**edit("code", statement, how, "typed" if typed else "suggested", name), "id": f"choice-{key}"},
        )
        for key, name in enumerate(names, 1)
    )
    # In `cold [weather]`, the second coder would read the first coder's code.
    [shown] = (blind and page.analysis.wordings.categories_of(statement)) or [statement]
    hint = "Type to find a category, then press its number. Enter takes what you typed"
    typing = edit("code", statement, how, "typed") | {"id": "category", "data_types": "once_typed"}
    return tag(
        "div",
        tag("p", tag("q", shown), id="statement", aria_live="polite"),
        tag("div", choices, class_="choices"),
        labelled("Category", field(None, typing), f"{hint}." if blind else f"{hint} or, if nothing, these very words."),
        controls(others),
        class_="deciding",
    )


def first_coder(page: Page, desk: Desk) -> Content:
    book, left = desk.book, desk.statements.uncoded(desk.book)
    last = book.coded[-1].statement if book.coded else None
    done = None
    if last and (categories := book.categories_of(last)) is not None:
        again = _keyed("+", "Add a category", {**look(once_again=last)}) if categories else None
        done = tag("p", "Last: ", tag("q", last), f" → {', '.join(categories) or 'left out'} ", again, id="last")
    if again_for := page.look.get("once_again"):
        return [_card(page, desk, again_for, "add", button("No further category", look(once_again=None))), done]
    if not left:
        return [tag("p", "Every statement is coded.", class_="verdict"), done]
    skipped = int(page.look.get("skipped", 0))
    statement = left[skipped % len(left)]
    skip = _keyed("0", "Skip", {**look(skipped=skipped % len(left) + 1), "id": "skip"})
    leave = _keyed("-", "Leave it out", {**edit("settle", statement, [], False), "id": "leave-out"})
    return [_card(page, desk, statement, "assign", skip, leave), done]


def second_coder(page: Page, desk: Desk) -> Content:
    book, typed = desk.book, str(page.look.get("sample", "")).strip()
    sample = second_sample(desk.statements, int(typed) if typed.isdecimal() and int(typed) else SAMPLE)
    second = book.lists["second_coded"]
    left = [text for text in sample if folded(text) not in second]
    card: Content = tag("p", "The sample is coded. Thank you.", class_="verdict")
    if left:
        leave = _keyed("-", "Leave it out", {**edit("settle", left[0], [], True), "id": "leave-out"})
        card = _card(page, desk, left[0], "second", leave)
    if book.second_coded and (last := book.second_coded[-1]).category:
        own = [code.category for code in second[folded(last.statement)]]
        further = field(None, edit("code_second_too", last.statement, own) | {"id": "further"})
        card = [card, labelled(f"A further category for the last statement ({', '.join(own)})", further)]
    return [
        controls(
            labelled("Statements in the sample", field(len(sample), sets_look("sample"), inputmode="numeric")),
            button("Finish, and show the first coder's work", look(second=False)),
        ),
        note(f"{len(sample) - len(left):,} of {len(sample):,} done."),
        card,
        tag("h3", "Categories"),
        tag("ul", (tag("li", name) for name in sorted(book.members, key=str.casefold)), class_="columns"),
    ]


def agreement(page: Page) -> Content:
    book = Desk(page.analysis).book
    found, disputes = Coding(page.analysis).agreement(), unsettled(book)

    def choice(statement: object, names: tuple[str, ...], coder: str) -> Element:
        return button(
            ", ".join(names) or "Leave it out", edit("settle", statement, names, False) | {"id": None}, title=coder
        )

    def table(shown: Sequence[Disagreement]) -> Element:
        rows: Rows = ([str(text), choice(text, a, "First"), choice(text, b, "Second")] for text, a, b in shown)
        return grid("Disagreements", ["Statement", "First coder", "Second coder"], rows)

    to_settle = (
        f"{counted(len(disputes), 'disagreement')} to settle: click the code that should stand. That leaves κ as it is."
    )
    return [
        tag("p", found, class_="verdict", id="kappa") if found else None,
        controls(button("Hand over to a second coder", look(second=True))),
        [note(to_settle), page.paged("disputes", disputes, table)] if disputes else None,
    ]
