"""The settings of matching a new list, and of describing the items."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from mfpy.core.errors import check_count
from mfpy.core.options import Options, option

FILTERS = ("match_where", "match_least", "match_most")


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
