"""A study's nearest cases to one list, and the outcome to expect from them."""

from collections.abc import Mapping
from dataclasses import dataclass

from mfpy.core.arrays import Indices
from mfpy.core.attributes import Attribute
from mfpy.core.errors import Choice, InputError, Question
from mfpy.core.labels import Finder
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.inference import Matches, Outlook, expected_outcome, match
from mfpy.measures import MetricFrequency
from mfpy.study.cache import step
from mfpy.study.options import FILTERS
from mfpy.study.questions.casting import Casting
from mfpy.study.questions.new_list import NewList


@step("Finding the nearest cases")
def _match(
    _: Progress,
    mf: MetricFrequency,
    scores: Mapping[str, float] | str,
    count: int,
    where: dict[str, list[str]],
    units: Indices | None,
) -> Matches:
    return match(mf.table, scores, count, mf.n, mf.scale_max, where=where, units=units)


@step("Leaving out each case in turn")
def _expect(progress: Progress, mf: MetricFrequency, overall: Proximity, found: Matches, outcome: Attribute) -> Outlook:
    return expected_outcome(mf.table, overall, found, outcome, progress=progress)


@dataclass(frozen=True)
class Matched:
    """The options of `Matching`, applied to a study. Cases and items go by their codes, if they have any."""

    study: Casting

    @property
    def case(self) -> str | None:
        """The case that is matched, unless a new list is."""
        matching, study = self.study.settings.matching, self.study
        if matching.case_to_match is None:
            return None
        if matching.new_list:
            choices = Choice("The new list", {"case_to_match": None}), Choice("The case", {"new_list": []})
            raise Question("Both a new list and a case are given. Which is to be matched?", choices)
        if (row := Finder(study.real_labels, "case").get(matching.case_to_match)) is None:
            raise InputError("The case to match is not among those analysed. Check its name, or pick another.")
        return study.proximity.labels[row]

    @property
    def found(self) -> Matches:
        study = self.study
        if not study.uses_mf or study.settings.measuring.part != "overall":
            raise Question(
                "Matching uses the overall MF similarity, and the study is set to another measure.",
                [Choice("Use overall MF for the whole study", {"measure": "mf", "part": "overall"})],
            )
        if (scores := self.case) is None:
            codes = study.codes.items
            return self._nearest({codes.get(item, item): score for item, score in NewList(study).scores().items()})
        return self._nearest(scores)

    def outlook(self, outcome: Attribute) -> Outlook:
        """Accuracy is judged on the study's own matrix."""
        found = self.found
        return self.study.cache.run(_expect, self.study.mf, self.study.proximity, found, outcome)

    def _nearest(self, scores: Mapping[str, float] | str) -> Matches:
        study, matching = self.study, self.study.settings.matching
        where = {name: self._passing(name) for name in matching.filtered}
        try:
            return study.cache.run(_match, study.mf, scores, matching.match_count, where, study.cast.units())
        except Question as question:
            raise Question(question.text, list(map(self._by_name, question.choices))) from None

    def _passing(self, name: str) -> list[str]:
        """The values of an attribute that pass its filters."""
        matching, attributes = self.study.settings.matching, self.study.table.attributes
        if name not in attributes:
            rest = {kind: [[*pair] for pair in getattr(matching, kind) if pair[0] != name] for kind in FILTERS}
            rest = {kind: pairs for kind, pairs in rest.items() if len(pairs) < len(getattr(matching, kind))}
            raise Question(f'A filter names "{name}", and there is no such attribute.', [Choice("Drop it", rest)])
        column, values = attributes[name], Finder(attributes[name].levels, "value")
        wanted = {values.name(value) for own, value in matching.match_where if own == name}
        least, most = dict(matching.match_least).get(name), dict(matching.match_most).get(name)
        return [
            text
            for text, number in dict(zip(column, column.numbers.tolist(), strict=True)).items()
            if text and (not wanted or text in wanted)
            if (least is None or number >= least) and (most is None or number <= most)
        ]

    def _by_name(self, choice: Choice) -> Choice:
        """Tops by position would mean other items as a setting, since codes put the items in another order."""
        if not isinstance(tops := choice.options.get("scale_max"), list):
            return choice
        real = {code: item for item, code in self.study.codes.items.items()}
        pairs = [[real.get(item, item), top] for item, top in zip(self.study.table.items, tops, strict=True)]
        return Choice(choice.label, {"item_tops": pairs})
