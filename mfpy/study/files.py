"""Every file that an analysis can give, by name. The page and the command both offer these."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from mfpy import export
from mfpy.core.errors import InputError, check_choice
from mfpy.core.markup import XML_DECLARATION
from mfpy.draw import Figure
from mfpy.draw.png import with_resolution
from mfpy.export.sheet import Cell, Chunks, Sheet
from mfpy.study import report, sheets, wording
from mfpy.study.analysis import Analysis
from mfpy.study.figures import FIGURES, figure
from mfpy.version import SOFTWARE

Writer = Callable[[], Iterable[bytes]]

PRIVATE = ("key.csv", "recoding.csv")
"""These hold real names, so they are never in the zip."""


@dataclass(frozen=True)
class Files:
    """`pictures` holds figures that a browser has drawn as PNG. `pair` lights up a path in the tree."""

    analysis: Analysis
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    pair: tuple[int, int] | None = None

    def write(self, name: str) -> Chunks:
        """A file's content. A format that is past its limit is refused before any piece is given."""
        writers = self._writers()
        check_choice("The file", name, list(writers))
        self.analysis.progress(f"Writing {name}", 0)
        chunks = iter(writers[name]())
        return chain([next(chunks)], chunks)

    def names(self) -> list[str]:
        return list(self._writers())

    def figure(self, name: str) -> Figure:
        return figure(self.analysis, name, pair=self.pair) if name == "tree" else figure(self.analysis, name)

    def figures_in(self, name: str) -> list[str]:
        """The figures that a file wants as `pictures`."""
        if name in ("report.docx", "all.zip"):
            return report.report_figures(self.analysis)
        return [name.removesuffix(".png")] if name.endswith(".png") else []

    def _writers(self) -> dict[str, Writer]:
        analysis = self.analysis
        writers: dict[str, Writer] = {}
        for name in analysis.matrix_names:
            writers |= {f"{name}.{form}": partial(self._matrix, name, form) for form in ("csv", "xml", "docx")}
        for name, sheet in (sheets.result_sheets(analysis) | {"key": sheets.key, "recoding": sheets.recoding}).items():
            writers[f"{name}.csv"] = partial(self._csv, sheet)
        writers |= {f"{name}.svg": partial(self._svg, name) for name in FIGURES}
        writers |= {f"{name}.png": partial(self._png, name) for name in self.pictures}
        return writers | {
            "tree.nwk": lambda: [f"{analysis.tree.newick()}\n".encode()],
            "clusters.sps": self._spss,
            "settings.json": lambda: [f"{analysis.shareable_settings().to_json()}\n".encode()],
            "report.docx": lambda: [report.write_report(analysis, self.pictures)],
            "tables.xlsx": lambda: [report.write_workbook(analysis)],
            "all.zip": lambda: export.write_zip(self._everything()),
        }

    def _matrix(self, name: str, form: str) -> Iterable[bytes]:
        analysis = self.analysis
        matrix = analysis.matrix(name)
        notes = [f"{wording.basis(analysis).replace(analysis.proximity.name, matrix.name)}. {SOFTWARE}."]
        notes += map(str, analysis.notices)
        if form == "xml":
            return export.write_xml(matrix, notes)
        if form == "docx":
            return [export.write_matrix_docx(matrix, notes)]
        sheet = export.matrix_sheet(matrix)

        def rows() -> Iterator[Sequence[Cell]]:
            for done, row in enumerate(sheet.rows):
                analysis.progress(f"Writing {name}.csv", done / len(matrix))
                yield row

        return export.write_csv(replace(sheet, rows=rows()), analysis.settings.semicolons)

    def _csv(self, sheet: Callable[[Analysis], Sheet]) -> Chunks:
        return export.write_csv(sheet(self.analysis), self.analysis.settings.semicolons)

    def _svg(self, name: str) -> Iterable[bytes]:
        return [(XML_DECLARATION + self.figure(name).svg).encode()]

    def _png(self, name: str) -> Iterable[bytes]:
        return [with_resolution(self.pictures[name], 300)]

    def _spss(self) -> Chunks:
        analysis = self.analysis
        notes = SOFTWARE, wording.basis(analysis)
        return export.write_spss(analysis.proximity, analysis.settings.linkage, analysis.k, notes)

    def _everything(self) -> Iterator[tuple[str, Iterable[bytes]]]:
        left_out = []
        for name in self.names():
            if name not in (*PRIVATE, "all.zip"):
                try:
                    yield name, self.write(name)
                except InputError as error:
                    left_out.append(f"{name} is not included. {str(error).splitlines()[0]}")
        lines = [wording.methods(self.analysis), *map(str, self.analysis.notices), *left_out]
        yield "README.txt", ["\r\n\r\n".join(lines).encode("utf-8-sig")]
