"""The whole study as one Word report, and as one workbook."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby

from mfpy.export import Document, Sheet, matrix_sheet, write_xlsx
from mfpy.export.docx import KEPT_ROWS
from mfpy.export.sheet import check_limit, shown_under
from mfpy.export.xlsx import XLSX_LIMIT
from mfpy.study.sections import FOUNDATIONS, SECTIONS, Contents, cited_in, describe
from mfpy.study.sections.answers import joined
from mfpy.study.sections.clusters import OnClusters
from mfpy.study.sections.coding import Coding
from mfpy.study.sections.data import Data
from mfpy.study.sections.maps import Maps
from mfpy.study.sections.section import Block, Picture, Section
from mfpy.study.sections.tree import Tree

OPENING = (Data, Coding)
"""These come before the method, and tell their own."""
TITLES = [kind.title for kind in SECTIONS if kind not in OPENING]
"""The analyses that a report can leave out."""


class Report:
    """A results section: the sample, the coding, the method, and then each analysis that is ticked."""

    def __init__(self, contents: Contents) -> None:
        self._contents, without = contents, contents.analysis.settings.sharing.report_without
        self.analyses = [section for section in contents.sections if not isinstance(section, OPENING)]
        self.ticked = [section for section in self.analyses if section.title not in without]
        self._described = [s for s in contents.sections if isinstance(s, FOUNDATIONS) or s in self.ticked]
        drawing = contents.analysis.settings.drawing
        if (drawing.colour_clusters or drawing.strip_clusters) and any(isinstance(s, Tree | Maps) for s in self.ticked):
            self._described.append(OnClusters(contents.analysis))  # their figures then show the clusters

    def methods(self) -> str:
        """The methods of all that is in the report, as one paragraph."""
        return " ".join(describe(self._described))

    def references(self) -> list[str]:
        """The works that the methods cite."""
        return cited_in(self.methods(), self._described)

    @cached_property
    def figures(self) -> list[str]:
        """The names of its figures."""
        return [block.name for _, blocks in self._parts() for block in blocks if isinstance(block, Picture)]

    def _parts(self) -> Iterator[tuple[str, list[Block]]]:
        """Each heading, with what stands under it."""
        opening: list[Section] = [section for section in self._described if isinstance(section, OPENING)]
        for section in opening:
            yield section.title, [" ".join(section.methods()), *filter(None, section.report())]
        yield "Method", list(describe(section for section in self._described if section not in opening))
        for section in self.ticked:
            if blocks := list(filter(None, section.report())):
                yield section.title, blocks

    def write(self, picture: Callable[[str], bytes] | None) -> bytes:
        """The .docx file. `picture` gives a figure as PNG, by its name. Without it, figures are SVG."""
        document, texts, numbers = Document(), [], Counter[str]()
        document.paragraph("Similarity analysis", "Title")
        for title, blocks in self._parts():
            document.paragraph(title, "Heading1")
            texts += [self._add(document, block, picture) for block in _with_pointers(blocks, numbers)]
        document.paragraph("References", "Heading1")
        for reference in cited_in(" ".join(texts), self._described):
            document.paragraph(reference, "Reference")
        if notices := self._contents.analysis.notices:
            document.paragraph("Appendix: how the data was read", "Heading1")
            for notice in notices:
                document.paragraph(str(notice))
        return document.save()

    def _add(self, document: Document, block: Block, picture: Callable[[str], bytes] | None) -> str:
        """Add a block, and give its prose."""
        if isinstance(block, Picture):
            document.figure(self._contents.figure(block.name), block.caption, picture(block.name) if picture else None)
            return block.caption
        if isinstance(block, Sheet):
            document.table(_for_print(block))
            return block.note
        document.paragraph(block)
        return block


def _with_pointers(blocks: Iterable[Block], numbers: Counter[str]) -> list[Block]:
    """The blocks, with each run of figures and tables named at the end of the paragraph before it. `numbers` counts
    the figures and the tables so far."""
    result: list[Block] = []
    for is_prose, blocks_alike in groupby(blocks, lambda block: isinstance(block, str)):
        run, names = list(blocks_alike), []
        if not is_prose:
            for kind in ("Figure" if isinstance(block, Picture) else "Table" for block in run):
                numbers[kind] += 1
                names.append(f"{kind}\N{NO-BREAK SPACE}{numbers[kind]}")
            result[-1:] = [" ".join([*map(str, result[-1:]), f"See {joined(names)}."])]
        result += run
    return result


def _for_print(sheet: Sheet) -> Sheet:
    """No more rows than a page holds, as people read them."""
    sheet = sheet.first(KEPT_ROWS)
    return replace(sheet, rows=[list(map(shown_under, sheet.header, row)) for row in sheet.rows])


def write_workbook(contents: Contents) -> bytes:
    """The .xlsx file, with every table of results."""
    analysis = contents.analysis
    check_limit(analysis.proximity.labels, XLSX_LIMIT, "The Excel workbook")

    def all_sheets() -> Iterator[Sheet]:
        yield Sheet("Method", ["Method"], [[paragraph] for paragraph in contents.about()])
        for name, make in contents.tables().items():
            yield replace(make(), title=name.replace("-", " ").capitalize())
        for name in analysis.matrix_names:
            progress = partial(analysis.cache.progress, "Writing the workbook")
            yield matrix_sheet(analysis.matrix(name), name.capitalize(), progress)

    return write_xlsx(all_sheets())
