"""A study's answers about its families, and about change."""

from collections.abc import Sequence
from dataclasses import replace

from mfpy import inference
from mfpy.core.arrays import Indices
from mfpy.core.errors import Choice, InputError, Misfit, Question, quoted
from mfpy.core.labels import Finder
from mfpy.core.mentions import Mentions
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.inference import Design
from mfpy.measures import MetricFrequency
from mfpy.read.guess import words
from mfpy.study.asked_groups import AskedGroups
from mfpy.study.cache import step
from mfpy.study.cast import Cast, cast_design, find_cast, is_headed
from mfpy.study.codes import Codes
from mfpy.study.settings import Settings

# Each is kept twice: as the page shows it, and as a shareable file may.


@step("Finding who is who", kept=2)
def _cast(_: Progress, table: Table, dated: Sequence[str], role: str | None, arm: str | None) -> Cast:
    return find_cast(table.attributes, len(table.cases), dated, role, arm)


@step("Finding who is who", kept=2)
def _design(_: Progress, table: Table, cast: Cast, codes: Codes, hidden: set[str], order: Sequence[str]) -> Design:
    return cast_design(table.cases, cast, codes, hidden, order)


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
    """Gated data, with its families and people followed. A shareable file gets the same numbers as the page, without
    the parts that would show an attribute which is not exported."""

    @property
    def cast(self) -> Cast:
        """Which attributes tell the families, people, roles, occasions and arms. It holds real names."""
        if not self.has_cases or not isinstance(said := self.said, Mentions):
            raise InputError("Families and change need the lists of cases. Open those, and compare cases.")
        # A lone patient's lists may be named by their session and nothing else.
        is_dated = any(is_headed(key, words.OCCASION, words.TIME) for key in said.keys)
        dated = self.real_labels if is_dated and not self.real_attributes.playing("occasion") else []
        return self.cache.run(_cast, self.compared, dated, self._attribute("role"), self._attribute("arm"))

    def may_show(self, *parts: str) -> bool:
        """Whether the attributes behind these parts of the `cast` may be shown."""
        return not self.is_shared or {*self.cast.attributes(*parts)} <= {*self.settings.sharing.export_attributes}

    def _check_families(self) -> None:
        asking = self.settings.asking
        for option in ("role", "arm"):
            if name := getattr(asking, option):
                Finder(list(self.real_attributes), "attribute").find(name, option)
        if not self.has_cases:
            return
        if asking.family is not None:
            Finder(self.cast.choices, "family or person").find(asking.family, "family")
        if asking.occasion_order:
            if "occasion" not in self.cast.columns:
                raise Misfit("The study has no occasions to put in order.", "Leave the order out.", "occasion_order")
            if lacking := [name for name in self.cast.columns["occasion"].levels if name not in asking.occasion_order]:
                fault = f"The order of the occasions lacks {quoted(lacking)}."
                raise Misfit(fault, "Name every occasion.", "occasion_order")

    @property
    def design(self) -> Design:
        """Who gave each list, in which family and when."""
        cast = self.cast
        hidden = {name for part, name in cast.names.items() if not self.may_show(part)}
        return self.cache.run(_design, self.compared, cast, self.codes, hidden, self.settings.asking.occasion_order)

    @property
    def real_design(self) -> Design:
        """The design under real names, in which the order of the occasions is asked and given."""
        return cast_design(self.compared.cases, self.cast, Codes(), (), self.settings.asking.occasion_order)

    @property
    def _ordered_design(self) -> Design:
        if not (design := self.design).order_is_certain:
            try:
                self.real_design.check_order()
            except Question as question:
                choices = [Choice(one.label, {"occasion_order": one.options["order"]}) for one in question.choices]
                raise Question(question.text, choices) from None
        return design

    @property
    def family_agreement(self) -> inference.FamilyAgreement:
        """Real families against pseudo-families."""
        found = self.cache.run(_agree, self.proximity, self.design)
        return found if self.may_show("role") else replace(found, by_roles=())

    @property
    def family_change(self) -> inference.FamilyChange:
        """The agreement in families over time, by arm and by pair of roles."""
        found = self.cache.run(_change, self.proximity, self._ordered_design)
        if self.may_show("role"):
            return found
        trajectories = tuple(line for line in found.trajectories if not line.roles)
        return replace(found, trajectories=trajectories, differences=tuple(d for d in found.differences if not d.roles))

    @property
    def personal_change(self) -> inference.PersonalChange:
        """Each person against their own first list."""
        return self.cache.run(_follow, self.compared, self.proximity, self._ordered_design)

    @property
    def family(self) -> str:
        """The real name of the family or person on show: that of the settings, or the first. Empty for everyone."""
        if not (choices := self.cast.choices):
            raise InputError("Describing one family or person needs their names. Say which column holds them.")
        given = self.settings.asking.family
        at = None if given is None else Finder(choices, "family or person").get(given)
        return choices[at] if at is not None else min(choices, key=self.family_name) if self.codes.cases else choices[0]

    def family_name(self, real: str) -> str:
        """A family's or a person's name as it is shown."""
        return self.codes.values.get(self.cast.names.get(self.cast.whose, ""), {}).get(real, real)

    @property
    def portrait(self) -> inference.Portrait:
        """That family or person alone, on the study's N and scale."""
        if not self.may_show("group", "person"):
            raise InputError("A file describes one family or person only if their attributes are exported. Tick those.")
        design, name = self._ordered_design, self.family_name(self.family) or None
        if name and self.cast.whose == "person":
            design = design.without_families()
        return self.cache.run(_portray, self.compared, self.proximity, design, name)

    @property
    def pair_units(self) -> Indices | None:
        """What the table of pairs keeps within, unless it holds every pair."""
        return None if self.settings.asking.all_pairs or self.cast.is_alone else self.units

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
