"""Scales with round ticks, and the frame of a plot."""

from dataclasses import dataclass
from math import ceil, floor, log10
from xml.etree.ElementTree import Element

from mfpy.core.markup import tag
from mfpy.draw.figure import LINE, MARGIN, Figure, Point, segment, stroke, text, text_width, widest


def round_step(rough: float) -> float:
    """The least of 1, 2 or 5 times a power of ten that is at least `rough`."""
    power = 10.0 ** floor(log10(rough))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * (1 - 1e-9))


@dataclass(frozen=True)
class Scale:
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def covering(cls, low: float, high: float, start: float, end: float) -> "Scale":
        """A scale that takes in both values and ends on ticks."""
        if high - low <= 1e-9 * abs(high):
            room = abs(high) / 10 or 1
            low, high = low - (room if low else 0), high + room
        step = round_step((high - low) / 7)
        return cls(floor(low / step + 1e-9) * step, ceil(high / step - 1e-9) * step, start, end)

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self) -> list[tuple[float, str]]:
        """The pixel and the label of each tick, few enough for their labels to fit."""
        for count in (9, 6, 4, 2, 1):
            step = round_step((self.high - self.low) / count)
            values = [k * step for k in range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)]
            decimals = max(0, -floor(log10(step) + 1e-9))
            form = f",.{decimals}f" if decimals < 6 and step < 1e7 else ".10g"
            labels = [format(value, form).replace("-", "−") for value in values]
            if (widest(labels) + 8) * (self.high - self.low) / step <= abs(self.end - self.start):
                break
        return list(zip(map(self, values), labels, strict=True))

    @property
    def overhang(self) -> float:
        """How far the outer labels of a horizontal axis can stick out."""
        return widest(label for _, label in self.ticks()) / 2


def horizontal_axis(scale: Scale, y: float, title: str, side: int = 1) -> Element:
    """An axis at height `y`, with its text below (`side` 1) or above (−1). It takes `AXIS_HEIGHT`."""
    ticks = scale.ticks()
    path = segment((scale.start, y), (scale.end, y)) + "".join(segment((x, y), (x, y + 4 * side)) for x, _ in ticks)
    return tag(
        "g",
        stroke(path),
        (text(label, x, y + side * 14, "middle") for x, label in ticks),
        text(title, (scale.start + scale.end) / 2, y + side * (16 + LINE), "middle"),
        class_="axis",
    )


AXIS_HEIGHT = 16 + 1.5 * LINE


def with_scale_bar(drawn: Figure, pixels_per_unit: float, unit: str = "dissimilarity") -> Figure:
    """The figure with a bar of a round length. The page draws it anew as it zooms."""
    pixels = pixels_per_unit / drawn.footer_scale
    length = round_step(35 / pixels)
    label, end = f"{length:g} {unit}", length * pixels
    bar = stroke(f"M0 5v8m0 -4H{end:.2f}m0 -4v8", class_="scale-bar", data_pixels=pixels)
    return drawn.with_footer(tag("g", bar, text(label, end + 8, LINE / 2)), end + 8 + text_width(label), LINE)


@dataclass(frozen=True)
class Frame:
    """Two scales at right angles, with room for their text."""

    x: Scale
    y: Scale

    @classmethod
    def of(cls, x: Scale, y: Scale) -> "Frame":
        """Place two scales, whose pixels start from 0, on the figure."""
        left = MARGIN + LINE + 10 + max(widest(label for _, label in y.ticks()), x.overhang)
        top = MARGIN + LINE / 2
        return cls(Scale(x.low, x.high, left, left + x.end), Scale(y.low, y.high, top + y.end, top))

    @property
    def width(self) -> float:
        return self.x.end + self.x.overhang + MARGIN

    @property
    def height(self) -> float:
        return self.y.start + AXIS_HEIGHT + 6 + MARGIN

    def place(self, x: float, y: float) -> Point:
        """The pixel of a pair of values."""
        return self.x(x), self.y(y)

    def axes(self, x_title: str, y_title: str) -> Element:
        """Both axes."""
        left, ticks = self.x.start, self.y.ticks()
        path = segment((left, self.y.start), (left, self.y.end))
        return tag(
            "g",
            horizontal_axis(self.x, self.y.start, x_title),
            stroke(path + "".join(segment((left - 4, y), (left, y)) for y, _ in ticks)),
            (text(label, left - 7, y - 1, "end") for y, label in ticks),
            text(y_title, MARGIN + LINE / 2, (self.y.start + self.y.end) / 2, "middle", -90),
        )
