"""A study's answers about its families, and about change."""

from collections.abc import Mapping
from dataclasses import replace

from mfpy import inference
from mfpy.core.arrays import Indices
from mfpy.core.errors import InputError
from mfpy.core.labels import Finder
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.inference import Design
from mfpy.measures import MetricFrequency
from mfpy.study.cache import step
from mfpy.study.questions.groups import AskedGroups
from mfpy.study.settings import Settings

# Each is kept twice: as the page shows it, and as a shareable file may.


@step("Shuffling the families", kept=2)
def _agree(progress: Progress, proximity: Proximity, design: Design) -> inference.FamilyAgreement:
    return inference.family_agreement(proximity, design, progress=progress)


@step("Following the families", kept=2)
def _change(_: Progress, proximity: Proximity, design: Design) -> inference.FamilyChange:
    return inference.family_change(proximity, design)


@step("Following each person", kept=2)
def _follow(_: Progress, table: Table, proximity: Proximity, design: Design) -> inference.PersonalChange:
    return inference.personal_change(table, proximity, design)


@step("Fitting the small trees", kept=2)
def _portray(_: Progress, table: Table, proximity: Proximity, design: Design, name: str | None) -> inference.Portrait:
    return inference.portrait(table, proximity, design, name)


@step("Listing the pairs")
def _pair(_: Progress, mf: MetricFrequency, within: Indices | None) -> inference.PairTable:
    return inference.pair_table(mf, within)


class AskedFamilies(AskedGroups):
    """A study with its families and people followed. A shareable file gets the same numbers as the page, without
    the parts that would show an attribute which is not exported."""

    def _check_families(self) -> None:
        self._check_attributes("role", "arm")
        self._check_order()
        if self.has_cases and (family := self.settings.asking.family) is not None:
            Finder(self.cast.choices, "family or person").find(family, "family")

    @property
    def family_agreement(self) -> inference.FamilyAgreement:
        """Real families against pseudo-families."""
        found = self.cache.run(_agree, self.proximity, self.design)
        return found if self.may_show("role") else replace(found, by_roles=())

    @property
    def family_change(self) -> inference.FamilyChange:
        """The agreement in families over time, by arm and by pair of roles."""
        found = self.cache.run(_change, self.proximity, self.ordered_design)
        if self.may_show("role"):
            return found
        trajectories = tuple(line for line in found.trajectories if not line.roles)
        return replace(found, trajectories=trajectories, differences=tuple(d for d in found.differences if not d.roles))

    @property
    def personal_change(self) -> inference.PersonalChange:
        """Each person against their own first list."""
        return self.cache.run(_follow, self.compared, self.proximity, self.ordered_design)

    @property
    def families(self) -> list[str]:
        """The real names of those who can be described alone. With codes, their order is that of the codes."""
        choices, codes = self.cast.choices, self._family_codes
        named = iter(sorted(filter(None, choices), key=codes.__getitem__) if codes else filter(None, choices))
        return [name and next(named) for name in choices]

    @property
    def _family_codes(self) -> Mapping[str, str]:
        return self.codes.values.get(self.cast.names.get(self.cast.whose, ""), {})

    @property
    def family(self) -> str:
        """The real name of the family or person on show: that of the settings, or the first. Empty for everyone."""
        if not (choices := self.cast.choices):
            raise InputError("Describing one family or person needs their names. Say which column holds them.")
        given = self.settings.asking.family
        at = None if given is None else Finder(choices, "family or person").get(given)
        return self.families[0] if at is None else choices[at]

    def family_name(self, real: str) -> str:
        """A family's or a person's name as it is shown."""
        return self._family_codes.get(real, real)

    @property
    def portrait(self) -> inference.Portrait:
        """That family or person alone, on the study's N and scale."""
        if not self.may_show("group", "person"):
            raise InputError("A file describes one family or person only if their attributes are exported. Tick those.")
        design, name = self.ordered_design, self.family_name(self.family) or None
        if name and self.cast.whose == "person":
            design = design.without_families()
        return self.cache.run(_portray, self.compared, self.proximity, design, name)

    @property
    def pair_units(self) -> Indices | None:
        """What the table of pairs keeps within, unless it holds every pair."""
        return None if self.settings.asking.all_pairs or self.cast.is_alone else self.cast.units()

    @property
    def pairs(self) -> inference.PairTable:
        """One row for each pair inside a family or a person or, with `all_pairs`, for every pair."""
        if not (self.has_cases and self.uses_mf):
            raise InputError("The table of pairs holds the three MF values of cases. Compare cases by MF.")
        return replace(self.cache.run(_pair, self.mf, self.pair_units), attributes=self.attributes)

    def shareable_settings(self) -> Settings:
        """Nor do they hold a value of an attribute that is not exported."""
        shared, asking = self.shared, self.settings.asking
        if self.settings.sharing.coded or shared.masks:
            return super().shareable_settings()
        if asking.occasion_order and not (self.has_cases and shared.may_show("occasion")):
            return self._sealed()
        # These two change no shareable file unless their attributes are exported.
        changes: dict[str, object] = {"groups_left_out": ()} if asking.groups_left_out and not shared.group_by else {}
        if asking.family and not (self.has_cases and shared.may_show(self.cast.whose)):
            changes["family"] = None
        return super().shareable_settings().changed(**changes)
