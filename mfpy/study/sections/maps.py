"""Two pictures of the whole matrix: the map and the heat map."""

from collections.abc import Callable, Iterator

from mfpy import draw
from mfpy.export.sheet import Sheet, shown
from mfpy.study.sections.section import Block, Picture, Section

_METHODS = {"classical": "classical", "metric": "metric", "nonmetric": "non-metric"}


class Maps(Section):
    title = "Map and heat map"

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {"coordinates": self.coordinates}

    def pictures(self) -> list[Picture]:
        analysis, noun = self.analysis, self.noun
        return [
            Picture(
                "map",
                f"The closer two {noun}s are, the more alike. Directions have no meaning of their own.",
                lambda: draw.scaling_map(analysis.map, self.colours(), zoomable=self.on_screen),
            ),
            Picture(
                "shepard",
                f"Each dot is a pair of {noun}s. The closer to the line, the better the map shows that pair.",
                lambda: draw.shepard(analysis.map, analysis.proximity),
            ),
            Picture(
                "heat-map",
                f"The darker a square, the more alike its two {noun}s. Dark blocks on the diagonal are groups.",
                self._heat_map,
            ),
        ]

    def _heat_map(self) -> draw.Figure:
        ordered = self.analysis.tree if self.settings.drawing.heat_order == "tree" else self.analysis.clustering
        strips = [*filter(None, [self.colours()]), *self.strips()]
        return draw.heat_map(self.analysis.proximity, ordered.order, strips=strips, zoomable=self.on_screen)

    def coordinates(self) -> Sheet:
        mapped = self.analysis.map
        header = [self.noun.capitalize(), *(f"Dimension {axis + 1}" for axis in range(mapped.coordinates.shape[1]))]
        rows = [[label, *point] for label, point in zip(mapped.labels, mapped.coordinates.tolist(), strict=True)]
        return Sheet("Map coordinates", header, rows)

    def fit(self) -> str:
        mapped = self.analysis.map
        if mapped.negative_share is None:
            guide = f"Stress is {shown(mapped.stress)}; below 0.1 is good, and above 0.2 the map is only a rough guide."
            return " ".join([guide, *map(str, mapped.notices)])
        estimate = " (estimated from a sample)" if mapped.negative_share_sampled else ""
        return (
            f"Negative eigenvalues, which no map can show, make up {mapped.negative_share:.1%}{estimate}. Stress is "
            f"{shown(mapped.stress)}. Classical MDS does not try to lower stress, and draws {self.noun}s closer "
            "together than they are."
        )

    def methods(self) -> Iterator[str]:
        yield f"The map is a two-dimensional {_METHODS[self.analysis.map_method]} MDS solution."

    def report(self) -> Iterator[Block]:
        yield self.fit()
        yield from (self.picture("map"), self.picture("heat-map"))
