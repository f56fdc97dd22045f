"""Every rule on layouts and roles, in the order in which they are tried."""

from mfpy.read.guess import checks, labels, layouts, lists, matrix, tables, totals, words
from mfpy.read.guess.kinds import Give, Lay, Pick, each
from mfpy.read.guess.sketch import SURE

STACKED = "long sessions"
LISTS = f"pairs cell {STACKED}"
ROWS = f"table {LISTS}"

# Give and Pick: the layouts, the signs, the role, the reason, and the roles that one sign alone leaves open.
# Lay: the signs, the layout and then those that one sign alone leaves open, and the doubt.
RULES = (
    Give(f"any {ROWS} columns", each(lambda s, c: c.hidden and s.options.invisible != "read"), "ignored", "hidden"),
    Give(f"any {ROWS}", each(lambda _, c: c.heading.endswith(words.ATTRIBUTE_MARK)), "attribute", "marked so"),
    Give(f"any {ROWS}", labels.bookkeeping, "attribute", "the survey's bookkeeping"),
    # The layout
    Lay(matrix.near_matrix, "table", "If this is a ready matrix, keep only its square, labelled alike on both sides."),
    Lay(lambda s: bool(layouts.pair_columns(s)), "matrix long table", "Each row may compare a pair of cases."),
    Lay(layouts.people_over_lists, "columns pairs table", "The first column seems to list items, as the others do."),
    Lay(lambda s: layouts.people_across(s) > 1, "columns table long", "The headings seem to name the cases."),
    Lay(layouts.people_across, "table columns", "Either the rows or the columns could be the cases."),
    Lay(layouts.answers_in_words, "table pairs long", "A few shared words may be answers on a scale, or items."),
    Lay(layouts.side_by_side, "pairs table", "Several columns of text may list items."),
    Lay(layouts.lists_between_gaps, "blocks cell", "Empty rows may separate the lists."),
    Lay(layouts.within_cells, "cell table long", "A cell may hold several items."),
    Lay(layouts.a_column_a_session, "sessions table long", "Labels repeat, and the columns may be sessions."),
    Lay(layouts.down_the_rows, "long sessions table columns", "Labels repeat, so each row may be one mention."),
    Lay(layouts.labels_later, "long table", "A later column may name the cases, and each row be one mention."),
    Lay(layouts.scores_in_columns, "table sessions long", "Labels repeat, perhaps once for each occasion."),
    Lay(lambda s: SURE * layouts.named_list(s) * len(s.numbers), "long"),
    Lay(lambda s: SURE * layouts.named_list(s), "cell"),
    Lay(lambda _: True, "table long cell pairs columns", "The text may describe the cases, or list their items."),
    # The labels
    Give(f"table cell {STACKED}", each(lambda _, c: c.beyond_header), "ignored", "past the header"),
    Pick("table", each(labels.later_names), "label", "different in every row", "attribute"),
    Give("table", each(labels.text_label), "label", "names the cases", "attribute"),
    Give("table", each(labels.number_label), "label", "names the cases", "item attribute"),
    Give("pairs cell", each(labels.list_label), "label", "names the cases"),
    Pick(STACKED, each(labels.owner), "label", "names the cases"),
    Give(ROWS, each(lambda s, c: c.is_index and c.terms != ["x"] and s.frame.header > 0), "ignored", "row numbers"),
    Give(ROWS, each(labels.named_key), "label", "tells a label's rows apart"),
    Pick("table", each(labels.completing), "label", "tells a label's rows apart", "item attribute"),
    # A table's items
    Give("table", each(lambda _, c: c.empty and (not c.heading or c.named(*words.LABELS))), "ignored", "empty"),
    Give("table", each(tables.description), "attribute", "describes the cases"),
    Give("table sessions", totals.total_columns, "ignored", "a total, by its name or its numbers", "item score"),
    Give("table", each(lambda _, c: c.coded), "attribute", "values labelled as categories", "item ignored"),
    Give("table", each(tables.named_fact), "attribute", "named like a fact, such as age or sex", "item ignored"),
    Give("table", each(tables.ticked_codes), "ignored", "several ticked codes, not decimals", "item attribute"),
    Give("table", each(lambda s, c: s.size > 5 and c.counts_up), "ignored", "counts the rows", "item attribute"),
    Give("table", each(lambda s, c: s.frame.header > 0 and not c.heading), "ignored", "no heading", "item attribute"),
    Give("table", tables.far_above, "attribute", "on another scale than the scores", "item ignored"),
    Give("table", tables.display_orders, "ignored", "an order, such as that of display", "item"),
    Give("table", tables.group_codes, "attribute", "a few values, like a group's code", "item ignored"),
    Give("table", tables.never_absent, "attribute", "never 0, where the items often are", "item ignored"),
    Give("table", lambda s: s.free, "item", "holds scores"),
    # One row for each mention, or for each person and item
    Pick(STACKED, each(lists.order), "order", "a place in the list", "score ignored label"),
    Pick(STACKED, lists.item_column, "item", "names the items"),
    Give("long", each(lists.nearly_constant), "attribute", "nearly constant within a case", "score label"),
    Give("sessions", lists.sessions, "score", "one session's scores", "ignored"),
    Give("long", each(lists.second_list), "label", "splits a label's rows into cases", "ignored score category"),
    Give(STACKED, each(lists.category), "category", "it may code the items' wordings", "ignored label"),
    Pick("long", lists.score_column, "score", "scores of the listed items", "ignored attribute label"),
    Give(STACKED, each(lists.changing), "ignored", "changes within a case", "label"),
    # Items side by side, or in one cell
    Give("pairs", lists.slots, "item", "lists items", "attribute"),
    Give("pairs", lists.slot_scores, "score", "scores of the listed items", "attribute ignored"),
    Pick("cell", lists.item_column, "item", "lists items", "item"),
    Give("cell", each(lambda _, c: c.textual and c.named(words.SCORE)), "ignored", "scores without items", "attribute"),
    Pick("pairs cell", each(labels.completing), "label", "tells a label's rows apart", "attribute"),
    Give(LISTS, each(lambda _, c: c.empty), "ignored", "empty"),
    Give(LISTS, lambda s: s.free, "attribute", "describes the cases"),
    # A case in each column
    Give("columns", lambda s: lists.turned(s)[:1], "item", "names the items"),
    Give("columns", lambda s: lists.turned(s) and totals.total_columns(s), "ignored", "a total", "score"),
    Give("columns", each(lambda _, c: c.numeric and (c.position == 1 or c.named(words.ORDER))), "ignored", "places"),
    Give("columns", lambda s: lists.turned(s) or each(lists.score_beside)(s), "score", "one case's scores"),
    Give("columns", lambda s: s.free, "item", "one case's items"),
    # Lists one below another, and pairs of cases
    Give("blocks", lambda s: [] if s.having("item") else s.frame.columns[:1], "item", "the cases and their items"),
    Give("matrix", lambda s: [] if s.options.labels else layouts.pair_columns(s), "label", "one of the pair"),
    Pick("blocks matrix", each(lambda s, c: c.numeric and not (c.is_index or s.having("score"))), "score", "values"),
    Give("blocks matrix", lambda s: s.free, "ignored", "not needed"),
)

CHECKS = (
    (f"table cell {STACKED}", checks.long_rows),
    ("table columns", checks.short_rows),
    (ROWS, checks.missing_labels),
    (STACKED, checks.loose_labels),
    ("cell", checks.separators),
    ("cell", checks.commas_in_names),
    ("cell long pairs columns blocks", checks.scores_in_cells),
)
