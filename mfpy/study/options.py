"""The groups of settings that come after reading and preparing. `None` leaves a choice to the data."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from mfpy import scaling, trees
from mfpy.clustering import LINKAGES, MOST_CLUSTERS
from mfpy.core.errors import InputError, check_count
from mfpy.core.options import Options, option
from mfpy.draw import LAYOUTS
from mfpy.measures import BLANKS, CONVERSIONS, MEASURES, PARTS, STANDARDISATIONS

PER_ITEM = ("item_tops", "weights", "types", "levels")
"""These hold pairs of an item and its entry, or one entry for each item in turn."""
FILTERS = ("match_where", "match_least", "match_most")

Levels = int | Sequence[float | str]


@dataclass(frozen=True)
class Measuring(Options):
    """A measure uses the options that apply to it."""

    compare: Literal["cases", "items"] = option("cases", "whether to compare cases or items")
    measure: str = option("mf", "the measure", MEASURES)
    part: str = option("overall", "the part of MF behind the tree, the clusters and the map", PARTS)
    n: int | None = option(None, "MF's N; by default, the most items that any case raised")
    scale_max: float | None = option(None, "the top of the scale; by default, the largest score")
    item_tops: Sequence[tuple[str | int, float]] | Sequence[float | None] = option(
        (), "an item and the top of its own scale"
    )
    p: float | None = option(None, "Minkowski's p; by default, 2")
    standardise: str | None = option(None, "standardise the items before a distance", STANDARDISATIONS)
    weights: Sequence[tuple[str | int, float]] | Sequence[float | None] = option(
        (), "an item and its weight; the others weigh 1"
    )
    convert: str | None = option(None, "turn a distance into a similarity", CONVERSIONS)
    types: Sequence[tuple[str | int, str]] | Sequence[str | None] = option(
        (), "for Gower, a column and nominal, ordinal or interval"
    )
    levels: Sequence[tuple[str | int, Levels]] | Sequence[Levels | None] = option(
        (), "for Gower, an ordinal column and its number of levels, or the levels in order, as low;middle;high"
    )
    blanks: str | None = option(None, "count blanks as zero, or leave out the cases or items with them", BLANKS)
    undefined: Literal["omit"] | None = option(None, "leave out the cases for which the measure is undefined")
    file_order: bool = option(False, "break ties and draw samples in the order of the rows, so that it can matter")
    second_measure: str | None = option(None, "a measure to set beside the first", MEASURES)


@dataclass(frozen=True)
class Fitting(Options):
    tree_method: str = option("best", "how the tree is found", trees.METHODS)
    map_method: str | None = option(None, "the kind of MDS; by default, non-metric within its limit", scaling.METHODS)


@dataclass(frozen=True)
class Grouping(Options):
    linkage: str = option("within", "how clusters are joined", LINKAGES)
    refine: bool = option(True, "move cases until the clusters are tightest; without it, the plain cut as in SPSS")
    clusters: int | None = option(None, "the number of clusters; by default, that with the widest silhouette")
    cluster_names: Sequence[tuple[str | int, str]] = option((), "a cluster, by a member or as @2, and its name")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.clusters is not None and not 2 <= self.clusters <= MOST_CLUSTERS:
            raise InputError(f"The number of clusters cannot be {self.clusters}. Choose from 2 to {MOST_CLUSTERS}.")


@dataclass(frozen=True)
class Asking(Options):
    """Values and families go by their real names, even where codes are shown."""

    group_by: str | None = option(None, "the attribute whose groups are compared; files hold it if it is exported")
    groups_left_out: Sequence[str] = option((), "values of that attribute whose cases take no part in the comparison")
    role: str | None = option(None, "the attribute that says who is who in a family; by default, the members' names")
    arm: str | None = option(None, 'the attribute by which change is compared, such as the treatment; "" for none')
    occasion_order: Sequence[str] = option((), "the occasions from first to last, where their names do not tell")
    one_person: bool | None = option(None, "whether the cases are one person's occasions; by default, their names tell")
    family: str | None = option(None, 'one family or person to describe alone; "" for everyone together')
    all_pairs: bool = option(False, "put every pair into pairs.csv, and not only those inside a family or a person")


@dataclass(frozen=True)
class Matching(Options):
    """None of these changes the study's matrix, or anything that is built on it."""

    new_list: Sequence[tuple[str, float | None]] = option((), "a statement of a list to match, and its score")
    new_codes: Sequence[tuple[str, str]] = option(
        (), "a statement of that list, and the item that it counts as; its own words keep it apart"
    )
    case_to_match: str | None = option(None, "a case of the study to match, in place of a new list")
    match_count: int = option(5, "how many nearest cases to find; all that tie with the last are added")
    match_where: Sequence[tuple[str, str]] = option((), "an attribute, and a value that the nearest cases may have")
    match_least: Sequence[tuple[str, float]] = option((), "an attribute, and the least that the nearest cases may have")
    match_most: Sequence[tuple[str, float]] = option((), "an attribute, and the most that the nearest cases may have")
    match_show: Sequence[str] | None = option(None, "the attributes beside the nearest cases; by default, the first 4")
    outcome: str | None = option(None, "the attribute to expect from the nearest cases")
    items_by: str | None = option(None, "the attribute by whose values the items are counted")

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("The number of nearest cases", self.match_count, 1)

    @property
    def filtered(self) -> list[str]:
        """The attributes that have a filter."""
        return list(dict.fromkeys(name for kind in FILTERS for name, _ in getattr(self, kind)))

    def shareable(self, ticked: Collection[str]) -> "Matching":
        """Without the attributes that are not `ticked`, and without a new list and its filters, which describe one
        person."""
        kept = replace(
            self,
            new_list=(),
            new_codes=(),
            match_show=self.match_show and [name for name in self.match_show if name in ticked],
            outcome=self.outcome if self.outcome in ticked else None,
            items_by=self.items_by if self.items_by in ticked else None,
        )
        if self.case_to_match is not None and not self.new_list and all(name in ticked for name in self.filtered):
            return kept
        # Without its filters a case would get other neighbours, so it goes with them.
        return replace(kept, case_to_match=None, match_where=(), match_least=(), match_most=())


