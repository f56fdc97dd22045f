"""A study's answer to whether its groups' lists differ."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mfpy import inference
from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.errors import Choice, InputError, Misfit, Question, listing
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.study.cache import step
from mfpy.study.questions.cast import MOST_ARMS, is_arm, is_few
from mfpy.study.questions.casting import Casting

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


def _may_group(values: Attribute) -> bool:
    """Not so a constant, a person, or a text that most cases have to themselves."""
    is_name = values.kind == "category" and len(values.levels) > max(MOST_ARMS, len(values) / 2)
    return len(values.levels) > 1 and values.part != "person" and not is_name


class AskedGroups(Casting):
    """A study with its groups compared."""

    def _check_groups(self) -> None:
        self._check_attributes("group_by")
        asking, attributes = self.settings.asking, self.real_attributes
        for value in asking.groups_left_out:
            if not (name := self._attribute("group_by")) or value not in attributes[name].levels:
                fault = f'There is no group "{value}" to leave out.'
                raise Misfit(fault, "Give a value of the attribute that is compared.", "groups_left_out", value)

    @property
    def possible_groups(self) -> list[str]:
        """The attributes that can be compared, the plainest first."""
        columns = self.compared.attributes if self.has_cases else Attributes()

        def plainness(name: str) -> tuple[bool, bool, int]:
            own = columns[name]
            return bool(own.part), not is_arm(name), len(own.levels) if own.kind == "category" else MOST_ARMS + 1

        possible = (name for name, own in columns.items() if _may_group(own) and not self._is_measured(name))
        return sorted(possible, key=plainness)

    def _is_measured(self, name: str) -> bool:
        return name in (self.options(self.settings.measuring.measure).get("types") or ())

    @property
    def group_by(self) -> str | None:
        """The attribute whose groups are compared: that of the settings, or the plainest. Files hold only one that is
        both chosen and exported."""
        chosen = self._attribute("group_by") if self.has_cases else None
        if self.is_shared:
            return chosen if chosen in self.settings.sharing.export_attributes else None
        return chosen or next(iter(self.possible_groups), None)

    @property
    def kept_whole(self) -> str | None:
        """What is permuted whole: the family or else, and where families are compared, the person."""
        cast = self.cast
        if "group" in cast.columns and cast.names["group"] != self.group_by:
            return cast.noun
        return "person" if "person" in cast.columns else None

    def _check_kind(self, name: str, values: Attribute) -> None:
        """Arms that are numbered 1, 2, 3 are most likely no amounts."""
        given = self.settings.preparation.attribute_types
        if values.kind == "number" and is_arm(name) and is_few(values) and name not in dict(given):
            kinds = {"category": "They name separate groups", "number": "They are amounts"}
            choices = [Choice(text, {"attribute_types": [*given, (name, kind)]}) for kind, text in kinds.items()]
            raise Question(f'"{name}" holds the numbers {listing(values.levels)}. What do they stand for?', choices)

    def _ask_groups(self, ask: Callable[[Attribute, str, Indices | None, Sequence[str]], Result]) -> Result:
        if not (name := self.group_by):
            raise InputError("Comparing groups needs an attribute of the cases, such as their treatment. Choose one.")
        if (cast := self.cast).is_one_unit:
            raise InputError(f"These are the lists of one {cast.noun}, so there is nothing to test.")
        if self._is_measured(name):
            raise InputError(f'"{name}" is a part of the measure, so its groups must differ. Choose another attribute.')
        values, codes = self.attributes[name], self.codes.values.get(name, {})
        self._check_kind(name, values)
        left_out = [codes.get(value, value) for value in self.settings.asking.groups_left_out]
        try:
            return ask(values, values.kind, cast.units(by_family=values.part != "group"), left_out)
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
