"""Every rule on layouts and roles, in the order in which they are tried."""

from mfpy.read.guess import checks, labels, layouts, lists, matrix, tables, totals, words
from mfpy.read.guess.kinds import Check, Give, Lay, Pick
from mfpy.read.guess.sketch import SURE

STACKED = "long sessions"
LISTS = f"pairs cell {STACKED}"
ROWS = f"table {LISTS}"

# Give and Pick: the layouts, the signs, the role, the reason, and the roles that one sign alone leaves open.
# Lay: the signs, the layout and then those that one sign alone leaves open, and the doubt.
RULES = (
    Give(f"any {ROWS} columns", labels.hidden, "ignored", "hidden"),
    Give(f"any {ROWS}", lambda _, c: c.heading.endswith(words.ATTRIBUTE_MARK), "attribute", "its heading says so"),
    Give(f"any {ROWS}", labels.bookkeeping, "attribute", "the survey's bookkeeping"),
    Check("any", matrix.near_matrix),
    # The layout
    Lay(lambda s: bool(layouts.pair_columns(s)), "matrix long table", "Each row may compare a pair of cases."),
    Lay(layouts.people_over_lists, "columns pairs table", "The first column seems to list items, as the others do."),
    Lay(lambda s: layouts.people_across(s) > 1, "columns table", "The headings seem to name the people."),
    Lay(layouts.people_across, "table columns", "Either the rows or the columns could be the people."),
    Lay(layouts.answers_in_words, "table pairs long", "A few shared words may be answers on a scale, or items."),
    Lay(layouts.side_by_side, "pairs table", "Several columns of text may list items."),
    Lay(layouts.lists_between_gaps, "blocks cell", "Empty rows may separate the lists."),
    Lay(layouts.within_cells, "cell table long", "A cell may hold several items."),
    Lay(layouts.same_occasions, "table sessions long", "Labels repeat, perhaps once for each occasion."),
    Lay(layouts.a_column_a_session, "sessions long table", "Labels repeat, and the columns may be sessions."),
    Lay(layouts.down_the_rows, "long table sessions columns", "Labels repeat, so each row may be one mention."),
    Lay(layouts.numbered_items, "table long", "Labels repeat, so each row may be one mention of a numbered item."),
    Lay(layouts.numbered_mentions, "long table", "The rows are numbered, but each may be one mention."),
    Lay(lambda s: SURE * (len(s.numbers) > 1 or not s.texts), "table"),
    Lay(lambda s: SURE * layouts.named_list(s) * len(s.numbers), "long"),
    Lay(lambda s: SURE * layouts.named_list(s), "cell"),
    Lay(
        lambda s: len(s.numbers), "long table columns cell pairs", "The text may name the items, or describe the cases."
    ),
    Lay(lambda _: True, "table cell pairs columns long", "No column holds numbers, so the text may describe or list."),
    # The labels
    Give(f"table cell {STACKED}", lambda _, c: c.beyond_header, "ignored", "past the header"),
    Pick("table", labels.later_names, "label", "different in every row", "attribute"),
    Give("table", labels.table_label, "label", "names the cases", "item attribute"),
    Give("pairs cell", labels.list_label, "label", "names the cases"),
    Pick(STACKED, labels.owner, "label", "names the cases"),
    Give(ROWS, lambda s, c: c.is_index and c.terms != ["x"] and s.frame.header > 0, "ignored", "row numbers"),
    Give(ROWS, labels.named_key, "label", "tells a label's rows apart"),
    Pick("table", labels.completing, "label", "tells a label's rows apart", "item attribute"),
    # A table's items
    Give("table", labels.other_name, "attribute", "another label"),
    Give(
        "table", lambda _, c: c.empty and (not c.heading or c.named(words.IDENTIFIER, words.CASE)), "ignored", "empty"
    ),
    Give("table", tables.description, "attribute", "describes the cases"),
    Give("table sessions", totals.total_column, "ignored", "a total, by its name or its numbers", "item score"),
    Give("table", lambda _, c: c.coded, "attribute", "values labelled as categories", "item ignored"),
    Give("table", tables.named_fact, "attribute", "named like a fact, such as age or sex", "item ignored"),
    Give("table", tables.ticked_codes, "ignored", "several ticked codes, not decimals", "item attribute"),
    Give("table", lambda s, c: s.size > 5 and c.counts_up, "ignored", "counts the rows", "item attribute"),
    Give("table", lambda s, c: s.frame.header > 0 and not c.heading, "ignored", "no heading", "item attribute"),
    Give("table", lambda s, c: c in tables.far_above(s), "attribute", "far above the scores", "item ignored"),
    Give("table", tables.display_order, "ignored", "an order, such as that of display", "item"),
    Give("table", tables.group_code, "attribute", "a few values, like a group's code", "item ignored"),
    Give("table", tables.never_absent, "attribute", "never 0, where the items often are", "item ignored"),
    Give("table", tables.measurement, "attribute", "numbers of another kind than the scores", "item ignored"),
    Give("table", lambda _, c: True, "item", "holds scores"),
    # One row for each mention, or for each person and item
    Pick(STACKED, lists.order, "order", "a place in the list", "score ignored"),
    Give("long", lists.nearly_constant, "attribute", "nearly constant within a case", "score label"),
    Pick(STACKED, lists.item_column, "item", "names the items"),
    Give("sessions", lists.session, "score", "one session's scores", "ignored"),
    Pick("long", lists.numbered_occasion, "label", "numbers a label's occasions", "score ignored"),
    Pick("long", lists.score_column, "score", "scores of the listed items", "ignored"),
    Give("long", lists.steady, "attribute", "changes only between cases", "score ignored"),
    Give("long", lists.second_list, "label", "splits a label's rows into several cases", "ignored score"),
    Give(STACKED, lists.changing, "ignored", "changes within a case", "label"),
    # Items side by side, or in one cell
    Give("pairs", lists.slot, "item", "lists items", "attribute"),
    Give("pairs", lists.slot_score, "score", "scores of the listed items", "attribute ignored"),
    Pick("cell", lists.list_cell, "item", "lists items"),
    Give(
        "cell", lists.scores_apart, "ignored", 'scores that do not follow their items, as in "Sleep (3)"', "attribute"
    ),
    Pick("pairs cell", labels.completing, "label", "tells a label's rows apart", "attribute"),
    Give(LISTS, lambda _, c: c.empty, "ignored", "empty"),
    Give(LISTS, lambda _, c: True, "attribute", "describes the cases"),
    # A case in each column
    Give("columns", lambda s, c: c in lists.turned(s)[:1], "item", "names the items"),
    Give("columns", lists.turned_total, "ignored", "a total, by its name or its numbers", "score"),
    Give("columns", lambda _, c: c.numeric and (c.position == 1 or c.named(words.ORDER)), "ignored", "list places"),
    Give("columns", lists.score_beside, "score", "one case's scores"),
    Give("columns", lambda _, c: True, "item", "one case's items"),
    # Lists one below another, and pairs of cases
    Give("blocks", lambda s, c: c.position == 1 and not s.having("item"), "item", "the cases and their items"),
    Give("matrix", lambda s, c: not s.options.labels and c in layouts.pair_columns(s), "label", "one of the pair"),
    Pick("blocks matrix", lambda s, c: c.numeric and not (c.is_index or s.having("score")), "score", "the values"),
    Give("blocks matrix", lambda _, c: True, "ignored", "not needed"),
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
