"""Names that the page writes itself, at one size, wherever zooming has made room for them."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from mfpy.core.markup import tag
from mfpy.draw.figure import Point, widest

LEAST_PITCH = 10.4
"""The distance between rows, in pixels of the screen, from which their names show."""


class Name(NamedTuple):
    """A case's name, running in the `direction`, in degrees, from the first of its places that is in sight.
    A place is x, y, the distance to the next row there, and a gap in pixels of the screen."""

    case: int
    lines: Sequence[str]
    direction: float
    places: Sequence[tuple[float, float, float, float]]


def room_on_zoom(names: Iterable[str], pitch: float) -> float:
    """The room to keep for names in rows this far apart. Those that show only when it is enlarged need less."""
    return 0.82 * widest(names) * min(1, pitch / LEAST_PITCH)  # the page's fonts are narrower than the safe estimate


def names_on_zoom(
    names: Iterable[Name], kind: Literal["rows", "edges", "points", "leaves"], origin: Point = (0, 0)
) -> Element:
    """The group that the page fills. Names at `edges` stay in sight, and those at `points` go where there is room.
    So do those at `leaves`, but only once they would not bury the branches."""
    listed = [
        (case, lines, round(direction, 3), [[round(number, 3) for number in place] for place in places])
        for case, lines, direction, places in names
    ]
    content = {"kind": kind, "least": LEAST_PITCH, "origin": origin, "names": listed}
    return tag("g", class_="labels", data_names=json.dumps(content, separators=(",", ":")))
