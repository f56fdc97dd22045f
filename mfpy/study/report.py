"""The whole study as one Word report, and as one workbook."""

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import replace

from mfpy.export import Document, Sheet, matrix_sheet, write_xlsx
from mfpy.export.sheet import check_limit
from mfpy.export.xlsx import XLSX_LIMIT
from mfpy.study.sections import Contents
from mfpy.study.sections.section import Picture


def report_figures(contents: Contents) -> list[str]:
    return [block.name for section in contents.sections for block in section.report() if isinstance(block, Picture)]


def write_report(contents: Contents, pictures: Mapping[str, bytes]) -> bytes:
    """The .docx file. A figure is SVG, unless `pictures` holds a PNG under its name."""
    document = Document()
    document.paragraph("Similarity analysis", "Title")
    document.paragraph("Method", "Heading1")
    document.paragraph(contents.methods())
    for notice in contents.analysis.notices:
        document.paragraph(str(notice), "Note")
    for section in contents.sections:
        if blocks := list(section.report()):
            document.paragraph(section.title, "Heading1")
        for block in blocks:
            if isinstance(block, Picture):
                document.figure(contents.figure(block.name), block.caption, pictures.get(block.name))
            elif isinstance(block, Sheet):
                document.table(block)
            else:
                document.paragraph(block)
    document.paragraph("References", "Heading1")
    for reference in contents.references():
        document.paragraph(reference)
    return document.save()


def write_workbook(contents: Contents) -> bytes:
    """The .xlsx file, with every table of results."""
    analysis = contents.analysis
    check_limit(analysis.proximity.labels, XLSX_LIMIT, "The Excel workbook")

    def all_sheets() -> Iterator[Sheet]:
        paragraphs = contents.methods(), *map(str, analysis.notices)
        yield Sheet("Method", ["Method"], [[line] for text in paragraphs for line in (*textwrap.wrap(text, 70), None)])
        for name, make in contents.tables().items():
            yield replace(make(), title=name.replace("-", " ").capitalize())
        for done, name in enumerate(analysis.matrix_names):
            matrix = analysis.matrix(name)
            analysis.cache.progress("Writing the workbook", done / len(analysis.matrix_names))
            yield matrix_sheet(matrix, name.capitalize())

    return write_xlsx(all_sheets())
