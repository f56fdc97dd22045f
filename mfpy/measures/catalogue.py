"""The one table of measures. It feeds `pairwise`, the command, the page's menu and the tests."""

from collections.abc import Callable
from dataclasses import dataclass

from mfpy.core.arrays import Flags, Floats
from mfpy.core.proximity import Kind
from mfpy.measures import distances, presence, shape


@dataclass(frozen=True)
class Undefined:
    """Which cases a measure cannot compare, and what is wrong with them."""

    cases: Callable[[Floats], Flags]
    reason: str


@dataclass(frozen=True, repr=False)
class Measure:
    """One entry of `MEASURES`: what a measure is called, what it is for, and what it takes.

    Attributes
    ----------
    name, title, family, description : str
        Its name in `pairwise`, and its words in menus.
    kind : {"similarity", "dissimilarity"}
    options : tuple of str
        The options of `pairwise` that apply.
    kernel, undefined
        Its function of the scores, and the cases that it cannot compare. MF and Gower need more than the scores.

    Examples
    --------
    >>> mfpy.MEASURES["pearson"].options
    ('blanks', 'undefined')
    """

    name: str
    title: str
    family: str
    kind: Kind
    description: str
    options: tuple[str, ...]
    kernel: Callable[..., Floats] | None = None
    undefined: Undefined | None = None

    def __repr__(self) -> str:
        return f"Measure({self.name}: {self.title})"


MF, DISTANCE, PRESENCE, SHAPE, MIXED = "MF", "Distances", "Presence and absence", "Shape", "Mixed attributes"


def _distance(name: str, title: str, description: str, kernel: Callable[..., Floats], *options: str) -> Measure:
    options = (*options, "standardise", "weights", "convert", "blanks")
    return Measure(name, title, DISTANCE, "dissimilarity", description, options, kernel)


def _presence(name: str, title: str, description: str, kernel: Callable[..., Floats]) -> Measure:
    return Measure(name, title, PRESENCE, "similarity", description, (), kernel)


def _shape(name: str, title: str, description: str, kernel: Callable[..., Floats], gap: Undefined | None) -> Measure:
    options = ("blanks", "undefined") if gap else ("blanks",)
    return Measure(name, title, SHAPE, "similarity", description, options, kernel, gap)


_EMPTY = Undefined(shape.empty, "no score other than 0")
_CONSTANT = Undefined(shape.constant, "the same score in every column")

_ALL = (
    Measure(
        "mf",
        "MF similarity",
        MF,
        "similarity",
        "Combines how close the scores are with how many items are shared. Items that neither case raised are ignored.",
        ("part", "n", "scale_max"),
    ),
    _distance("euclidean", "Euclidean distance", "The straight line between two sets of scores.", distances.euclidean),
    _distance(
        "sqeuclidean",
        "Squared Euclidean distance",
        "The sum of squared differences, so large differences count most.",
        distances.sqeuclidean,
    ),
    _distance("cityblock", "City-block distance", "The sum of the differences on all items.", distances.cityblock),
    _distance("chebyshev", "Chebyshev distance", "The largest difference on any one item.", distances.chebyshev),
    _distance(
        "minkowski",
        "Minkowski distance",
        "City block at p = 1 and Euclidean at p = 2. The larger p is, the more the largest difference counts.",
        distances.minkowski,
        "p",
    ),
    _presence(
        "jaccard",
        "Jaccard similarity",
        "Of the items that either case raised, the share that both raised. Scores are ignored.",
        presence.jaccard,
    ),
    _presence(
        "matching",
        "Simple matching similarity",
        "The share of all items that both cases raised or both left out. Scores are ignored.",
        presence.matching,
    ),
    _shape("cosine", "Cosine similarity", "Whether the scores are in the same proportions.", shape.cosine, _EMPTY),
    _shape("covariance", "Covariance", "How much two cases' scores rise and fall together.", shape.covariance, None),
    _shape(
        "pearson",
        "Pearson correlation",
        "Whether two cases' scores rise and fall together, whatever their level and spread.",
        shape.pearson,
        _CONSTANT,
    ),
    _shape(
        "spearman",
        "Spearman correlation",
        "Whether two cases put the items in the same order.",
        shape.spearman,
        _CONSTANT,
    ),
    Measure(
        "gower",
        "Gower similarity",
        MIXED,
        "similarity",
        "The mean agreement over nominal, ordinal and interval columns, skipping those that either case left blank.",
        ("types", "levels", "weights", "blanks", "undefined"),
    ),
)

MEASURES = {measure.name: measure for measure in _ALL}
"""Every `Measure`, by the name that `pairwise` takes. `MEASURES["cosine"].description` says what one is for."""
