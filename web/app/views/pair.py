"""Two cases, item by item, with each one's nearest cases."""

import json
from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from mfpy.core.markup import Content, tag
from mfpy.core.mentions import Mentions
from mfpy.export.sheet import shown
from mfpy.measures import Pair
from mfpy.study.sections.matrix import NEAREST
from web.app.page import Page, View
from web.app.widgets import Rows, button, controls, downloads, field, grid, labelled, look, note, panel, section

MOST_SUGGESTED = 500


def _pair(page: Page) -> tuple[int, int]:
    """The selected cases. Until there are two: the first case, and its nearest."""
    first = page.selected[0] if page.selected else 0
    return page.pair or (first, int(page.analysis.proximity.nearest(first, 1)[0]))


def outline(page: Page) -> Content:
    labels, (first, second) = page.analysis.proximity.labels, _pair(page)
    noun = labels.noun
    pickers = (
        labelled(
            title, field(labels[case], {"id": f"case-{at}", "data_find": json.dumps({"pair": rest})}, list="cases")
        )
        for at, title, case, rest in (
            (1, f"First {noun}", first, [None, second]),
            (2, f"Second {noun}", second, [first, None]),
        )
    )
    names = tag("datalist", (tag("option", value=label) for label in labels[:MOST_SUGGESTED]), id="cases")
    lead = f"Why two {noun}s are as alike as they are. Type their names here, or click them in any other view."
    return [
        section("Explain a pair", lead, controls(pickers, names), panel("pair")),
        section(
            f"Nearest {noun}s", "Those most like each of the two. Click one to explain that pair.", panel("nearest")
        ),
    ]


def _own_words(page: Page, case: int) -> dict[str, str]:
    """For each of a case's categories or themes, the statements behind it."""
    analysis, said, book = page.analysis, page.analysis.said, page.analysis.codebook
    if not isinstance(said, Mentions) or book.level == "wordings" or analysis.noun == "item" or analysis.codes.items:
        return {}
    own = said.of_item[(said.of_case == said.cases.index(analysis.real_labels[case])) & (said.scores > 0)]
    themes, words = dict(book.category_list), defaultdict[str, dict[str, None]](dict)
    for text in said.items.select(own):
        for category in book.categories_of(text) or ():
            words[themes[category] or category if book.level == "themes" else category][f"“{text}”"] = None
    return {name: ", ".join(texts) for name, texts in words.items()}


def _items(pair: Pair, words: Sequence[dict[str, str]]) -> Element:
    def named(item: str) -> Content:
        quotes = zip((pair.first, pair.second), (own.get(item) for own in words), strict=True)
        return [item, (tag("p", f"{who}: {text}", class_="hint") for who, text in quotes if text)]

    rows: Rows = (
        [named(item.item), *(int(s) if s.is_integer() else s for s in item[1:3]), item.contribution]
        for item in (*pair.shared, *pair.first_only, *pair.second_only)
    )
    return grid("The pair's scores", [pair.column_noun.capitalize(), "First", "Second", "Agreement"], rows, "tall")


def _sums(pair: Pair) -> Element:
    j, f, m, n = pair.j, pair.f, pair.m, pair.n
    score = f"{pair.score * (j + f + m):.3f} / ({j} + {f} + {m})" if j + f + m else "no scores"
    rows: Rows = [
        ["Score", pair.score, f"Mean agreement: {score}"],
        [
            "Frequency",
            pair.frequency,
            f"Shared {pair.column_noun}s and equal lengths: (√({j}/{n}) + 1 − |√({f}/{n}) − √({m}/{n})|) / 2",
        ],
        ["Overall", pair.overall, f"Their mean: ({pair.score:.3f} + {pair.frequency:.3f}) / 2"],
    ]
    return grid("How MF adds up", ["Part", "Similarity", "Working"], rows)


def explanation(page: Page) -> Content:
    analysis = page.analysis
    proximity, (first, second) = analysis.proximity, _pair(page)
    names = proximity.labels[first], proximity.labels[second]
    value = tag("p", f"{proximity.name}: ", tag("b", shown(float(proximity.values[first, second]))), class_="verdict")
    if not analysis.has_items or analysis.table.scores.min() < 0:
        return [value, note("Only a table of scores from 0 up can be explained score by score.")]
    pair = analysis.mf.explain(*names)
    counts = {"Shared (j)": pair.j, "First only (f)": pair.f, "Second only (m)": pair.m, "N": pair.n}
    return [
        value,
        None if analysis.uses_mf else note("The working below is that of MF, for comparison."),
        tag(
            "dl", (tag("div", tag("dt", name), tag("dd", str(count))) for name, count in counts.items()), class_="facts"
        ),
        _sums(pair),
        (tag("p", remark) for remark in pair.remarks),
        _items(pair, [_own_words(page, case) for case in (first, second)]),
        note("Agreement is 1 less the difference of the two scores over the top of the scale. Not raised counts as 0."),
    ]


def nearest(page: Page) -> Content:
    proximity = page.analysis.proximity
    labels = proximity.labels

    def neighbours(side: str, case: int) -> Element:
        title = f"Nearest to {labels[case]}"

        def table(others: Sequence[int]) -> Element:
            rows: Rows = (
                [button(labels[other], look(pair=[case, other]), class_="link"), proximity.values[case, other]]
                for other in others
            )
            return grid(title, [title, proximity.kind.capitalize()], rows)

        near = proximity.nearest(case, NEAREST, ties=True).tolist()
        tie = note(f"There is a tie for place {NEAREST}, so {len(near):,} are given.") if len(near) > NEAREST else None
        return tag("div", page.paged(f"near_{side}", near, table, labels.__getitem__), tie)

    return [
        tag("div", map(neighbours, ("first", "second"), _pair(page)), class_="side-by-side"),
        downloads({"nearest.csv": f"For every {labels.noun} (CSV)"}),
    ]


VIEW = View(
    "Pairs",
    outline,
    {"pair": explanation, "nearest": nearest},
)
