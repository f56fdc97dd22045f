"""How large a tree and its names are drawn, so that they fit a page or a screen."""

from collections.abc import Sequence
from math import pi

from mfpy.core.labels import Labels
from mfpy.draw import layouts
from mfpy.draw.branches import GAP, Drawing
from mfpy.draw.figure import LINE, MARGIN, PAGE_WIDTH, widest
from mfpy.draw.groups import Groups
from mfpy.draw.layouts import Layout, Shape
from mfpy.draw.names import line_height, wrap_all
from mfpy.draw.strips import BAND
from mfpy.draw.zooming import room_on_zoom

NAME_WIDTH = 340
PAGE_ROOM = PAGE_WIDTH - 2 * MARGIN - LINE - 1
ROWS_HEIGHT = 740
"""What rows may take of a page's height, beside a key."""
SCREEN_WIDTH, SCREEN_HEIGHT = 570, 476
ROUND_SIZES = ((230, NAME_WIDTH), (160, 190), (140, 140), (120, 100))
"""The radius of a round tree and the width of its names, in the order in which they are tried."""
MOST_TRIED = 200


def unnamed(labels: Labels) -> str:
    return f"The names of the {labels.noun}s are left out, to fit the page."


def _wrap_rows(names: Sequence[str], height: float, width: float) -> list[list[str]]:
    """As many lines for each name, up to three, as rows in this height have room for."""
    return wrap_all(names, width, min(3, max(1, int((height / max(1, len(names)) - 4) // line_height(names)))))


def fit_rows(shape: Shape, names: Sequence[str], taken: float) -> tuple[list[list[str]], Layout]:
    """Each name's lines and a rectangular layout, as wide as a page less what is `taken`."""
    labels = _wrap_rows(names, ROWS_HEIGHT, NAME_WIDTH)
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
        return Drawing(shape, layouts.align(placed) if strips else placed, labels, MARGIN, strips=strips)
    arcs = layout == "circular"
    if not names:
        placed = (
            layouts.circular(shape, GAP, 0, 300 - depth) if arcs else _spread(shape, 640 - 2 * depth, 600 - 2 * depth)
        )
        return Drawing(shape, placed, (), MARGIN, arcs, strips)

    def attempt(radius: float, width: float) -> Drawing:
        placed = (layouts.circular if arcs else layouts.unrooted)(shape, GAP, line_height(names) + 1, radius)
        return Drawing(shape, placed, wrap_all(names, width, 1), MARGIN, arcs, strips)

    tried = (attempt(*sizes) for sizes in ROUND_SIZES if len(names) <= MOST_TRIED)
    return next((one for one in tried if one.right + MARGIN <= PAGE_WIDTH), None) or attempt(*ROUND_SIZES[0])


def fit_screen(shape: Shape, layout: str, names: Sequence[str], strips: Sequence[Groups]) -> Drawing:
    """Whole on a screen. Strips never move the branches, so that `tree_path` need not know of them."""
    leaves, top = len(names), 4
    if layout == "rectangular":
        height, top = SCREEN_HEIGHT - 2 * LINE, MARGIN + 4
        labels, pitch = _wrap_rows(names, height, NAME_WIDTH), min(70, height / leaves)
        room = room_on_zoom((line for lines in labels for line in lines), pitch)
        placed = layouts.rectangular(shape, GAP, pitch, SCREEN_WIDTH - room)
        return Drawing(shape, layouts.align(placed) if strips else placed, labels, top, strips=strips, room=room)
    labels = wrap_all(names, 130 if leaves <= 100 else NAME_WIDTH, 1)
    radius, shown = SCREEN_HEIGHT / 2, [lines[0] for lines in labels]
    room = min(110, room_on_zoom(shown, 2 * pi * radius / leaves))
    if layout == "circular":
        room = min(room, room_on_zoom(shown, 2 * pi * (radius - room) / leaves))
        return Drawing(shape, layouts.circular(shape, GAP, 0, radius - GAP - room), labels, top, True, strips, room)
    room = min(room, 50)
    placed = _spread(shape, SCREEN_WIDTH - 2 * room, SCREEN_HEIGHT - 2 * (room + GAP) - LINE)
    return Drawing(shape, placed, labels, top, strips=strips, room=room)


def _spread(shape: Shape, width: float, height: float) -> Layout:
    """An unrooted tree as large as a box allows, with no room made for labels."""
    xs, ys = zip(*layouts.unrooted(shape, GAP, 0, 1).nodes, strict=True)
    return layouts.unrooted(shape, GAP, 0, min(width / max(1, max(xs) - min(xs)), height / max(1, max(ys) - min(ys))))
