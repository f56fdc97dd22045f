"""A study's answer to whether its groups' lists differ."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mfpy import inference
from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.errors import Choice, InputError, Misfit, Question
from mfpy.core.labels import Finder
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.study.cache import step
from mfpy.study.gate import Gated

Result = TypeVar("Result")


@step("Comparing the groups", kept=4)
def _compare(
    progress: Progress, proximity: Proximity, values: Attribute, kind: str, units: Indices | None, out: Sequence[str]
) -> inference.GroupTest:
    return inference.compare_groups(proximity, values, units, leave_out=out, progress=progress)


@step("Testing the items", kept=4)
def _tell(
    progress: Progress, table: Table, values: Attribute, kind: str, units: Indices | None, out: Sequence[str]
) -> inference.TellingItems:
    return inference.telling_items(table, values, units, leave_out=out, progress=progress)


class AskedGroups(Gated):
    """Gated data, with its groups compared."""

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

    def _check_groups(self) -> None:
        asking, attributes = self.settings.asking, self.real_attributes
        if asking.group_by is not None:
            Finder(list(attributes), "attribute").find(asking.group_by, "group_by")
        for value in asking.groups_left_out:
            if not (name := self._attribute("group_by")) or value not in attributes[name].levels:
                fault = f'There is no group "{value}" to leave out.'
                raise Misfit(fault, "Give a value of the attribute that is compared.", "groups_left_out", value)

    @property
    def possible_groups(self) -> list[str]:
        """The attributes that can be compared, the plainest first."""
        columns = self.compared.attributes if self.has_cases else Attributes()

        def plainness(name: str) -> tuple[bool, int]:
            return bool(columns[name].part), len(columns[name].levels) if columns[name].kind == "category" else 7

        return sorted((n for n, own in columns.items() if own.part != "person" and len(own.levels) > 1), key=plainness)

    @property
    def group_by(self) -> str | None:
        """The attribute whose groups are compared: that of the settings, or the plainest. Files hold only one that is
        both chosen and exported."""
        chosen = self._attribute("group_by") if self.has_cases else None
        if self.is_shared:
            return chosen if chosen in self.settings.sharing.export_attributes else None
        return chosen or next(iter(self.possible_groups), None)

    def _ask_groups(self, ask: Callable[[Attribute, str, Indices | None, Sequence[str]], Result]) -> Result:
        if not (name := self.group_by):
            raise InputError("Comparing groups needs an attribute of the cases, such as their treatment. Choose one.")
        if name in (self.options(self.settings.measuring.measure).get("types") or ()):
            raise InputError(f'"{name}" is a part of the measure, so its groups must differ. Choose another attribute.')
        values, codes = self.attributes[name], self.codes.values.get(name, {})
        left_out = [codes.get(value, value) for value in self.settings.asking.groups_left_out]
        try:
            return ask(values, values.kind, self.persons if values.part == "group" else self.units, left_out)
        except Question as question:
            (choice,), real = question.choices, {code: value for value, code in codes.items()}
            small = choice.options["leave_out"]
            assert isinstance(small, list)
            answer = {"group_by": name, "groups_left_out": [real.get(value, value) for value in small]}
            raise Question(question.text, [Choice(choice.label, answer)]) from None

    @property
    def group_test(self) -> inference.GroupTest:
        """PERMANOVA, spread and mean proximities by `group_by`. Families and people are permuted whole."""
        return self._ask_groups(lambda *given: self.cache.run(_compare, self.proximity, *given))

    @property
    def telling_items(self) -> inference.TellingItems:
        """The items that tell those groups apart."""
        return self._ask_groups(lambda *given: self.cache.run(_tell, self.compared, *given))
