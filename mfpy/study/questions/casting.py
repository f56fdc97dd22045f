"""Who is who in a study, and how much of that a shareable file may tell."""

from collections.abc import Sequence

from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attributes
from mfpy.core.errors import Choice, InputError, Misfit, Question, quoted
from mfpy.core.labels import Finder
from mfpy.core.mentions import Mentions
from mfpy.core.progress import Progress
from mfpy.core.table import Table
from mfpy.inference import Design
from mfpy.study.cache import step
from mfpy.study.gate import Gated
from mfpy.study.hiding.codes import Codes
from mfpy.study.questions.cast import Cast, cast_design, find_cast, name_occasions

# Each is kept twice: as the page shows it, and as a shareable file may.


@step("Finding who is who", kept=2)
def _cast(
    _: Progress, table: Table, said: Mentions, codes: Codes, one_person: bool | None, role: str | None, arm: str | None
) -> Cast:
    real = {code: name for name, code in codes.cases.items()}
    labels = [real.get(label, label) for label in table.cases]
    headings = said.keys or [table.attributes.playing("occasion") or ""]
    is_dated = name_occasions(labels, headings) if one_person is None else one_person
    return find_cast(table.attributes, labels, is_dated, role, arm)


@step("Finding who is who", kept=2)
def _design(_: Progress, table: Table, cast: Cast, codes: Codes, hidden: set[str], order: Sequence[str]) -> Design:
    return cast_design(table.cases, cast, codes, hidden, order)


class Casting(Gated):
    """Gated data, with its families, people and occasions."""

    @property
    def has_cases(self) -> bool:
        """Whether the rows of the matrix are cases from a table, which attributes can describe."""
        return self.has_table and self.settings.measuring.compare == "cases"

    @property
    def real_attributes(self) -> Attributes:
        """Those that settings name. They must reach no file."""
        return table.attributes if isinstance(table := self.prepared, Table) else Attributes()

    def _attribute(self, option: str) -> str | None:
        """The attribute that a setting names, as the data spells it, if it is there."""
        name, finder = getattr(self.settings, option), Finder(list(self.real_attributes), "attribute")
        return name and (None if finder.get(name) is None else finder.name(name))

    def _check_attributes(self, *options: str) -> None:
        for option in options:
            if name := getattr(self.settings, option):
                Finder(list(self.real_attributes), "attribute").find(name, option)

    @property
    def cast(self) -> Cast:
        """Which attributes tell the families, people, roles, occasions and arms. It holds real names."""
        if not self.has_cases or not isinstance(said := self.said, Mentions):
            raise InputError("Families and change need the lists of cases. Open those, and compare cases.")
        choices = self.settings.asking.one_person, self._attribute("role"), self._attribute("arm")
        return self.cache.run(_cast, self.compared, said, self.codes, *choices)

    @property
    def units(self) -> Indices | None:
        """Which rows of the matrix belong together, for resampling. One family alone would always come back whole, so
        there the lists are drawn singly."""
        units = self.cast.units() if self.has_cases else None
        return units if units is not None and units.any() else None

    @property
    def persons(self) -> Indices | None:
        """Which rows of the matrix are one person's."""
        return self.cast.units(by_family=False) if self.has_cases else None

    def may_show(self, *parts: str) -> bool:
        """Whether the attributes behind these parts of the `cast` may be shown."""
        return not self.is_shared or {*self.cast.attributes(*parts)} <= {*self.settings.sharing.export_attributes}

    @property
    def design(self) -> Design:
        """Who gave each list, in which family and when."""
        cast, ticked = self.cast, self.settings.sharing.export_attributes
        hidden = {*cast.names.values()} - {*ticked} if self.is_shared else set()
        return self.cache.run(_design, self.compared, cast, self.codes, hidden, self.settings.asking.occasion_order)

    @property
    def occasions_as_read(self) -> list[str]:
        """The occasions' real names, in the order in which the file first has them."""
        name, present = self.cast.names.get("occasion"), set(self.cast.columns["occasion"].levels)
        return [one for one in dict.fromkeys(self.real_attributes[name] if name else self.said.cases) if one in present]

    @property
    def ordered_design(self) -> Design:
        """The `design`, once the order of its occasions is known."""
        if not (design := self.design).order_is_certain:
            order = self.occasions_as_read
            text = f"The occasions' names do not tell their order. From first to last, is it {quoted(order, 20)}?"
            raise Question(text, [Choice("Yes, that is their order", {"occasion_order": order})])
        return design

    def _check_order(self) -> None:
        if not (order := self.settings.asking.occasion_order) or not self.has_cases:
            return
        if "occasion" not in self.cast.columns:
            raise Misfit("The study has no occasions to put in order.", "Leave the order out.", "occasion_order")
        if lacking := [name for name in self.cast.columns["occasion"].levels if name not in order]:
            fault = f"The order of the occasions lacks {quoted(lacking)}."
            raise Misfit(fault, "Name every occasion.", "occasion_order")
