"""The kinds of rule. Each acts on what it finds, and adds a query if that rests on one sign."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

from mfpy.core.errors import Choice
from mfpy.read.guess.profile import Profile
from mfpy.read.guess.sketch import SURE, Sketch
from mfpy.read.options import LAYOUTS, ROLE_OPTIONS, Layout, Role
from mfpy.read.plan import Query, column_names
from mfpy.read.wording import state_role


def ask_layout(doubt: str, layouts: str) -> Query:
    return Query(doubt, [Choice(LAYOUTS[cast(Layout, name)], {"layout": name}) for name in layouts.split()])


class Lay(NamedTuple):
    """Settles the layout, if no rule has."""

    signs: Callable[[Sketch], int]
    layouts: str
    doubt: str = ""

    def apply(self, sketch: Sketch) -> Sketch:
        if sketch.layout is None and (signs := self.signs(sketch)):
            sketch.layout = cast(Layout, self.layouts.split()[0])
            if signs < SURE:
                sketch.queries.append(ask_layout(self.doubt, self.layouts))
        return sketch


def each(signs: Callable[[Sketch, Profile], int]) -> Callable[[Sketch], dict[Profile, int]]:
    """For a rule that judges one column at a time."""
    return lambda sketch: {column: signs(sketch, column) for column in sketch.free}


class Give(NamedTuple):
    """Gives a role to every free column that shows a sign of it. `signs` counts them, or lists a column for each."""

    within: str
    signs: Callable[[Sketch], Iterable[Profile]]
    role: Role
    reason: str
    otherwise: str = ""

    def apply(self, sketch: Sketch) -> Sketch:
        signs = Counter(self.signs(sketch) if (sketch.layout or "any") in self.within.split() else ())
        if not (found := {column: signs[column] for column in sketch.free if signs[column]}):
            return sketch
        given = self.choose(sketch, found, cast(list[Role], self.otherwise.split()))
        return sketch.assign(given, self.role, self.reason)

    def choose(self, sketch: Sketch, found: dict[Profile, int], others: list[Role]) -> list[Profile]:
        if others and (weak := [column for column, signs in found.items() if signs < SURE]):
            singly = [([column], others[0]) for column in weak if 1 < len(weak) < 5]
            self.ask(sketch, weak, [(weak, role) for role in (self.role, *others)] + singly)
        return list(found)

    def ask(self, sketch: Sketch, doubtful: list[Profile], answers: list[tuple[list[Profile], Role]]) -> None:
        text = f"The role of the {column_names(doubtful, 30)} is in doubt ({self.reason})."
        labels, choices = [column.name for column in sketch.having("label")], []
        for columns, role in answers:
            names = [column.name for column in columns]
            options = sketch.options.plus(ROLE_OPTIONS[role], names) | {"layout": sketch.layout}
            if any(role == "label" for _, role in answers):  # Then every answer must say which the labels are.
                options["labels"] = labels + names * (role == "label")
            choices.append(Choice(state_role(role, names, 4), options))
        sketch.queries.append(Query(text, choices, doubtful))


class Pick(Give):
    """Gives a role to the column with the most signs of it. If several show one, each is offered."""

    def choose(self, sketch: Sketch, found: dict[Profile, int], others: list[Role]) -> list[Profile]:
        ranked = sorted(found, key=lambda column: -found[column])
        if len(ranked) > 1 or (others and found[ranked[0]] < SURE):
            self.ask(sketch, ranked, [([c], self.role) for c in ranked[:12]] + [(ranked, role) for role in others])
        return ranked[:1]
