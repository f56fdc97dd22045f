"""A matrix of any size. Only a window of its cells is in the document, and the page asks for others as it scrolls."""

import json
from math import ceil
from xml.etree.ElementTree import Element

from mfpy.core.markup import tag
from mfpy.core.proximity import Proximity
from mfpy.draw.figure import widest
from mfpy.export.sheet import shown

WINDOW_ROWS, WINDOW_COLUMNS = 28, 30
SHADES = 6
BOLD = 1.25
"""The page's bold headings against the text of figures, in width."""


def matrix_window(proximity: Proximity, row: int = 0, column: int = 0) -> Element:
    """The cells from this row and column on, enough to fill the frame."""
    n, labels, summary = len(proximity), proximity.labels, proximity.summary()
    rows, columns = range(row, min(n, row + WINDOW_ROWS)), range(column, min(n, column + WINDOW_COLUMNS))

    def heading(case: int, scope: str) -> Element:
        return tag("th", tag("div", labels[case]), scope=scope, data_case=case, title=labels[case])

    def shade(value: float) -> str:
        """The more alike, the darker."""
        share = (value - summary.minimum) / ((summary.maximum - summary.minimum) or 1)
        return f"shade{round((SHADES - 1) * (share if proximity.kind == 'similarity' else 1 - share))}"

    def cells(i: int) -> list[Element]:
        values = proximity.values[i, columns.start : columns.stop].tolist()
        return [
            tag("td", shown(value), class_="self")
            if i == j
            else tag("td", shown(value), data_look=f'{{"pair":[{i},{j}]}}', class_=shade(value))
            for j, value in zip(columns, values, strict=True)
        ]

    return tag(
        "table",
        tag("thead", tag("tr", tag("td"), (heading(j, "col") for j in columns), aria_rowindex=1)),
        tag("tbody", (tag("tr", heading(i, "row"), cells(i), aria_rowindex=i + 2) for i in rows)),
        aria_rowcount=n + 1,
    )


def matrix_frame(proximity: Proximity) -> Element:
    """The scrolling frame with its first window. Every cell has one size, so a place follows from a position."""
    summary, diagonal = proximity.summary(), proximity.values.diagonal()
    numbers = summary.minimum, summary.maximum, float(diagonal.min()), float(diagonal.max())
    label = BOLD * widest(proximity.labels)
    cell = max(BOLD * widest(map(shown, numbers)), min(label, 125))
    lines = 1 if label <= cell else min(5, ceil(1.15 * label / cell))
    sizes = json.dumps({"cases": len(proximity), "cell": ceil(cell), "label": ceil(label), "lines": lines})
    sheet = tag("div", matrix_window(proximity))
    return tag("div", sheet, class_="matrix", tabindex=0, role="group", aria_label="The matrix", data_sizes=sizes)
