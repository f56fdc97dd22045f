"""Groups of cases, told apart by colour and by shape, so that they also read in greyscale."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element

from mfpy.core.arrays import Floats
from mfpy.core.attributes import Attribute
from mfpy.core.errors import InputError, counted
from mfpy.core.labels import Labels, distinct
from mfpy.core.markup import tag
from mfpy.core.text import natural_key, tidy
from mfpy.draw.figure import BOLD, LINE, Figure, Point, break_lines, text, text_width, widest
from mfpy.draw.names import shorten, shorten_all

# First Okabe and Ito's colours for colour-blind readers, without yellow and black. Then enough for every level.
COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a9199"),
    *("#7b52c7", "#999933", "#a8325e", "#7fd1ae", "#8c613c", "#f2a7a0", "#3d7a2a"),
    *("#b8a6ea", "#d9ca4c", "#2b7f86", "#e0459c", "#94c94a", "#5a6bf0", "#c4a484"),
)
FEW_LEVELS = 7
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
    """What colours the cases of a figure: one value for each, such as its cluster, its sex or its age.

    Numbers get a gradient if there are over seven different ones, or if they are an `Attribute` whose kind is number.

    Parameters
    ----------
    title : str
        For the key.
    values : sequence of str
        In the order of the cases.
    levels : sequence of str, optional
        The key lists these first, and any other values in their natural order.
    blank : str
        What the key calls an empty value.

    Examples
    --------
    >>> mfpy.draw.Groups("Sex", ["M", "F", "M"]).members()
    {'F': [1], 'M': [0, 2]}
    >>> mfpy.draw.Groups.of_clusters([1, 2, 1], {1: "Worn out"}).values
    ['Worn out', '2', 'Worn out']
    """

    title: str
    values: Sequence[str]
    levels: Sequence[str] = ()
    blank: str = "(blank)"

    @classmethod
    def of_clusters(cls, membership: Iterable[object], names: Names = None) -> "Groups":
        """Clusters by number, or by the names that some have been given. A name changes no cluster's colour."""
        numbers = [str(cluster) for cluster in membership]
        levels = sorted(set(numbers), key=natural_key)
        shown = dict(zip(levels, cluster_names(levels, names), strict=True))
        return cls("Cluster", [shown[number] for number in numbers], tuple(shown.values()))

    @classmethod
    def of_scores(cls, item: str, scores: Sequence[float]) -> "Groups":
        """An item's scores, blank where it was not raised."""
        rated = len(set(scores) - {0}) > 1
        values = (None if not score else f"{score:.10g}" if rated else "Raised" for score in scores)
        return cls(item, Attribute(values, "number" if rated else "category"), blank="Not raised")

    @cached_property
    def numbers(self) -> Floats | None:
        """Each case's number, or NaN, if they are to be shown by a gradient."""
        given = self.values if isinstance(self.values, Attribute) else Attribute(self.values)
        plain = given is self.values or len(given.levels) > FEW_LEVELS
        return given.numbers if given.kind == "number" and given.levels and plain and not self.levels else None

    def check_fits(self, labels: Labels) -> None:
        """Refuse groups that were made for other cases."""
        check_one_each("group value", len(self.values), labels)

    def members(self, most: int = MOST_LEVELS) -> dict[str, list[int]]:
        """The cases at each level. Past the legend's room, the rarest levels are pooled."""
        common = (level for level, _ in Counter(self.values).most_common(most))
        places = {level: place for place, level in enumerate(self.levels)}
        ordered = sorted(common, key=lambda level: (places.get(level, len(places)), natural_key(level)))
        members: dict[str, list[int]] = {level: [] for level in ordered}
        for case, value in enumerate(self.values):
            members.setdefault(value if value in members else "(other)", []).append(case)
        return members


def colour(level: int) -> str:
    """The colour of the level at this position."""
    return COLOURS[level % len(COLOURS)]


def markers(points: Iterable[Point], level: int = 0, radius: float = RADIUS, ink: str | None = None) -> Element:
    """The level's symbol at each point. Only the points are absolute, so that the page can part them as it zooms."""
    shape = SHAPES[level % len(SHAPES)].format(r=f"{radius:g}", d=f"{2 * radius:g}")
    path = "".join(f"M{x:.2f} {y:.2f}{shape}" for x, y in points)
    return tag("path", d=path, fill=ink or colour(level))


def with_key(drawn: Figure, title: str, levels: Iterable[str], inks: Sequence[str] = (), shaped: bool = True) -> Figure:
    """The figure with a key to its symbols, or to plain squares. `inks` replace the usual colours."""
    room = min(drawn.footer_width, 720)
    names = shorten_all((name or "(blank)" for name in levels), min(room - 28, 400))
    widths = [16 + text_width(name) + 12 for name in names]
    parts, right, (x, y) = key_title(title, room, sum(widths))
    for level, (name, needed) in enumerate(zip(names, widths, strict=True)):
        if x and x + needed > room:
            x, y = 0, y + LINE
        sign = markers([(x + 5, y)], level if shaped else 1, RADIUS, inks[level] if inks else None)
        parts += [sign, text(name, x + 16, y)]
        x += needed
        right = max(right, x)
    return drawn.with_footer(tag("g", parts, class_="legend"), right, y + LINE / 2)


def key_title(title: str, room: float, needed: float) -> tuple[list[Element], float, Point]:
    """A key's title, its width, and where the rest starts: after it if the `needed` width is left, or else below."""
    if not title:
        return [], 0, (0, LINE / 2)
    shown = shorten(title, (room - 10) / BOLD)
    width = BOLD * text_width(shown) + 10
    start = (width, LINE / 2) if width + needed <= room else (0, 1.5 * LINE)
    return [text(shown, 0, LINE / 2, font_weight="bold")], width, start


def with_sign(drawn: Figure, sign: Element, meaning: str) -> Figure:
    """The figure with one more line of key: a sign, drawn within 20 pixels by one line, and what it means."""
    lines = break_lines(meaning, drawn.footer_width - 26)
    words = (text(line, 26, LINE * (row + 0.5)) for row, line in enumerate(lines))
    return drawn.with_footer(tag("g", sign, words, class_="legend"), 26 + widest(lines), LINE * len(lines))
