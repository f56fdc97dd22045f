"""The additive tree and its fit."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from mfpy import draw, trees
from mfpy.clustering import Source
from mfpy.core.progress import Progress
from mfpy.export.sheet import Cell, Sheet
from mfpy.study.cache import step
from mfpy.study.citation import ADDTREE, NEIGHBOUR_JOINING
from mfpy.study.sections.section import Block, Picture, Section, Writer
from mfpy.trees.support import Support

ROWS_A_SCREEN = 40
"""Up to this many cases, the rectangular layout has room for their names on a laptop."""
RING_A_PAGE = 150
_METHODS = {
    "best": ("a search for the least squared error", ()),
    "addtree": ("ADDTREE (Sattath & Tversky, 1977)", (ADDTREE,)),
    "nj": ("neighbour joining (Saitou & Nei, 1987)", (NEIGHBOUR_JOINING,)),
}


@step("Resampling the items")
def _resample(progress: Progress, tree: trees.Tree, origin: Source) -> Support:
    return trees.branch_support(tree, origin.table, origin.compare, progress=progress)


class Tree(Section):
    title = "Additive tree"

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {"tree-errors": self.errors}

    def pictures(self) -> list[Picture]:
        analysis = self.analysis
        paths = f"The shorter the path between two {self.noun}s, the more alike they are."
        dots = f"Each dot is a pair of {self.noun}s. The closer to the line, the better the tree shows that pair."
        return [
            Picture("tree", paths, lambda: self._draw(pair=self.pair, zoomable=self.on_screen)),
            Picture("tree-overview", paths, self._overview),
            Picture("tree-fit", dots, lambda: draw.tree_fit(analysis.tree, analysis.proximity)),
        ]

    def files(self) -> dict[str, Writer]:
        return {"tree.nwk": lambda: [f"{self.analysis.tree.newick()}\n".encode()]}

    @property
    def layout(self) -> str:
        suited = "rectangular" if len(self.analysis.proximity) <= ROWS_A_SCREEN else "circular"
        return self.settings.drawing.tree_layout or suited

    @property
    def support(self) -> Support | None:
        origin = self.analysis.origin if self.settings.drawing.branch_support else None
        return self.analysis.cache.run(_resample, self.analysis.tree, origin) if origin else None

    def _draw(self, names: bool = True, pair: tuple[int, int] | None = None, zoomable: bool = False) -> draw.Figure:
        tree, colours, strips = self.analysis.tree, self.colours(), self.strips()
        return draw.tree(
            tree, self.layout, colours, names=names, pair=pair, support=self.support, strips=strips, zoomable=zoomable
        )

    def draft(self) -> draw.Figure:
        """The joined tree, for the page while the search goes on. It is not among the pictures, so no file has it."""
        return draw.tree(self.analysis.joined_tree, self.layout, self.colours(), strips=self.strips(), zoomable=True)

    def _overview(self) -> draw.Figure:
        """The tree on one page: with names only where they would be legible."""
        drawn = self._draw(names=len(self.analysis.proximity) <= RING_A_PAGE)
        return drawn if drawn.fits_page else self._draw(names=False)

    def errors(self) -> Sheet:
        tree, noun = self.analysis.tree, self.noun
        order = np.argsort(-tree.case_errors, kind="stable")
        rows: list[list[Cell]] = [[tree.labels[case], float(tree.case_errors[case])] for case in order]
        note = f"The root mean square of path length less dissimilarity, over the {noun}'s pairs."
        return Sheet(f"{noun.capitalize()}s that the tree fits worst", [noun.capitalize(), "Error"], rows, note)

    def finding(self) -> str:
        fit = self.analysis.tree.fit
        if fit.r_squared is None:
            return "All pairs are equally alike, so the tree shows no structure."
        share = min(fit.r_squared, 0.99) if fit.r_squared < 0.9995 else 1
        return (
            f"The tree's path lengths account for {share:.0%} of the variance in the dissimilarities "
            f"({draw.fit_text(fit)})."
        )

    def methods(self) -> Iterator[str]:
        method, _ = _METHODS[self.settings.fitting.tree_method]
        yield f"An additive tree was found by {method}, with least-squares branch lengths."
        if support := self.support:
            yield f"Its branches' support is from {support.resamples} samples of two thirds of the {self.column_noun}s."

    def references(self) -> Iterable[str]:
        return _METHODS[self.settings.fitting.tree_method][1]

    def report(self) -> Iterator[Block]:
        yield from (self.finding(), self.picture("tree-overview"), self.errors().first(5))
