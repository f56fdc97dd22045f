"""The kinds of rule. Each acts on what it finds, and adds a query if that rests on one sign."""

from collections.abc import Callable
from dataclasses import dataclass

from mfpy.core.errors import Choice, quoted
from mfpy.read.guess.profile import Profile
from mfpy.read.guess.sketch import SURE, Sketch
from mfpy.read.options import LAYOUTS, Role
from mfpy.read.plan import Query, column_names

_ANSWERS: dict[Role, str] = {
    "label": "Name the cases by {}",
    "item": "Take items from {}",
    "score": "Take the scores from {}",
    "order": "Take the lists' order from {}",
    "attribute": "Describe the cases by {}",
    "ignored": "Leave out {}",
}


@dataclass(frozen=True)
class Lay:
    """Settles the layout, if no rule has."""

    signs: Callable[[Sketch], int]
    layouts: str
    doubt: str = ""

    def apply(self, sketch: Sketch) -> None:
        if sketch.layout is None and (signs := self.signs(sketch)):
            fitting = [layout for name in self.layouts.split() for layout in LAYOUTS if layout == name]
            sketch.layout = fitting[0]
            if signs < SURE:
                sketch.queries.append(Query(self.doubt, [Choice(LAYOUTS[name], {"layout": name}) for name in fitting]))


@dataclass(frozen=True)
class Check:
    """May add a query."""

    within: str
    finds: Callable[[Sketch], Query | None]

    def apply(self, sketch: Sketch) -> None:
        if (sketch.layout or "any") in self.within.split() and (query := self.finds(sketch)):
            sketch.queries.append(query)


@dataclass(frozen=True)
class Give:
    """Gives a role to every column without one that shows a sign of it."""

    within: str
    signs: Callable[[Sketch, Profile], int]
    role: Role
    reason: str
    otherwise: str = ""

    def apply(self, sketch: Sketch) -> None:
        columns = sketch.having(None) if (sketch.layout or "any") in self.within.split() else []
        if not (found := {column: signs for column in columns if (signs := self.signs(sketch, column))}):
            return
        others = [role for name in self.otherwise.split() for role in _ANSWERS if role == name]
        given, answers = self.decide(found, others)
        if len(answers) > 1:
            doubtful = list(dict.fromkeys(column for columns, _ in answers for column in columns))
            text = f"The role of the {column_names(doubtful, 30)} is in doubt ({self.reason})."
            labelling = any(role == "label" for _, role in answers)
            sketch.queries.append(Query(text, [_answer(sketch, *answer, labelling) for answer in answers], doubtful))
        sketch.assign(given, self.role, self.reason)

    def decide(
        self, found: dict[Profile, int], others: list[Role]
    ) -> tuple[list[Profile], list[tuple[list[Profile], Role]]]:
        """The columns that get the role, and the answers: some columns and a role, the proposed first."""
        weak = [column for column, signs in found.items() if signs < SURE]
        singly = [([column], role) for column in weak for role in others[:1]] * (1 < len(weak) < 5)
        return list(found), [(weak, role) for role in (self.role, *others) if weak] + singly


class Pick(Give):
    """Gives a role to the column with the most signs of it. If several show one, each is offered."""

    def decide(
        self, found: dict[Profile, int], others: list[Role]
    ) -> tuple[list[Profile], list[tuple[list[Profile], Role]]]:
        ranked = sorted(found, key=lambda column: -found[column])
        others = others if len(ranked) > 1 or found[ranked[0]] < SURE else []
        together = [self.role] if self.within == "cell" and len(ranked) > 1 else []
        return ranked[:1], [([c], self.role) for c in ranked[:12]] + [(ranked, role) for role in others + together]


def _answer(sketch: Sketch, columns: list[Profile], role: Role, labelling: bool) -> Choice:
    """Where labels are in doubt, every answer says which columns they are."""
    answer = sketch.giving(_ANSWERS[role].format(quoted((column.name for column in columns), 4)), columns, role)
    labels = [column.name for column in sketch.having("label") + columns * (role == "label")]
    return Choice(answer.label, {**answer.options, "labels": labels}) if labelling else answer
