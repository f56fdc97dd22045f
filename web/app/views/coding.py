"""From people's own words to categories. Nothing here waits for a matrix."""

from mfpy.coding import tally
from mfpy.core.errors import counted
from mfpy.core.markup import Content, tag
from web.app.coding import deciding, listing
from web.app.coding.desk import Desk
from web.app.page import Page, View
from web.app.sidebar import level_switch
from web.app.widgets import button, controls, edit, needs, note, panel, section


def outline(page: Page) -> Content:
    if not page.analysis.has_items:
        return needs("Coding", "Coding needs lists of items, and this data has none.", "clinic", "Clinic (simulated)")
    desk = Desk(page.analysis)
    if page.look.get("second"):
        lead = "Code these statements on your own. You see neither the first coder's codes nor any suggestion."
        return section("Second coder", lead, deciding.second_coder(page, desk))
    found = tally(desk.book, desk.statements)
    progress = (
        f"{int(100 * found.share + 1e-9)}% of the mentions are coded. "
        f"Statements left: {found.uncoded.statements:,} of {found.total.statements:,}."
    )
    given = counted(count := len({code.statement for code in desk.passed_over}), "uncoded statement")
    lead = "People seldom use the same words. Statements count as shared once they are in one category."
    return [
        section(
            "Coding",
            lead,
            controls(tag("meter", value=found.share, aria_label="Share coded"), tag("p", progress, id="coded")),
            controls(button(f"Take the file's own codes for {given}", edit("take_own_codes"))) if count else None,
            deciding.first_coder(page, desk),
        ),
        tag(
            "div",
            section("Statements", "", panel("statements")),
            section("Codebook", "", controls(level_switch(page)), panel("codebook")),
            class_="side-by-side",
        ),
        section("A quick start", "", panel("draft"), panel("spellings")),
        section("Would someone else code it the same?", "", panel("agreement")),
        note("Suggestions are worked out in this tab, and nothing is coded until you accept it."),
    ]


_PANELS = listing.statements, listing.codebook, listing.draft, listing.spellings, deciding.agreement
VIEW = View("Coding", outline, {compute.__name__: compute for compute in _PANELS}, needs_matrix=False)
