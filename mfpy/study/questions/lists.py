"""A study's answers about its items, and about the cases nearest to one list."""

from mfpy import inference
from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attribute
from mfpy.core.errors import InputError, listing
from mfpy.core.progress import Progress
from mfpy.core.table import Table
from mfpy.draw.groups import MOST_LEVELS
from mfpy.inference import Frequencies, Matches, Outlook, Salience, Saturation
from mfpy.study.cache import step
from mfpy.study.questions.casting import Casting
from mfpy.study.questions.matched import Matched

# Each keeps two results: the page's, and that of the files, in which statements may be numbered.


@step("Counting the items", kept=2)
def _count(progress: Progress, table: Table, units: Indices | None) -> Frequencies:
    return inference.item_frequencies(table, units, progress=progress)


@step("Counting the items", kept=2)
def _count_by(progress: Progress, table: Table, groups: Attribute, units: Indices | None) -> tuple[Frequencies, ...]:
    return inference.frequencies_by_group(table, groups, units, progress=progress)


@step("Working out salience", kept=2)
def _rank(_: Progress, table: Table, units: Indices | None) -> tuple[Salience, ...]:
    return inference.salience(table, units)


@step("Drawing the saturation curve", kept=2)
def _saturate(_: Progress, table: Table, units: Indices | None) -> Saturation:
    return inference.saturation(table, units)


def can_count_by(attribute: Attribute) -> bool:
    return 0 < len(attribute.levels) <= MOST_LEVELS


class AskedLists(Casting):
    """A study with its items described and one list matched."""

    @property
    def item_counts(self) -> Frequencies:
        """How often each item was raised, and its mean score."""
        return self.cache.run(_count, self._lists, self.cast.units())

    @property
    def item_groups(self) -> Attribute:
        """The attribute that the setting `items_by` names."""
        if not can_count_by(groups := self._chosen("items_by")):
            raise InputError(f"Items are counted by an attribute with 1 to {MOST_LEVELS} values. Choose another.")
        return groups

    @property
    def item_counts_by_group(self) -> tuple[Frequencies, ...]:
        """`item_counts` for each value of the attribute `items_by`."""
        return self.cache.run(_count_by, self._lists, self.item_groups, self.cast.units())

    @property
    def salience(self) -> tuple[Salience, ...]:
        """Smith's and Sutrop's salience, where the order of each list is known."""
        return self.cache.run(_rank, self._lists, self.cast.units())

    @property
    def saturation(self) -> Saturation:
        """How the number of different items grew with the number of lists."""
        return self.cache.run(_saturate, self._lists, self.cast.units())

    @property
    def matches(self) -> Matches:
        """The cases nearest to the setting `new_list`, or to `case_to_match`."""
        self._check_lists()
        return Matched(self).found

    @property
    def outlook(self) -> Outlook:
        """What those cases suggest for the attribute `outcome`, and whether that beats the plain mean."""
        self._check_lists()
        return Matched(self).outlook(self._chosen("outcome"))

    @property
    def _lists(self) -> Table:
        self._check_lists()
        return self.compared

    def _check_lists(self) -> None:
        if not self.has_items or self.noun != "case":
            raise InputError("This needs the lists of cases. Open those, and compare cases.")

    def _chosen(self, option: str) -> Attribute:
        """The attribute that a setting names, if it exists and may be shown."""
        name, known = getattr(self.settings, option), list(self._lists.attributes)
        if name not in known:
            fault = f'There is no attribute "{name}".' if name else "No attribute is chosen."
            raise InputError(f"{fault} Choose from: {listing(known) or 'none'}.")
        if name not in (allowed := self.attributes):
            raise InputError(f'Files hold "{name}" only if it is exported. Add it to the attributes to export.')
        return allowed[name]
