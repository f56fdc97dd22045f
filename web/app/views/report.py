"""The whole study to take away, and what may be in it."""

from mfpy.core.markup import Content, tag
from mfpy.core.mentions import Mentions
from mfpy.study.analysis import Analysis
from mfpy.study.report import Report
from mfpy.study.sections import Contents
from web.app.editing import Changes, edits
from web.app.page import Page, View
from web.app.views.answers import PUT
from web.app.widgets import Rows, button, checkbox, controls, downloads, edit, fold, grid, note, panel, section

FILES = {
    "report.docx": ("Word report", "The sample, the coding, the method and the ticked analyses, with references."),
    "tables.xlsx": ("Excel workbook", "Every table and matrix."),
    "clusters.sps": ("SPSS syntax", "Loads the matrix into SPSS and clusters it."),
    "settings.json": ("Settings", "Your choices, with no scores. Load it with the same file to repeat the analysis."),
    "all.zip": ("Download all", "All of these, and every table and figure, in one zip."),
}


@edits
def report_on(analysis: Analysis, title: str, ticked: bool) -> Changes:
    others = [other for other in analysis.settings.sharing.report_without if other != title]
    return {"report_without": others if ticked else [*others, title]}


def _report(page: Page) -> Report:
    """As the file will be, so with only the attributes that are ticked."""
    return Report(Contents(page.analysis.shared))


def _analyses(page: Page) -> Content:
    report = _report(page)
    ticks = (checkbox(part.title, part in report.ticked, edit("report_on", part.title)) for part in report.analyses)
    asked = (
        "A comparison of groups, the arms and roles of families, and one family alone come in only when you ask. "
        f"Press “{PUT}” under each, in Groups or in Families and change."
    )
    return [
        tag("div", ticks, class_="ticks", role="group", aria_label="Analyses in the report"),
        note(asked) if page.analysis.has_cases and page.analysis.attributes else None,
    ]


def methods(page: Page) -> Content:
    report = _report(page)
    return [tag("blockquote", report.methods()), fold("references", "References", map(note, report.references()))]


def outline(page: Page) -> Content:
    analysis, settings = page.analysis, page.settings
    ticks = [checkbox("Replace the names of cases with codes", settings.code_cases, edit("choose", "code_cases"))]
    if analysis.has_table:
        ticks.append(checkbox("Replace the names of items too", settings.code_items, edit("choose", "code_items")))
    if settings.sharing.code_order == "file":
        warning = (
            "Number the codes in the order of the file, as your saved settings did. A list of names can undo that."
        )
        ticks.append(checkbox(warning, True, edit("shuffle_codes")))
    if analysis.has_items and analysis.codebook.coded:
        is_list = isinstance(said := analysis.said, Mentions) and not said.complete
        words = "Allow people's own statements in downloads" + ". Without this, uncoded ones are numbered" * is_list
        ticks.append(checkbox(words, settings.sharing.export_statements, edit("choose", "export_statements")))
    key = downloads({"key.csv": "The key to the codes (CSV)"}, tag("span", "Keep it apart. It is never in the zip."))
    labels = {name: f"{name} (as codes)" if name in analysis.codes.values else name for name in analysis.attributes}
    attributes = tag("div", (page.export_tick(name, label) for name, label in labels.items()), class_="ticks")
    rows: Rows = (
        [button(label, {"data_download": name}, class_="primary" if name == "report.docx" else None), text]
        for name, (label, text) in FILES.items()
    )
    return [
        section(
            "Replace names",
            "Codes then stand for the names in every figure, table and download.",
            controls(ticks),
            key if settings.sharing.coded or analysis.shared.masks else None,
            [note("Attributes may identify people, so downloads hold only those that you tick."), attributes]
            if analysis.attributes
            else None,
        ),
        section("Analyses in the report", "The method and the references follow your ticks.", _analyses(page)),
        section(
            "Downloads",
            "Each file follows the choices that you made in the other views. None holds more than you allow above.",
            grid("Files", ["Download", "What it holds"], rows),
        ),
        section("Methods paragraph", "For your paper. It is in the report too.", panel("methods")),
    ]


VIEW = View("Report", outline, {"methods": methods})
