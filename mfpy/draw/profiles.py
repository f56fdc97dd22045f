"""Cluster profiles as a dot chart."""

from itertools import accumulate, pairwise

from mfpy.clustering import Profile
from mfpy.draw.axes import AXIS_HEIGHT, Scale, horizontal_axis
from mfpy.draw.figure import LINE, MARGIN, MUTED, Figure, figure, segment, stroke, widest
from mfpy.draw.groups import Names, cluster_names, markers, with_key
from mfpy.draw.names import LEADING, line_height, name_block, only_some, shorten_all, with_notes, wrap_all

WIDTH = 400
MOST_ITEMS = 24
_WORDS = {
    "item": ("The share of each cluster that raised each item.", "Raised by (% of the cluster)"),
    "case": ("The share of each cluster's items that each case raised.", "Items raised (% of the cluster)"),
}


def profile_chart(profile: Profile, names: Names = None) -> Figure:
    """Show the share of each cluster that raised each item, for the items that best tell the clusters apart.

    Parameters
    ----------
    profile : Profile
        From `mfpy.clustering.profile`.
    names : mapping of int to str, or sequence of str, optional
        What you call the clusters, by their numbers or in order from 1.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from mfpy.clustering import profile
    >>> "Greens (n = 2)" in mfpy.draw.profile_chart(profile(table, [1, 2, 1]), {1: "Greens"}).svg
    True
    """
    items = profile.items[:MOST_ITEMS]
    rows = wrap_all((item.item for item in items), 310, 2 if line_height(item.item for item in items) < LINE else 1)
    left = MARGIN + widest(line for lines in rows for line in lines) + 14
    scale = Scale(0, 100, left, left + WIDTH)
    edges = list(accumulate((LINE + LEADING * (len(lines) - 1) for lines in rows), initial=MARGIN))
    ys, base = [(top + bottom) / 2 for top, bottom in pairwise(edges)], edges[-1] + 4
    shares = [[scale(100 * cluster.share) for cluster in item.clusters] for item in items]
    shown = shorten_all(cluster_names(range(1, len(profile.sizes) + 1), names), 170)
    levels = [f"{name} (n = {size:,})" for name, size in zip(shown, profile.sizes, strict=True)]
    reading, axis = _WORDS[profile.noun]
    drawn = figure(
        "Cluster profiles",
        f"{reading} The clusters differ most on {items[0].item}.",
        scale.end + scale.overhang + MARGIN,
        base + AXIS_HEIGHT + MARGIN,
        stroke("".join(segment((scale.start, y), (scale.end, y)) for y in ys), MUTED, 0.5, stroke_dasharray="1 3"),
        stroke("".join(segment((min(xs), y), (max(xs), y)) for xs, y in zip(shares, ys, strict=True)), MUTED),
        (name_block(item.item, lines, left - 12, y) for item, lines, y in zip(items, rows, ys, strict=True)),
        (markers(zip(xs, ys, strict=True), level) for level, xs in enumerate(zip(*shares, strict=True))),
        horizontal_axis(scale, base, axis),
    )
    some = f"Only the {{shown}} of {{count}} {profile.noun}s that differ most are shown."
    return with_notes(with_key(drawn, "Cluster", levels), only_some(len(items), len(profile.items), some))
