"""A study's results in a notebook: its tables by name, and the results that show as figures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mfpy import draw
from mfpy.clustering import Clustering
from mfpy.core.display import DRAWN_BY, Column, Shown
from mfpy.core.errors import listing
from mfpy.export.sheet import Cell
from mfpy.scaling import Map
from mfpy.study.analysis import Analysis
from mfpy.study.sections import Contents
from mfpy.trees import Tree

DRAWN_BY.update({Tree: draw.tree, Clustering: draw.dendrogram, Map: draw.scaling_map})


@dataclass(frozen=True, repr=False)
class ResultTable(Shown):
    """One table of a study. Its `note` says how to read it."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    note: str

    def __repr__(self) -> str:
        return f"ResultTable({self.title}, {len(self.rows):,} × {len(self.header):,})"

    def _columns(self) -> Iterator[Column]:
        return ((name, [row[at] for row in self.rows]) for at, name in enumerate(self.header))


class Tables(Mapping[str, ResultTable]):
    """Every table of a study, by the name of its CSV file. Each is computed when it is asked for.

    They hold all that the page shows, including attributes that are not exported. For what may be shared, give
    `analysis.shared`, or use `Files`.

    Parameters
    ----------
    analysis : Analysis

    Examples
    --------
    >>> tables = mfpy.Tables(mfpy.Analysis(table))
    >>> tables["items"].header[:3]
    ('Item', 'Raised by', 'Share of cases')
    >>> frame = tables["summary"].to_frame()
    """

    def __init__(self, analysis: Analysis) -> None:
        self._makers = Contents(analysis).tables()

    def __getitem__(self, name: str) -> ResultTable:
        if name not in self:
            raise KeyError(f"This study has no table {name!r}. It has: {listing(list(self), len(self))}.")
        sheet = self._makers[name]()
        return ResultTable(sheet.title, tuple(sheet.header), tuple(map(tuple, sheet.rows)), sheet.note)

    def __contains__(self, name: object) -> bool:
        return name in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)

    def __repr__(self) -> str:
        return f"Tables({', '.join(self)})"
