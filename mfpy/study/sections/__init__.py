"""The topics of a study. The page, the zip, the workbook and the report all go through this one list."""

from collections.abc import Callable, Iterable

from mfpy.core.text import folded
from mfpy.draw import Figure
from mfpy.export.sheet import Sheet
from mfpy.study.analysis import Analysis
from mfpy.study.citation import is_cited
from mfpy.study.sections.clusters import Clusters
from mfpy.study.sections.coding import Coding
from mfpy.study.sections.data import Data
from mfpy.study.sections.families import Families
from mfpy.study.sections.groups import Groups
from mfpy.study.sections.items import Items
from mfpy.study.sections.maps import Maps
from mfpy.study.sections.match import Match
from mfpy.study.sections.matrix import Matrix
from mfpy.study.sections.measures import Measures
from mfpy.study.sections.outside import Outside
from mfpy.study.sections.overview import Overview
from mfpy.study.sections.profiles import Profiles
from mfpy.study.sections.section import Picture, Section, basis
from mfpy.study.sections.tree import Tree
from mfpy.version import SOFTWARE

SECTIONS: tuple[type[Section], ...] = (
    Data,
    Overview,
    Coding,
    Items,
    Matrix,
    Tree,
    Clusters,
    Profiles,
    Outside,
    Maps,
    Measures,
    Groups,
    Families,
    Match,
)
FOUNDATIONS = (Data, Coding, Matrix)
"""Every result rests on these, so their methods are always told."""


class Contents:
    """What the sections that apply to an analysis give, taken together."""

    def __init__(self, analysis: Analysis, pair: tuple[int, int] | None = None) -> None:
        self.analysis = analysis
        self.sections = [section for kind in SECTIONS if (section := kind(analysis, pair)).applies]
        self._figures: dict[str, Figure] = {}

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {name: make for section in self.sections for name, make in section.tables().items()}

    def pictures(self) -> dict[str, Picture]:
        return {picture.name: picture for section in self.sections for picture in section.pictures()}

    def figure(self, name: str) -> Figure:
        """One of `pictures`, with a line on the matrix if it was computed from that."""
        if name not in self._figures:
            picture = self.pictures()[name]
            self._figures[name] = picture.draw().captioned(*[basis(self.analysis)] * picture.uses_matrix)
        return self._figures[name]

    def methods(self) -> str:
        """A paragraph for a paper's methods section, on every analysis that applies."""
        return " ".join(describe(self.sections))

    def references(self) -> list[str]:
        return cited_in(self.methods(), self.sections)

    def about(self) -> list[str]:
        """The paragraphs that go with the tables: the methods, the notices and the references."""
        return [*describe(self.sections), *map(str, self.analysis.notices), *self.references()]


def describe(sections: Iterable[Section]) -> list[str]:
    """A paragraph on each section's methods: first the data, its coding and the measure, then what was built on those,
    and last the software. A sentence that two sections share is told once."""
    told: dict[str, None] = {}
    paragraphs = []
    for section in sorted(sections, key=lambda section: not isinstance(section, FOUNDATIONS)):
        new = dict.fromkeys(sentence for sentence in section.methods() if sentence not in told)
        paragraphs += [" ".join(new)] if new else []
        told |= new
    return [*paragraphs, f"All analyses were done with the {SOFTWARE}, which follows Sales et al. (2015)."]


def cited_in(text: str, sections: Iterable[Section]) -> list[str]:
    """Those of the sections' references that the text cites, in order."""
    references = {reference for section in sections for reference in section.references()}
    return sorted((reference for reference in references if is_cited(reference, text)), key=folded)
