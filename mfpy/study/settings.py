"""Every choice that shapes an analysis, and the file that saves them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from mfpy import scaling, trees
from mfpy.clustering import LINKAGES
from mfpy.core.errors import InputError, check_choice
from mfpy.draw import LAYOUTS
from mfpy.measures import BLANKS, CONVERSIONS, MEASURES, PARTS, STANDARDISATIONS
from mfpy.read import Preparation, ReadOptions
from mfpy.version import SOFTWARE

FORMAT = "mf-calculator-settings"
VERSION = 1
MOST_CLUSTERS = 50


def _setting(default: Any, text: str, choices: Iterable[str] = ()) -> Any:
    return field(default=default, metadata={"help": text, "choices": tuple(choices)})


@dataclass(frozen=True)
class Settings(Preparation, ReadOptions):
    """The options for reading, and those for all that follows. `None` leaves a choice to the data. A measure uses the
    options that apply to it."""

    compare: str = _setting("cases", "whether to compare cases or items", ("cases", "items"))
    measure: str = _setting("mf", "the measure", MEASURES)
    part: str = _setting("overall", "the part of MF behind the tree, the clusters and the map", PARTS)
    n: int | None = _setting(None, "MF's N; by default, the most items that any case raised")
    scale_max: float | None = _setting(None, "the top of the scale; by default, the largest score")
    item_tops: Sequence[tuple[str | int, float]] = _setting((), "an item and the top of its own scale")
    empty_confirmed: bool = _setting(False, "the cases that raised nothing did answer")
    p: float | None = _setting(None, "Minkowski's p; by default, 2")
    standardise: str | None = _setting(None, "standardise the items before a distance", STANDARDISATIONS)
    weights: Sequence[tuple[str | int, float]] = _setting((), "an item and its weight; the others weigh 1")
    convert: str | None = _setting(None, "turn a distance into a similarity", CONVERSIONS)
    types: Sequence[tuple[str | int, str]] = _setting((), "for Gower, a column and nominal, ordinal or interval")
    levels: Sequence[tuple[str | int, int]] = _setting((), "for Gower, an ordinal column and its number of levels")
    blanks: str | None = _setting(None, "count blanks as zero, or leave out the cases or items with them", BLANKS)
    undefined: str | None = _setting(None, "leave out the cases for which the measure is undefined", ["omit"])
    second_measure: str | None = _setting(None, "a measure to set beside the first", MEASURES)
    tree_method: str = _setting("best", "how the tree is found", trees.METHODS)
    tree_layout: str | None = _setting(None, "how the tree is drawn; by default, to suit its size", LAYOUTS)
    linkage: str = _setting("within", "how clusters are joined", LINKAGES)
    clusters: int | None = _setting(None, "the number of clusters; by default, that with the widest silhouette")
    map_method: str | None = _setting(None, "the kind of MDS; by default, non-metric within its limit", scaling.METHODS)
    heat_order: str = _setting("clusters", "the order of the heat map", ("clusters", "tree"))
    colour_clusters: bool = _setting(False, "colour the tree and the map by cluster")
    colour_by: str | None = _setting(None, "colour the tree and the map by this attribute, if it is exported")
    code_cases: bool = _setting(False, "replace the names of cases with codes")
    code_items: bool = _setting(False, "replace the names of items with codes")
    export_attributes: Sequence[str] = _setting((), "the attributes that may appear in files")
    semicolons: bool = _setting(False, "write CSV with semicolons and decimal commas")

    def __post_init__(self) -> None:
        super().__post_init__()
        for setting in fields(self):
            if (choices := setting.metadata.get("choices")) and (value := getattr(self, setting.name)) is not None:
                check_choice(f"The option {setting.name}", value, choices)
        if self.clusters is not None and not 2 <= self.clusters <= MOST_CLUSTERS:
            raise InputError(f"The number of clusters cannot be {self.clusters}. Choose from 2 to {MOST_CLUSTERS}.")

    def changed(self, /, **changes: Any) -> "Settings":
        """These settings with some replaced, as by a question's `Choice.options`."""
        for name in changes.keys() - vars(self).keys():
            raise InputError(f'There is no setting "{name}". Check its spelling.')
        return replace(self, **changes)

    def reading(self) -> ReadOptions:
        """The options for reading alone."""
        return ReadOptions(**{option.name: getattr(self, option.name) for option in fields(ReadOptions)})

    def preparation(self) -> Preparation:
        """The options for preparing alone."""
        return Preparation(**{option.name: getattr(self, option.name) for option in fields(Preparation)})

    def to_json(self) -> str:
        """The settings file. It lists defaults too, so that it means the same should a default ever change."""
        return json.dumps(
            {"format": FORMAT, "version": VERSION, "software": SOFTWARE, "settings": vars(self)},
            indent=1,
            ensure_ascii=False,
        )

    @classmethod
    def from_json(cls, content: bytes | str) -> "Settings":
        """Read a settings file."""
        try:
            saved = json.loads(content)
        except (ValueError, RecursionError):
            saved = None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT or not isinstance(saved.get("settings"), dict):
            raise InputError("This is not a settings file. Choose the settings.json that the MF Calculator saved.")
        if saved.get("version") != VERSION:
            raise InputError(
                f"These settings have format version {saved.get('version')!r}, and this release reads version "
                f"{VERSION}. Update the MF Calculator."
            )
        return cls().changed(**saved["settings"])
