"""The matrix itself: its measure, its statistics, each case's nearest, and its files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from mfpy import draw, export
from mfpy.core.progress import Progress
from mfpy.core.proximity import shared_ranks
from mfpy.core.summary import PERCENTILES, Summary
from mfpy.export.sheet import Cell, Sheet, shown
from mfpy.measures import MetricFrequency
from mfpy.study.cache import step
from mfpy.study.citation import REFERENCES
from mfpy.study.sections.section import Block, Picture, Section, Writer, basis, top_of_scale
from mfpy.version import SOFTWARE

NEAREST = 5
MOST_NEAREST = 50
"""Ties past this many are counted and not listed, or the table of every case's nearest could grow to a square."""


@step("Summarising the other parts of MF", kept=2)
def _summarise(progress: Progress, mf: MetricFrequency, part: str) -> Summary:
    return mf.matrix(part, progress).summary()


class Matrix(Section):
    title = "The matrix"

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {"summary": self.summary_with_settings, "nearest": self.nearest}

    def pictures(self) -> list[Picture]:
        return [
            Picture("histogram", "How many pairs have each value.", lambda: draw.histogram(self.analysis.proximity))
        ]

    def files(self) -> dict[str, Writer]:
        forms = {"csv": self._csv, "xml": self._xml, "docx": self._docx}
        names = self.analysis.matrix_names
        return {f"{name}.{form}": partial(write, name) for name in names for form, write in forms.items()}

    def summary(self, names: Sequence[str] | None = None) -> Sheet:
        """One row for each matrix."""
        analysis = self.analysis
        header = ["Matrix", "Pairs", "Mean", "SD", "Minimum", "Maximum", "Variance", "Mean absolute deviation"]
        header += ["Median", *(f"{percent}th percentile" for percent in PERCENTILES)]
        rows: list[list[Cell]] = []
        for name in names or analysis.matrix_names:
            in_use = name == analysis.matrix_name
            s = analysis.proximity.summary() if in_use else analysis.cache.run(_summarise, analysis.mf, name)
            spread = [s.variance, s.mean_absolute_deviation, s.median, *s.percentiles.values()]
            rows.append([name, s.pairs, s.mean, s.sd, s.minimum, s.maximum, *spread])
        return Sheet("Statistics", header, rows, "Over the distinct pairs.")

    def summary_with_settings(self) -> Sheet:
        """The statistics, beside the two numbers that they depend on."""
        sheet = self.summary()
        if not self.analysis.uses_mf:
            return sheet
        mf = self.analysis.mf
        top = "by item" if isinstance(mf.scale_max, tuple) else mf.scale_max
        rows = [[*row, mf.n, top, "given" if mf.scale_max_given else "inferred"] for row in sheet.rows]
        return replace(sheet, header=[*sheet.header, "N", "Top of the scale", "The top was"], rows=rows)

    def nearest(self) -> Sheet:
        proximity = self.analysis.proximity

        def rows() -> Iterator[list[Cell]]:
            for case, label in enumerate(proximity.labels):
                near = proximity.nearest(case, NEAREST, ties=True)
                values, unlisted = proximity.values[case, near[:MOST_NEAREST]], max(0, len(near) - MOST_NEAREST)
                ranks = shared_ranks(values)
                for rank, other, value in zip(ranks, near.tolist(), values.tolist(), strict=False):
                    yield [label, rank, proximity.labels[other], value, unlisted if rank == ranks[-1] else 0]

        name = proximity.name if self.analysis.has_table else proximity.kind.capitalize()
        header = [self.noun.capitalize(), "Rank", "Neighbour", name, "Ties not listed"]
        return Sheet(f"Nearest {self.noun}s", header, rows())

    def methods(self) -> Iterator[str]:
        analysis = self.analysis
        if analysis.uses_mf:
            yield from self._mf_methods()
        elif analysis.has_table:
            yield f"The measure was {basis(analysis)}."
        if analysis.proximity.kind == "similarity":
            top = "the largest similarity" if analysis.proximity.summary().maximum > 1 else "1"
            yield f"Dissimilarity was {top} less the similarity."

    def _mf_methods(self) -> Iterator[str]:
        mf, by_case = self.analysis.mf, self.noun == "case"
        longest = "the most items that any case raised" if by_case else "the most cases that raised any one item"
        yield (
            f"The measure was the {self.settings.measuring.part} metric-frequency (MF) similarity (Sales & Wakker, "
            f"2009; Sales et al., 2015), with N = {mf.n} ({'given' if mf.n_given else longest}) and the top of the "
            f"scale {'set' if isinstance(mf.scale_max, tuple) else 'at'} {top_of_scale(self.analysis)}."
        )
        if empty := mf.table.empty_cases:
            yield f"We kept {empty.counted} that {'raised no item' if by_case else 'nobody raised'}."

    def references(self) -> Iterable[str]:
        return REFERENCES

    def report(self) -> Iterator[Block]:
        s = self.analysis.proximity.summary()
        mean, sd, low, high = map(shown, (s.mean, s.sd, s.minimum, s.maximum))
        if s.pairs == 1:
            yield f"The one pair has a value of {mean}."
        else:
            yield f"Over the {s.pairs:,} pairs, the mean was {mean} (SD {sd}), and values ran from {low} to {high}."
        yield self.summary().transposed()
        yield self.picture("histogram")

    def _notes(self, name: str) -> list[str]:
        return [f"{basis(self.analysis, name)}. {SOFTWARE}.", *map(str, self.analysis.notices)]

    def _xml(self, name: str) -> Iterable[bytes]:
        matrix = self.analysis.matrix(name)
        return export.write_xml(matrix, self._notes(matrix.name))

    def _docx(self, name: str) -> Iterable[bytes]:
        matrix = self.analysis.matrix(name)
        return [export.write_matrix_docx(matrix, self._notes(matrix.name))]

    def _csv(self, name: str) -> Iterable[bytes]:
        progress = partial(self.analysis.cache.progress, f"Writing {name}.csv")
        sheet = export.matrix_sheet(self.analysis.matrix(name), progress=progress)
        return export.write_csv(sheet, self.settings.sharing.semicolons)