@dataclass(frozen=True)
class Drawing(Options):
    tree_layout: str | None = option(None, "how the tree is drawn; by default, to suit its size", LAYOUTS)
    branch_support: bool = option(False, "draw faint the branches that other items would not give")
    heat_order: Literal["clusters", "tree"] = option("clusters", "the order of the heat map")
    colour_clusters: bool = option(False, "colour the tree and the map by cluster")
    colour_by: str | None = option(None, "colour the tree and the map by this attribute, if it is exported")
    strip_clusters: bool = option(False, "add a strip for the clusters to the tree and the heat map")
    strip_attributes: Sequence[str] = option((), "add a strip for each of these attributes that is exported")
    strip_items: Sequence[str] = option((), "add a strip for the scores of each of these items")


@dataclass(frozen=True)
class Sharing(Options):
    code_cases: bool = option(False, "replace the names of cases with codes")
    code_items: bool = option(False, "replace the names of items with codes")
    code_order: Literal["shuffled", "file"] = option(
        "shuffled", "how codes are numbered; in the order of the file, a list of the names can undo them"
    )
    export_attributes: Sequence[str] = option((), "the attributes that may appear in files")
    export_statements: bool = option(False, "in a coded study, let people's own statements appear in files")
    report_without: Sequence[str] = option((), "the analyses to leave out of the report, by their titles")
    semicolons: bool = option(False, "write CSV with semicolons and decimal commas")
    sealed: str = option("", "")
    """The settings that name things, as a coded settings file holds them. Only their own data opens them."""

    @property
    def coded(self) -> bool:
        return self.code_cases or self.code_items


@dataclass(frozen=True)
class Remembered(Options):
    """What the page remembers for its user. It changes no result."""

    empty_confirmed: bool = option(False, "the cases that raised nothing did answer")
    other_n: int | None = option(None, "")
    """With `other_clusters`, what was given for comparing the other way: items, while cases are compared."""
    other_clusters: int | None = option(None, "")
