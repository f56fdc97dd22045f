"""Families and change: agreement, its course, each person's own change, one family alone, and the pairs."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial

from mfpy import draw
from mfpy.core.errors import InputError, counted
from mfpy.export.sheet import Sheet
from mfpy.inference import Course
from mfpy.inference.ties import MOST_TIES, count_pairs
from mfpy.study.questions.cast import MOST_ARMS, plural
from mfpy.study.sections import family_findings as findings
from mfpy.study.sections import family_tables as tables
from mfpy.study.sections.answers import Answering, Tables
from mfpy.study.sections.section import Block, Picture, Writer

HOLM = (
    "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics, "
    "6(2), 65–70."
)
WELCH = (
    "Welch, B. L. (1947). The generalization of “Student's” problem when several different population variances are "
    "involved. Biometrika, 34(1–2), 28–35."
)
REFUSALS = {
    "family_agreement": "Members could not be compared with strangers as the data stands.",
    "family_change": "Members' agreement could not be followed over time as the data stands.",
    "personal_change": "People could not be compared with their own first list as the data stands.",
    "portrait": "One family or person could not be described as the data stands.",
}
"""The reason may quote the data, so a report does not give it."""
MOST_ROWS = 30
"""Of a table in the report."""
ROLE_CHARTS = ["change-by-roles", *(f"change-by-roles-{arm + 1}" for arm in range(MOST_ARMS))]


class Families(Answering):
    title = "Families and change"

    @property
    def applies(self) -> bool:
        """The page can always offer the pairs. Files have this section only if it holds something."""
        if not (self.analysis.has_cases and self.analysis.has_items):
            return False
        return not self.analysis.is_shared or bool(self.asked) or self.lists_pairs or self.settings.asking.all_pairs

    @cached_property
    def asked(self) -> list[str]:
        """The results that the study's design calls for, as properties of the analysis, in the order of telling."""
        cast = self.analysis.cast
        has_families = "group" in cast.columns and not cast.is_alone
        has_occasions = "occasion" in cast.columns and len(cast.columns["occasion"].levels) > 1
        wanted = {
            "family_agreement": has_families,
            "family_change": has_families and has_occasions,
            "personal_change": has_occasions and ("person" in cast.columns or cast.people == 1),
        }
        results, portrait = [result for result, is_wanted in wanted.items() if is_wanted], ["portrait"] * self._portrays
        return portrait + results if cast.is_alone else results + portrait

    @property
    def _portrays(self) -> bool:
        """The page shows one family wherever there is one. Files do so only on request, and if they may name it."""
        analysis, cast, is_picked = self.analysis, self.analysis.cast, self.settings.asking.family is not None
        if analysis.is_shared:
            return (is_picked or self.is_self_evident) and analysis.may_show("group", "person")
        return bool(cast.choices) and (is_picked or cast.is_declared or cast.is_alone)

    @property
    def is_self_evident(self) -> bool:
        """Whether the study is one family's or one person's, whose portrait therefore comes unasked."""
        return self.analysis.cast.is_alone and self.analysis.cast.is_declared

    @cached_property
    def answered(self) -> list[str]:
        return [result for result in self.asked if self.has(result)]

    @property
    def lists_pairs(self) -> bool:
        """Whether the table of pairs is small enough to come unasked. Its rows tell who belongs together."""
        analysis, cast = self.analysis, self.analysis.cast
        if not (analysis.uses_mf and cast.is_declared) or self.settings.asking.all_pairs:
            return False
        if (units := analysis.pair_units) is None:
            return cast.is_alone and len(analysis.proximity) ** 2 <= 2 * MOST_TIES
        return analysis.may_show(cast.whose) and 0 < count_pairs(units) <= MOST_TIES

    def asked_tables(self) -> Mapping[str, Tables]:
        analysis, kind, noun = self.analysis, self.analysis.proximity.kind, self.analysis.cast.noun
        each: Tables = {"persons": self.persons} if analysis.may_show("group", "person") else {}
        every: dict[str, Tables] = {
            "family_agreement": {"families": lambda: tables.agreement(analysis.family_agreement, noun)},
            "family_change": {
                "change": lambda: tables.trajectories(analysis.family_change, noun),
                "change-tests": lambda: tables.changes(analysis.family_change, noun),
            },
            "personal_change": {"first-list": lambda: tables.first_lists(analysis.personal_change, kind, noun)} | each,
            "portrait": {"family-problems": lambda: tables.problems(analysis.portrait)},
        }
        return {result: every[result] for result in self.asked}

    def tables(self) -> Tables:
        return super().tables() | ({"pairs": self.pairs} if self.lists_pairs else {})

    def files(self) -> dict[str, Writer]:
        return super().files() | ({"pairs.csv": self.as_csv(self.pairs)} if self.settings.asking.all_pairs else {})

    def pairs(self) -> Sheet:
        found = self.analysis.pairs
        return Sheet("Pairs", found.header, found.rows())

    def persons(self, courses: list[Course] | None = None, narrow: bool = False) -> Sheet:
        """Everybody's change, or that of one family's members."""
        return tables.persons(courses or self.analysis.personal_change.courses, self.analysis.proximity.kind, narrow)

    @property
    def courses(self) -> list[Course]:
        """Those of the people in the portrait who gave two lists or more."""
        cases = {case for sitting in self.analysis.portrait.sittings for case in sitting.cases}
        with suppress(InputError):
            return [course for course in self.analysis.personal_change.courses if course.first_case in cases]
        return []

    # Figures

    @property
    def role_charts(self) -> dict[str, str | None]:
        """The figures with a line for each pair of roles, and the arm that each is of."""
        with suppress(InputError):
            lines = self.analysis.family_change.trajectories
            arms = dict.fromkeys(line.arm for line in lines if line.roles)
            return dict(zip(ROLE_CHARTS, arms, strict=False))
        return {}

    def pictures(self) -> list[Picture]:
        return [picture for result in self.answered for picture in self._pictures(result)]

    def _pictures(self, result: str) -> Iterator[Picture]:
        analysis = self.analysis
        if result == "family_agreement":
            caption = "How alike members' lists are, beside those of strangers who take their places."
            yield Picture("families", caption, lambda: draw.family_chart(analysis.family_agreement))
        elif result == "family_change":
            caption = "How alike members' lists are on each occasion."
            yield Picture("change", caption, lambda: draw.arm_trajectories(analysis.family_change))
            for name in self.role_charts if analysis.is_shared else ROLE_CHARTS:
                yield Picture(name, "How alike each pair of roles is on each occasion.", partial(self._by_roles, name))
        elif result == "personal_change":
            yield Picture("first-list", "How like the same person's first list each later one is.", self._first_lists)
        else:
            if not analysis.is_shared or analysis.portrait.trees:
                caption = "The shorter the path between two lists, the more alike they are."
                yield Picture("family-trees", caption, lambda: draw.small_trees(analysis.portrait.trees))
            if not analysis.is_shared or analysis.portrait.problems:
                caption = "Each list's score for each problem."
                yield Picture("family-problems", caption, self._problems, uses_matrix=False)

    def _by_roles(self, name: str) -> draw.Figure:
        return draw.role_trajectories(self.analysis.family_change, self.role_charts.get(name))

    def _first_lists(self) -> draw.Figure:
        found, each = self.analysis.personal_change, self.analysis.may_show("group", "person")
        return draw.first_list_chart(found, found.courses if each and self.analysis.cast.is_alone else None)

    def _problems(self) -> draw.Figure:
        found = self.analysis.portrait
        return draw.person_change(self.courses[0]) if found.over_time and self.courses else draw.problem_grid(found)

    # Words

    def has_own_finding(self, result: str) -> bool:
        """A lone person's change is told once, with their portrait."""
        return result != "personal_change" or self.analysis.cast.people > 1 or "portrait" not in self.asked

    def finding(self, result: str) -> str:
        """The finding of one of `asked`."""
        analysis, kind, cast = self.analysis, self.analysis.proximity.kind, self.analysis.cast
        arm = cast.names.get("arm", "")
        sentences = {
            "family_agreement": lambda: findings.agreement(analysis.family_agreement, cast.noun),
            "family_change": lambda: findings.change(analysis.family_change, cast.noun, arm),
            "personal_change": lambda: findings.first_lists(analysis.personal_change, kind, cast.noun, arm),
            "portrait": lambda: findings.portrait(analysis.portrait, self.courses, kind),
        }
        return " ".join(sentences[result]())

    def remarks(self, result: str) -> Iterator[str]:
        """What a reader of that finding should also know."""
        analysis = self.analysis
        if result == "family_change":
            yield from findings.beyond_strangers(analysis.family_change, analysis.cast.noun)
        if result == "personal_change" and (once := analysis.personal_change.once):
            yield f"We left out {counted(once, 'list')} with no other from the same person."
        if result == "portrait":
            yield "This is a description, and no test is possible."
        if result == self.asked[0] and (left_out := analysis.design.left_out):
            yield f"We left out {left_out.counted} whose group, person or occasion is blank."

    def methods(self) -> Iterator[str]:
        shared = Families(self.analysis.shared)
        analysis, answered, units = shared.analysis, shared.answered, plural(self.analysis.cast.noun)
        if "family_agreement" in answered:
            yield (
                f"Real {units} were compared with pseudo-{units} in a one-sided test. Members were shuffled among them "
                f"{analysis.family_agreement.permutations} times, and each kept any role and all their occasions."
            )
            if analysis.family_agreement.by_roles:
                yield "The tests for pairs of roles were corrected for their number (Holm, 1979)."
        if "family_change" in answered:
            yield (
                f"Change in agreement was the linear trend within each pair of members, with jackknife intervals and "
                f"t tests over whole {units}."
            )
            if analysis.family_change.differences:
                yield "Arms were compared without assuming equal variances (Welch, 1947)."
        if "personal_change" in answered:
            yield "Each person's later lists were compared with their own first."

    def references(self) -> list[str]:
        return [HOLM, WELCH]

    def report(self) -> Iterator[Block]:
        analysis, answered = self.analysis, self.answered
        pictures, sheets = {picture.name: picture for picture in self.pictures()}, self.tables()
        sheets["overall-change"] = lambda: tables.changes(analysis.family_change, analysis.cast.noun, by_roles=False)
        sheets |= {"persons": partial(self.persons, narrow=True)} if "persons" in sheets else {}
        parts = {
            "family_agreement": (["families"], "families"),
            "family_change": (["change", "change-by-roles"], "overall-change"),
            "personal_change": (["first-list"], "persons" if analysis.cast.is_alone else "first-list"),
            "portrait": (["family-trees", "family-problems"], ""),
        }
        for result in self.asked:
            if result not in answered:
                yield REFUSALS[result]
                continue
            names, table = parts[result]
            whose = analysis.family_name(analysis.family) if result == "portrait" else ""
            told = [f"This is {whose} alone."] * bool(whose) + [self.finding(result), *self.remarks(result)]
            yield " ".join(told) if self.has_own_finding(result) else ""
            yield from (pictures[name] for name in names if name in pictures)
            yield from [sheets[table]().first(MOST_ROWS)] if table in sheets else []
