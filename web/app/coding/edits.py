"""What the Coding view's controls do to the codebook."""

from typing import Any

from mfpy import coding
from mfpy.coding import Codebook
from mfpy.coding.codebook import Origin
from mfpy.core.errors import counted, quoted
from mfpy.study import per_item
from mfpy.study.analysis import Analysis
from mfpy.study.options import PER_ITEM
from web.app.coding.desk import Desk
from web.app.editing import Changes, Said, edits

SHOWN_OF_A_GROUP = 5


def _keep(book: Codebook) -> Changes:
    return {"codebook": book, "recode": ()}


@edits
def code(analysis: Analysis, statement: str, how: str, origin: Origin, category: str) -> Changes:
    """One decision: `how` is `assign`, `add`, or `second` for the second coder. No name takes the statement's own."""
    book, name = Desk(analysis).book, category.strip() or statement
    if how == "second":
        return _keep(coding.edits.code_second(book, statement, name) if category.strip() else book)
    return _keep((coding.edits.add if how == "add" else coding.edits.assign)(book, statement, name, origin))


@edits
def settle(analysis: Analysis, statement: str, categories: list[str], second: bool) -> Changes:
    """Give a statement exactly these categories. With none, it is left out."""
    book = Desk(analysis).book
    if second:
        return _keep(coding.edits.code_second(book, statement, categories))
    return _keep(
        coding.edits.assign(book, statement, categories) if categories else coding.edits.leave_out(book, statement)
    )


@edits
def code_second_too(analysis: Analysis, statement: str, categories: list[str], name: str) -> Changes:
    return settle(analysis, statement, categories + [name] * bool(name.strip()), True)


@edits
def code_many(analysis: Analysis, ticked: list[str], view: dict[str, Any], action: str, name: str = "") -> Changes:
    """Act on the statements that are ticked or, with `view["all"]`, on all that pass its filter.

    Of those, the ticked ones are on show. Codes for the others are marked as unreviewed.
    """
    desk, inside = Desk(analysis), view["category"]
    book, seen = desk.book, set(ticked)
    chosen = desk.select(view["show"], view["search"], inside) if view["all"] else ticked
    if action == "review":
        return _keep(coding.edits.review(book, ticked))
    if action in ("leave out", "uncode"):
        return _keep(coding.edits.uncode(book, chosen) if action == "uncode" else coding.edits.leave_out(book, chosen))
    for shown in (True, False) if name.strip() else ():
        texts = [text for text in chosen if (text in seen) == shown]
        origin: Origin = "unreviewed" if not shown else "suggested" if view["show"] == "alike" else "typed"
        if action == "assign" and inside and view["show"] != "alike":  # A split leaves their other categories alone.
            book = coding.edits.add(coding.edits.uncode(book, texts, inside), texts, name, origin)
        else:
            book = (coding.edits.add if action == "add" else coding.edits.assign)(book, texts, name, origin)
    return _keep(book)


@edits
def accept_groups(analysis: Analysis, groups: int, names: list[str]) -> Changes:
    """Make a category of each draft group that has one of these names."""
    desk = Desk(analysis)
    book = desk.book
    for group in (group for group in desk.draft(groups) if group[0] in names):
        book = coding.edits.assign(book, group[:SHOWN_OF_A_GROUP], group[0], "suggested")
        book = coding.edits.assign(book, group[SHOWN_OF_A_GROUP:], group[0], "unreviewed")
    return _keep(book)


@edits
def merge_spellings(analysis: Analysis, rarer: str, commoner: str) -> Changes:
    return _keep(coding.edits.merge(Desk(analysis).book, [rarer, commoner], commoner))


@edits
def new_category(analysis: Analysis, name: str) -> Changes:
    return _keep(coding.edits.create(Desk(analysis).book, [name] if name.strip() else []))


@edits
def rename_category(analysis: Analysis, category: str, name: str) -> Changes:
    """Its own top, weight and type go with it."""
    changes = _keep(book := coding.edits.rename(Desk(analysis).book, category, name))
    for option in (option for option in PER_ITEM if getattr(analysis.settings, option)):
        entries = per_item.by_name(analysis, option)
        if category in entries:
            entries.setdefault(book.category(name), entries.pop(category))
            changes[option] = entries
    return changes


@edits
def remove_category(analysis: Analysis, category: str) -> Changes:
    return _keep(coding.edits.remove(Desk(analysis).book, category))


@edits
def set_theme(analysis: Analysis, category: str, theme: str) -> Changes:
    return _keep(coding.edits.set_theme(Desk(analysis).book, category, theme))


@edits
def take_own_codes(analysis: Analysis) -> Changes:
    desk = Desk(analysis)
    return _keep(coding.combine(desk.book, Codebook(desk.passed_over)).book)


@edits
def load_codebook(analysis: Analysis, content: list[int]) -> Said:
    """Add a codebook, a list of categories or a recoding. Where it differs, the file holds: it may have been edited."""
    desk = Desk(analysis)
    found = coding.combine(desk.book, coding.read_codebook(bytes(content), [*desk.statements.texts.values()]), True)
    left = len(desk.statements.uncoded(found.book))
    said = f"Loaded codes for {counted(found.statements, 'new statement')}. That leaves {left:,} to code."
    if changed := [conflict.name for conflict in found.conflicts]:
        said += f" The file changed what you had for {quoted(changed, 4)}."
    return Said(_keep(found.book), said)
