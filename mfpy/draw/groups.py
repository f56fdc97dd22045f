"""Groups of cases, told apart by colour and by shape, so that they also read in greyscale."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from mfpy.draw.figure import LINE, Point, text, text_width
from mfpy.labels import natural_key
from mfpy.markup import tag

# Okabe and Ito's colours for colour-blind readers, without yellow and black.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a9199")
SHAPES = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0z",
    "m-3.6 -3.6h7.2v7.2h-7.2z",
    "m0 -4.6l4.6 8.2h-9.2z",
    "m0 -5l4.6 5l-4.6 5l-4.6 -5z",
    "m0 4.6l4.6 -8.2h-9.2z",
    "m-1.5 -4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
)
MOST_LEVELS = 20


@dataclass(frozen=True)
class Groups:
    """One value for each case, such as its cluster or its sex, under a title for the legend."""

    title: str
    values: Sequence[str]

    def members(self) -> dict[str, list[int]]:
        """The cases at each level. Past the legend's room, the rarest levels are pooled."""
        common = (level for level, _ in Counter(self.values).most_common(MOST_LEVELS))
        members: dict[str, list[int]] = {level: [] for level in sorted(common, key=natural_key)}
        for case, value in enumerate(self.values):
            members.setdefault(value if value in members else "(other)", []).append(case)
        return members


def colour(level: int) -> str:
    """The colour of the level at this position."""
    return COLOURS[level % len(COLOURS)]


def markers(points: Iterable[Point], level: int = 0) -> Element:
    """The level's symbol at each point."""
    shape = SHAPES[level % len(SHAPES)]
    return tag("path", d="".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in points), fill=colour(level))


def group_markers(points: Sequence[Point], groups: Groups | None) -> Element | None:
    """Each case's symbol at its point."""
    if groups is None:
        return None
    levels = enumerate(groups.members().values())
    return tag("g", (markers((points[case] for case in cases), level) for level, cases in levels), class_="markers")


def legend(title: str, levels: Iterable[str], left: float, top: float, width: float) -> tuple[Element, float, float]:
    """A key that wraps at `width`, with its right and bottom edges."""
    parts = [text(title, left, top + LINE / 2, font_weight="bold")]
    x = right = left + 1.1 * text_width(title) + 10
    y = top + LINE / 2
    for level, name in enumerate(levels):
        name = name or "(blank)"
        needed = 16 + text_width(name) + 12
        if x + needed > left + width:
            x, y = left, y + LINE
        parts += [markers([(x + 5, y)], level), text(name, x + 16, y)]
        x += needed
        right = max(right, x)
    return tag("g", parts, class_="legend"), right, y + LINE / 2


def group_legend(groups: Groups | None, left: float, top: float, width: float) -> tuple[Element | None, float, float]:
    """The key to the groups, if there are any, with its right and bottom edges."""
    return legend(groups.title, groups.members(), left, top, width) if groups else (None, left, top)
