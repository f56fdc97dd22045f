"""The whole study as one Word report, and as one workbook."""

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from mfpy.draw.profiles import MOST_ITEMS
from mfpy.export import Document, Sheet, matrix_sheet, write_xlsx
from mfpy.export.sheet import check_limit
from mfpy.export.xlsx import XLSX_LIMIT
from mfpy.study import sheets, wording
from mfpy.study.analysis import Analysis
from mfpy.study.citation import REFERENCES
from mfpy.study.figures import figure

CAPTIONS = {
    "histogram": "How many pairs have each value.",
    "tree-overview": "The shorter the path between two cases, the more alike they are.",
    "tree-fit": "Each dot is a pair of cases. The closer to the line, the better the tree shows that pair.",
    "dendrogram-overview": "The further left two branches join, the less alike their cases are.",
    "profiles": "The share of each cluster that raised each item. Those that differ most come first.",
    "map": "The closer two cases are, the more alike. The axes have no meaning of their own.",
    "shepard": "Each dot is a pair of cases. The closer to the line, the better the map shows that pair.",
    "heat-map": "The darker a square, the more alike its two cases. Dark blocks on the diagonal are groups.",
}
"""The report's figures, and how to read each."""


def report_figures(analysis: Analysis) -> list[str]:
    return [name for name in CAPTIONS if name != "profiles" or analysis.has_items]


def _first(sheet: Sheet, count: int) -> Sheet:
    rows = list(islice(sheet.rows, count + 1))
    more = f" Only the first {count} rows are shown." if len(rows) > count else ""
    return replace(sheet, rows=rows[:count], note=(sheet.note + more).strip())


def write_report(analysis: Analysis, pictures: Mapping[str, bytes] | None = None) -> bytes:
    """The .docx file. A figure is SVG, unless `pictures` holds a PNG under its name."""
    document = Document()

    def add_figures(*names: str) -> None:
        for name in names:
            document.figure(figure(analysis, name), CAPTIONS[name], (pictures or {}).get(name))

    document.paragraph("Similarity analysis", "Title")
    document.paragraph("Method", "Heading1")
    document.paragraph(wording.methods(analysis))
    for notice in analysis.notices:
        document.paragraph(str(notice), "Note")

    document.paragraph("The matrix", "Heading1")
    document.table(sheets.summary(analysis).transposed())
    add_figures("histogram")

    document.paragraph("Additive tree", "Heading1")
    add_figures("tree-overview", "tree-fit")
    document.table(_first(sheets.tree_errors(analysis), 5))

    document.paragraph("Clusters", "Heading1")
    remarks = analysis.structure.statement, wording.cophenetic(analysis), *map(str, analysis.clustering.notices)
    document.paragraph(" ".join(remarks))
    add_figures("dendrogram-overview")
    if analysis.silhouettes:
        document.table(sheets.silhouette_widths(analysis))
    document.table(sheets.cluster_sizes(analysis))
    if analysis.has_items:
        add_figures("profiles")
        document.table(_first(sheets.profiles(analysis), MOST_ITEMS * analysis.k))
    for attribute in analysis.exported_attributes:
        document.table(_first(sheets.cluster_crosstab(analysis, attribute), 30))

    document.paragraph("Map and heat map", "Heading1")
    document.paragraph(wording.map_fit(analysis))
    add_figures("map", "shepard", "heat-map")

    document.paragraph("References", "Heading1")
    for reference in REFERENCES:
        document.paragraph(reference)
    return document.save()


def write_workbook(analysis: Analysis) -> bytes:
    """The .xlsx file, with every table of results."""
    check_limit(analysis.proximity.labels, XLSX_LIMIT, "The Excel workbook")

    def all_sheets() -> Iterator[Sheet]:
        paragraphs = wording.methods(analysis), *map(str, analysis.notices)
        yield Sheet("Method", ["Method"], [[line] for text in paragraphs for line in (*textwrap.wrap(text, 70), None)])
        for name, sheet in sheets.result_sheets(analysis).items():
            yield replace(sheet(analysis), title=name.replace("-", " ").capitalize())
        for done, name in enumerate(analysis.matrix_names):
            matrix = analysis.matrix(name)
            analysis.progress("Writing the workbook", done / len(analysis.matrix_names))
            yield matrix_sheet(matrix, name.capitalize())

    return write_xlsx(all_sheets())
