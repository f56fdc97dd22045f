"""How large a tree and its names are drawn, so that they fit a page or a screen."""

from collections.abc import Sequence

from mfpy.draw import layouts
from mfpy.draw.branches import GAP, Drawing
from mfpy.draw.figure import LINE, MARGIN, PAGE_WIDTH, widest
from mfpy.draw.groups import Groups
from mfpy.draw.layouts import Layout, Shape
from mfpy.draw.names import count_lines, line_height, wrap_all
from mfpy.draw.strips import BAND

NAME_WIDTH = 340
PAGE_ROOM = PAGE_WIDTH - 2 * MARGIN - LINE - 1
ROWS_HEIGHT = 740
"""What rows may take of a page's height, beside a key."""
SCREEN_WIDTH, SCREEN_HEIGHT = 600, 480
ROUND_SIZES = ((230, NAME_WIDTH), (160, 190), (140, 140), (120, 100))
"""The radius of a round tree and the width of its names, in the order in which they are tried."""
MOST_TRIED = 200


def fit_rows(shape: Shape, names: Sequence[str], taken: float) -> tuple[list[list[str]], Layout]:
    """Each name's lines and a rectangular layout, as wide as a page less what is `taken`."""
    labels = wrap_all(names, NAME_WIDTH, count_lines(names, ROWS_HEIGHT))
    size = PAGE_ROOM - taken - GAP - max(map(widest, labels), default=0)
    lines, leaves = max(map(len, labels), default=0), len(shape.order)
    spare = min(4, max(0, ROWS_HEIGHT / leaves - lines * line_height(names)))
    line = lines * line_height(names) + spare if names else min(LINE, 560 / leaves)
    return labels, layouts.rectangular(shape, GAP, line, min(size, 300 + 20 * leaves))


def fit_page(shape: Shape, layout: str, names: Sequence[str], strips: Sequence[Groups]) -> Drawing:
    """No wider than a page, unless a round tree has more names than that has room for."""
    depth = BAND * len(strips) + 2
    if layout == "rectangular":
        labels, placed = fit_rows(shape, names, depth)
        return Drawing(shape, layouts.align(placed) if strips else placed, labels, strips)
    arcs = layout == "circular"
    if not names:
        placed = (
            layouts.circular(shape, GAP, 0, 300 - depth) if arcs else _spread(shape, 640 - 2 * depth, 600 - 2 * depth)
        )
        return Drawing(shape, placed, (), strips)

    def attempt(radius: float, width: float) -> Drawing:
        placed = (layouts.circular if arcs else layouts.unrooted)(shape, GAP, line_height(names) + 1, radius)
        return Drawing(shape, placed, wrap_all(names, width, 1), strips)

    tried = (attempt(*sizes) for sizes in ROUND_SIZES if len(names) <= MOST_TRIED)
    return next((one for one in tried if one.right + MARGIN <= PAGE_WIDTH), None) or attempt(*ROUND_SIZES[0])


def fit_screen(shape: Shape, layout: str, strips: Sequence[Groups] = ()) -> Drawing:
    """For the page to scale. Strips never move the branches, so that `tree_path` need not know of them."""
    if layout == "rectangular":
        placed = layouts.rectangular(shape, GAP, min(48, SCREEN_HEIGHT / len(shape.order)), SCREEN_WIDTH)
        return Drawing(shape, layouts.align(placed) if strips else placed, (), strips, zooms=True)
    if layout == "circular":
        return Drawing(shape, layouts.circular(shape, GAP, 0, SCREEN_HEIGHT / 2 - GAP), (), strips, zooms=True)
    return Drawing(shape, _spread(shape, SCREEN_WIDTH, SCREEN_HEIGHT), (), strips, zooms=True)


def _spread(shape: Shape, width: float, height: float) -> Layout:
    """An unrooted tree as large as a box allows, with no room made for labels."""
    xs, ys = zip(*layouts.unrooted(shape, GAP, 0, 1).nodes, strict=True)
    return layouts.unrooted(shape, GAP, 0, min(width / max(1, max(xs) - min(xs)), height / max(1, max(ys) - min(ys))))
