"""The verdict on clusters, in words."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mfpy.clustering.structure import Structure

_FINDINGS = {
    "distinct": "The {k} clusters are distinct groups: they are clearer than chance, and there are gaps between them.",
    "pattern": (
        "The {k} clusters show more pattern than chance, but they are not all set apart by gaps. "
        "They describe the {noun}s, and are no evidence of distinct types."
    ),
    "faint": (
        "The {k} clusters show only a little more pattern than chance. "
        "They describe the {noun}s, and are no evidence of distinct types."
    ),
    "chance": "The {k} clusters show nothing beyond chance, and are no evidence of distinct types.",
}
_FIGURES = {
    "shuffles": "Their mean silhouette width is {silhouette:.3f}, and shuffles of the table reach {chance:.3f}.",
    "cloud": (
        "Their mean silhouette width is {silhouette:.3f}, and one bell-shaped cloud with the same spread reaches "
        "{chance:.3f}. A matrix alone cannot show whether groups differ only in the lengths of their lists."
    ),
}
_SAMPLED = "Chance was measured on samples of {drawn:,} of the {cases:,} {noun}s."
_TOO_FEW = "With so few {noun}s, clusters cannot be told from chance."
_ONLY_EMPTY = "These clusters only part the empty {noun}s from the rest, so there is nothing to judge."


def state(structure: "Structure") -> str:
    """The finding, the figures behind it, and whether they come from samples."""
    if structure.reference is None:
        sentences = [_TOO_FEW if structure.cases < structure.FEWEST_CASES else _ONLY_EMPTY]
    else:
        finding = "faint" if structure.finding == "pattern" and (structure.gap or 0) > 1 else structure.finding
        sentences = [_FINDINGS[finding], _FIGURES[structure.reference], *[_SAMPLED] * structure.sampled]
    return " ".join(sentence.format_map(vars(structure)) for sentence in sentences)
