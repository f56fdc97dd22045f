"""Every rule on layouts and roles, in the order in which they are tried."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mfpy.core.errors import Choice, quoted
from mfpy.read.guess import checks, labels, layouts, lists, matrix, tables, totals
from mfpy.read.guess.profile import Profile
from mfpy.read.guess.sketch import Sketch
from mfpy.read.options import LAYOUTS, Role
from mfpy.read.plan import Query, column_names

_ANSWERS: dict[Role, str] = {
    "label": "Name the cases by {}",
    "item": "Take the items from {}",
    "score": "Take the scores from {}",
    "order": "Take the lists' order from {}",
    "attribute": "Describe the cases by {}",
    "ignored": "Leave out {}",
}


@dataclass(frozen=True)
class Lay:
    """A rule that settles the layout, if none has."""

    fits: Callable[[Sketch], layouts.Fits]
    doubt: str = ""

    def apply(self, sketch: Sketch) -> None:
        if sketch.layout is None and (found := self.fits(sketch)):
            sketch.layout = found[0]
            if len(found) > 1:
                sketch.queries.append(Query(self.doubt, [Choice(LAYOUTS[name], {"layout": name}) for name in found]))


@dataclass(frozen=True)
class Give:
    """A rule that gives a role `within` some layouts. If there are roles that would fit `otherwise`, it is weak."""

    within: str
    finds: Callable[[Sketch], list[Profile]]
    role: Role
    reason: str
    otherwise: Sequence[Role] = ()

    def apply(self, sketch: Sketch) -> None:
        if not _applies(self.within, sketch):
            return
        if found := [column for column in dict.fromkeys(self.finds(sketch)) if column not in sketch.chosen]:
            given, answers = self.decide(sketch, found)
            if len(answers) > 1:
                sketch.queries.append(
                    Query(f"The role of the {column_names(found, 30)} is in doubt ({self.reason}).", answers, found)
                )
            sketch.assign(given, self.role, self.reason)

    def decide(self, sketch: Sketch, found: list[Profile]) -> tuple[list[Profile], list[Choice]]:
        others = [
            role for role in self.otherwise if role != "score" or sketch.layout != "long" or not sketch.having(role)
        ]
        answers = [_answer(sketch, found, role) for role in (self.role, *others)]
        singly = [_answer(sketch, [column], others[0]) for column in found] if others and 1 < len(found) < 5 else []
        if "label" in (self.role, *others):  # Any answer says which columns are labels.
            kept = {"labels": [column.name for column in sketch.having("label")]}
            answers = [Choice(answer.label, kept | dict(answer.options)) for answer in answers]
        return found, answers + singly


class Pick(Give):
    """A rule whose role goes to one column. If it finds several, it is weak, and each is offered."""

    def decide(self, sketch: Sketch, found: list[Profile]) -> tuple[list[Profile], list[Choice]]:
        answers = [_answer(sketch, [column], self.role) for column in found[:12]]
        together = self.role == "item" and sketch.layout == "cell" and len(found) > 1
        return found[:1], answers + [
            _answer(sketch, found, role) for role in [*self.otherwise, *[self.role] * together]
        ]


@dataclass(frozen=True)
class Check:
    """A rule that may add a query."""

    within: str
    finds: Callable[[Sketch], Query | None]

    def apply(self, sketch: Sketch) -> None:
        if _applies(self.within, sketch) and (query := self.finds(sketch)):
            sketch.queries.append(query)


def _applies(within: str, sketch: Sketch) -> bool:
    return (sketch.layout or "unknown") in within.split()


def _answer(sketch: Sketch, columns: list[Profile], role: Role) -> Choice:
    names = quoted((column.name for column in columns), 4)
    return sketch.giving(
        ("Score {} as data" if (role, sketch.layout) == ("item", "table") else _ANSWERS[role]).format(names),
        columns,
        role,
    )


STACKED = "long sessions"
ROWS = f"table pairs cell {STACKED}"
_FACT: tuple[Role, ...] = ("item", "ignored")

RULES = (
    Give(f"unknown {ROWS} columns", labels.hidden, "ignored", "hidden"),
    Give(f"unknown {ROWS}", labels.marked, "attribute", "its heading says so"),
    Give(f"unknown {ROWS}", labels.bookkeeping, "attribute", "the survey's bookkeeping"),
    Give(f"unknown {ROWS}", labels.remarks, "attribute", "a date, address or remark"),
    Check("unknown", matrix.near_matrix),
    # The layout
    Lay(layouts.pairs_of_cases, "Each row may compare a pair of cases, which would make a ready matrix."),
    Lay(layouts.people_over_lists),
    Lay(layouts.people_over_scores, "The headings may name people, and the rows items."),
    Lay(layouts.answers_in_words, "Several columns share a few words, which may be answers on a scale, or items."),
    Lay(layouts.no_labels, "The first column seems to list items."),
    Lay(layouts.side_by_side, "Several columns of text may list items."),
    Lay(layouts.within_cells, "A cell may hold several items."),
    Lay(layouts.a_column_a_session, "Labels repeat, and the columns of numbers may be sessions or items."),
    Lay(layouts.down_the_rows, "Labels repeat, so each row may be one mention."),
    Lay(layouts.numbered_mentions, "The rows are numbered, but each may be one mention."),
    Lay(layouts.columns_of_scores),
    Lay(layouts.one_list, "Few columns hold numbers, if any, so the text may describe the cases or list their items."),
    # The labels
    Give(f"table cell {STACKED}", labels.beyond_header, "ignored", "past the header"),
    Give("table", labels.later_names, "label", "different in every row", ("attribute",)),
    Give("table", labels.table_label, "label", "names the cases"),
    Give("table", labels.possible_label, "label", "numbers that may name the cases", ("item", "attribute")),
    Give("pairs cell", labels.list_label, "label", "names the cases"),
    Pick(STACKED, labels.owners, "label", "may name the cases"),
    Give("table", labels.only_row_numbers, "label", "row numbers"),
    Give(ROWS, labels.row_numbers, "ignored", "row numbers"),
    Give(ROWS, labels.named_keys, "label", "tells a label's rows apart"),
    Give("table", labels.completing_text, "label", "tells a label's rows apart"),
    Give("table", labels.completing, "label", "may tell a label's rows apart", ("item", "attribute")),
    # A table's items
    Give("table", labels.other_names, "attribute", "another label"),
    Give("table", tables.empty, "ignored", "empty"),
    Give("table", tables.descriptions, "attribute", "describes the cases"),
    Give("table", totals.total_columns, "ignored", "sums up the other columns"),
    Give("table", totals.named_columns, "ignored", "named as a total, but no sum of all the items", ("item",)),
    Give("table", totals.summing_columns, "ignored", "sums up other columns", ("item",)),
    Give("table", tables.labelled_values, "attribute", "values labelled as categories", _FACT),
    Give("table", tables.named_facts, "attribute", "named like a fact about the case, such as age or sex", _FACT),
    Give("table", tables.ticked_codes, "ignored", "may be several ticked codes, not decimals", ("item", "attribute")),
    Give("table", tables.counters, "ignored", "counts the rows", ("item", "attribute")),
    Give("table", tables.unheaded, "ignored", "no heading", ("item", "attribute")),
    Give("table", tables.far_above, "attribute", "far higher numbers than in the other columns", _FACT),
    Give("table", tables.display_orders, "ignored", "an order, such as that of display", ("item",)),
    Give("table", tables.codes, "attribute", "a few values, more like a group's code than like the scores", _FACT),
    Give("table", tables.never_absent, "attribute", "never 0, where the items often are", _FACT),
    Give("table", tables.measurements, "attribute", "numbers of another kind than the scores", _FACT),
    Give("table", lists.numbers, "item", "numbers"),
    Give("table", lists.rest, "item", "may hold scores"),
    # One row for each mention, or for each person and item
    Give(STACKED, lists.order, "order", "a place in the list"),
    Give("long", lists.slips, "attribute", "nearly constant within a case"),
    Give("long", lists.nearly_constant, "attribute", "nearly constant within a case", ("score", "label")),
    Pick(STACKED, lists.item_columns, "item", "may name the items"),
    Give("sessions", totals.named_columns, "ignored", "named as a total", ("score",)),
    Give("sessions", lists.sessions, "score", "one session's scores"),
    Give("sessions", lists.further_sessions, "ignored", "named unlike the sessions", ("score",)),
    Give("long", lists.possible_order, "order", "rises along each list", ("score", "ignored")),
    Give("long", lists.numbered_occasions, "label", "may number a label's occasions", ("score", "ignored")),
    Give("long", lists.scores, "score", "scores of the listed items"),
    Pick("long", lists.possible_scores, "score", "may hold the scores", ("ignored",)),
    Give("long", lists.steady_numbers, "attribute", "changes only between cases", ("score", "ignored")),
    Give("long", lists.second_lists, "label", "may split a label's rows into several cases", ("ignored", "score")),
    Give(STACKED, lists.changing, "ignored", "changes within a case"),
    # Items side by side, or in one cell
    Give("pairs", lists.slots, "item", "lists items"),
    Give("pairs", lists.further_slots, "item", "may list more items", ("attribute",)),
    Give("pairs", lists.slot_scores, "score", "scores of the listed items"),
    Give("pairs", lists.possible_slot_scores, "score", "may hold the scores", ("attribute", "ignored")),
    Pick("cell", lists.list_cells, "item", "may list the items"),
    Give(
        "cell",
        lists.scores_apart,
        "ignored",
        'scores that are not beside their items, as in "Sleep (3)"',
        ("attribute",),
    ),
    Give("pairs cell", labels.completing, "label", "may tell a label's rows apart", ("attribute",)),
    Give(f"pairs cell {STACKED}", tables.empty, "ignored", "empty"),
    Give(f"pairs cell {STACKED}", lists.rest, "attribute", "describes the cases"),
    # A case in each column
    Give("columns", lists.turned_items, "item", "names the items"),
    Give("columns", totals.total_columns, "ignored", "sums up the other columns"),
    Give("columns", lists.turned_totals, "ignored", "may sum up the other columns", ("score",)),
    Give("columns", lists.turned_scores, "score", "one case's scores"),
    Give("columns", lists.row_counts, "ignored", "a place in the list"),
    Give("columns", lists.scores_beside, "score", "scores of the items beside it"),
    Give("columns", lists.rest, "item", "one case's items"),
    # Lists one below another, and pairs of cases
    Give("blocks", lists.first_column, "item", "the cases and their items"),
    Give("matrix", lists.pair_labels, "label", "one of the pair"),
    Pick("blocks matrix", lists.pair_values, "score", "may hold the values"),
    Give("blocks matrix", lists.rest, "ignored", "not needed"),
    # What is left to ask
    Check(f"table cell {STACKED}", checks.long_rows),
    Check("table columns", checks.short_rows),
    Check(ROWS, checks.missing_labels),
    Check(STACKED, checks.loose_labels),
    Check("table pairs cell", checks.repeated_labels),
    Check("table", checks.no_items),
    Check("cell", checks.separators),
    Check("cell", checks.commas_in_names),
    Check("cell long pairs columns blocks", checks.scores_in_cells),
)
