"""Cluster profiles as a dot chart."""

from mfpy.clustering import Profile
from mfpy.draw.axes import AXIS_HEIGHT, Scale, horizontal_axis
from mfpy.draw.figure import LINE, MARGIN, MUTED, Figure, figure, segment, stroke, text, widest
from mfpy.draw.groups import Names, cluster_names, markers, with_key

WIDTH = 400
MOST_ITEMS = 30
_WORDS = {
    "item": ("The share of each cluster that raised each item.", "Raised by (% of the cluster)"),
    "case": ("The share of each cluster's items that each case raised.", "Items raised (% of the cluster)"),
}


def profile_chart(profile: Profile, names: Names = None) -> Figure:
    """The share of each cluster that raised each item, for the items that best tell the clusters apart.
    `names` are the clusters' own."""
    items = profile.items[:MOST_ITEMS]
    left = MARGIN + widest(item.item for item in items) + 14
    scale = Scale(0, 100, left, left + WIDTH)
    ys = [MARGIN + LINE * (row + 0.5) for row in range(len(items))]
    base = MARGIN + LINE * len(items) + 4
    shares = [[scale(100 * cluster.share) for cluster in item.clusters] for item in items]
    shown = cluster_names(range(1, len(profile.sizes) + 1), names)
    levels = [f"{name} (n = {size:,})" for name, size in zip(shown, profile.sizes, strict=True)]
    reading, axis = _WORDS[profile.noun]
    drawn = figure(
        "Cluster profiles",
        f"{reading} The clusters differ most on {items[0].item}.",
        scale.end + scale.overhang + MARGIN,
        base + AXIS_HEIGHT + MARGIN,
        stroke("".join(segment((scale.start, y), (scale.end, y)) for y in ys), MUTED, 0.5, stroke_dasharray="1 3"),
        stroke("".join(segment((min(xs), y), (max(xs), y)) for xs, y in zip(shares, ys, strict=True)), MUTED),
        (text(item.item, left - 12, y, "end") for item, y in zip(items, ys, strict=True)),
        (markers(zip(xs, ys, strict=True), level) for level, xs in enumerate(zip(*shares, strict=True))),
        horizontal_axis(scale, base, axis),
    )
    return with_key(drawn, "Cluster", levels)
