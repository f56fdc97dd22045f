"""What a user can decide about the data once its file is understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mfpy.core.attributes import AttributeKind, Part
from mfpy.core.options import Options, option
from mfpy.core.proximity import Kind


@dataclass(frozen=True)
class Preparation(Options):
    recode: Sequence[tuple[str | int, str | int]] = option(
        (), "an item and its new name; items with one name are merged, and an empty name leaves the item out"
    )
    repeats: Literal["highest", "mean", "first"] | None = option(None, "which of a case's scores for one item counts")
    drop_zeros: bool = option(False, "count a listed item that is rated 0 as not raised")
    unrated: Literal["drop", "lowest"] | None = option(
        None, "a listed item with no score is not raised, or gets the lowest score in the data"
    )
    exclude: Sequence[str | int] = option((), "cases to leave out")
    exclude_empty: bool = option(False, "leave out the cases that raised nothing")
    exclude_where: Sequence[tuple[str | int, str]] = option(
        (), "an attribute or label column and a value: the cases that have it are left out"
    )
    attribute_types: Sequence[tuple[str, AttributeKind]] = option((), "an attribute, and category or number")
    design: Sequence[tuple[str, Part | Literal["none"]]] = option(
        (), "an attribute and its part in the design: person, group, occasion or none"
    )
    kind: Kind | None = option(None, "whether a ready matrix holds similarities or dissimilarities")
    average: bool = option(False, "average the two halves of an asymmetric matrix")
