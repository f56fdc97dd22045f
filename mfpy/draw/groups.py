"""Groups of cases, told apart by colour and by shape, so that they also read in greyscale."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from mfpy.core.errors import InputError, counted
from mfpy.core.labels import Labels, distinct
from mfpy.core.markup import tag
from mfpy.core.text import natural_key, tidy
from mfpy.draw.figure import LINE, Figure, Point, text, text_width

# Okabe and Ito's colours for colour-blind readers, without yellow and black.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a9199")
# Path data from a symbol's centre: r is its radius and d twice that.
SHAPES = (
    "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z",
    "m-{r} -{r}h{d}v{d}h-{d}z",
    "m0 -{r}l{r} {d}h-{d}z",
    "m0 -{r}l{r} {r}l-{r} {r}l-{r} -{r}z",
    "m0 {r}l{r} -{d}h-{d}z",
    "m-{r} -{r}h{d}l-{d} {d}h{d}z",
)
RADIUS = 4.0
MOST_LEVELS = 20

Names = Mapping[int, str] | Sequence[str] | None
"""What the user calls the clusters: by their numbers, or in order from 1. Any may be missing or empty."""


def cluster_names(numbers: Iterable[object], names: Names) -> tuple[str, ...]:
    """Each cluster's name, or its number if it has none. Clusters with one name are told apart."""
    pairs = names.items() if isinstance(names, Mapping) else enumerate(names or (), 1)
    given = {str(number): tidy(name) for number, name in pairs}
    return distinct(given.get(str(number)) or str(number) for number in numbers)


def check_one_each(what: str, count: int, labels: Labels) -> None:
    """Refuse anything but one value for each case."""
    if count != len(labels):
        raise InputError(f"The figure has {labels.counted} and was given {counted(count, what)}. Give one for each.")


@dataclass(frozen=True)
class Groups:
    """One value for each case, such as its cluster or its sex, under a title for the legend. The legend lists the
    `levels` first, in that order, and any other values in their natural order."""

    title: str
    values: Sequence[str]
    levels: Sequence[str] = ()

    @classmethod
    def of_clusters(cls, membership: Iterable[object], names: Names = None) -> "Groups":
        """Clusters by number, or by the names that some have been given. A name changes no cluster's colour."""
        numbers = [str(cluster) for cluster in membership]
        levels = sorted(set(numbers), key=natural_key)
        shown = dict(zip(levels, cluster_names(levels, names), strict=True))
        return cls("Cluster", [shown[number] for number in numbers], tuple(shown.values()))

    def check_fits(self, labels: Labels) -> None:
        """Refuse groups that were made for other cases."""
        check_one_each("group value", len(self.values), labels)

    def members(self) -> dict[str, list[int]]:
        """The cases at each level. Past the legend's room, the rarest levels are pooled."""
        common = (level for level, _ in Counter(self.values).most_common(MOST_LEVELS))
        places = {level: place for place, level in enumerate(self.levels)}
        ordered = sorted(common, key=lambda level: (places.get(level, len(places)), natural_key(level)))
        members: dict[str, list[int]] = {level: [] for level in ordered}
        for case, value in enumerate(self.values):
            members.setdefault(value if value in members else "(other)", []).append(case)
        return members


def colour(level: int) -> str:
    """The colour of the level at this position."""
    return COLOURS[level % len(COLOURS)]


def markers(points: Iterable[Point], level: int = 0, radius: float = RADIUS) -> Element:
    """The level's symbol at each point."""
    shape = SHAPES[level % len(SHAPES)].format(r=radius, d=2 * radius)
    return tag("path", d="".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in points), fill=colour(level))


def group_markers(points: Sequence[Point], groups: Groups, radius: float = RADIUS) -> Element:
    """Each case's symbol at its point."""
    levels = enumerate(groups.members().values())
    return tag("g", (markers((points[case] for case in cases), level, radius) for level, cases in levels))


def with_key(drawn: Figure, title: str, levels: Iterable[str]) -> Figure:
    """The figure with a key to its symbols below it."""
    parts = [text(title, 0, LINE / 2, font_weight="bold")] if title else []
    x = right = 1.1 * text_width(title) + 10 if title else 0
    y = LINE / 2
    for level, name in enumerate(levels):
        name = name or "(blank)"
        needed = 16 + text_width(name) + 12
        if x and x + needed > max(520, drawn.width / drawn.footer_scale):
            x, y = 0, y + LINE
        parts += [markers([(x + 5, y)], level), text(name, x + 16, y)]
        x += needed
        right = max(right, x)
    return drawn.with_footer(tag("g", parts, class_="legend"), right, y + LINE / 2)


def with_sign(drawn: Figure, sign: Element, meaning: str) -> Figure:
    """The figure with one more line of key: a sign, drawn within 20 pixels by one line, and what it means."""
    return drawn.with_footer(
        tag("g", sign, text(meaning, 26, LINE / 2), class_="legend"), 26 + text_width(meaning), LINE
    )


def keyed(drawn: Figure, groups: Groups | None) -> Figure:
    """The figure with the key to its groups, if it has any."""
    return with_key(drawn, groups.title, groups.members()) if groups else drawn
