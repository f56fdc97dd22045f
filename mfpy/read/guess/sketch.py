"""The plan in the making, and the evidence that the roles given so far leave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.errors import Choice
from mfpy.core.text import folded
from mfpy.read.cells import keys_of, level_count
from mfpy.read.guess import words
from mfpy.read.guess.frame import Frame
from mfpy.read.guess.profile import Profile, series
from mfpy.read.options import Layout, ReadOptions, Role, role_changes
from mfpy.read.plan import Query, Verdict

WEAK, SURE = 1, 2
"""A rule gives its count of signs. `True` is one."""
Found = TypeVar("Found")


def kept(find: Callable[["Sketch"], Found]) -> Callable[["Sketch"], Found]:
    """Evidence that is worked out once, and kept until a role is given."""

    @wraps(find)
    def recall(sketch: "Sketch") -> Found:
        found: Found = sketch.evidence[find] if find in sketch.evidence else find(sketch)
        sketch.evidence[find] = found
        return found

    return recall


@dataclass(eq=False)
class Sketch:
    frame: Frame
    options: ReadOptions
    layout: Layout | None
    roles: dict[Profile, Verdict] = field(default_factory=dict)
    queries: list[Query] = field(default_factory=list)
    evidence: dict[object, Any] = field(default_factory=dict)

    def assign(self, columns: Sequence[Profile], role: Role, reason: str) -> None:
        if columns:
            self.roles |= dict.fromkeys(columns, Verdict(role, reason))
            self.evidence.clear()

    def having(self, role: Role | None) -> list[Profile]:
        """The columns with this role. `None` gives those that have none yet."""
        if role not in self.evidence:
            self.evidence[role] = [c for c in self.frame.columns if self.roles.get(c, (None,))[0] == role]
        columns: list[Profile] = self.evidence[role]
        return columns

    def giving(self, label: str, columns: Sequence[Profile], role: Role) -> Choice:
        """The answer that gives these columns a role."""
        names = [column.name for column in self.frame.columns]
        changes = role_changes(self.options, names, [column.name for column in columns], role)
        return Choice(label, changes | {"layout": self.layout})

    def is_worded(self, column: Profile) -> bool:
        """Whether its words are answers: on a known scale, or with scores from the user."""
        return column.known_answers or any(folded(word) in column.vocabulary for word, _ in self.options.words)

    def varies(self, column: Profile) -> bool:
        return column.changes_within(self.cases) > 0

    @property
    def size(self) -> int:
        return len(self.frame.rows)

    @property
    @kept
    def label(self) -> Profile | None:
        """The column that names the cases, or else the likeliest: one that is named so, or the first."""
        columns = [column for column in self.having(None) if column.codes.any() and not column.is_remark]
        if self.having("label") or self.options.labels is not None or not columns:
            return next(iter(self.having("label")), None)
        first, *others = columns
        rated = bool(self.options.words) and self.is_worded(first)
        plain = first.textual and first.unique and first.position == 1 and not (first.named(words.ITEM) or rated)
        if plain or first.names_cases:
            return first
        # `Code` or `Name` may head a list's items, so it must have a value for each row to overrule the first column.
        named = [c for c in others if c.names_cases and (c.unique or c.named(words.IDENTIFIER, words.PERSON))]
        named += [c for c in others[:1] if first.is_index and c.textual and (c.unique or c.in_runs)]
        return next(iter(named), None if rated else first)

    @property
    @kept
    def cases(self) -> Indices:
        """For each row, a number that it shares with the rows of the same label."""
        return keys_of(self.having("label") or [self.label]) if self.label else np.arange(self.size)

    @property
    def spare(self) -> int:
        """How many rows repeat a label."""
        return self.size - level_count(self.cases)

    @property
    def stacked(self) -> bool:
        """Whether labels mostly repeat."""
        return 3 * self.spare >= self.size

    @property
    @kept
    def contents(self) -> list[Profile]:
        """The columns that could hold items or scores."""
        sessions = {c for members in series(self.having(None)) for c in members if c.named(words.OCCASION)}
        free = [c for c in self.having(None) if c in sessions or not (c is self.label or c.is_fact)]
        columns = (column for column in free + self.having("item") + self.having("score") if not column.empty)
        return sorted(columns, key=lambda column: column.position)

    @property
    @kept
    def texts(self) -> list[Profile]:
        """Those that could list items. Items may be listed by number, but only the headings can say so."""
        named = [c for c in self.contents if c.named(words.ITEM) and not c.named(words.SCORE)]
        rates = [c for c in self.contents if c.named(words.SCORE) and (c.few_words or not c.textual) and named]
        texts = {c for c in self.contents if c.coded or (c.textual and not self.is_worded(c))} - {*rates}
        if not texts and (len(named) == len(rates) > 1 or (self.spare and len(self.contents) <= 2)):
            texts |= {*named}
        # The last of `Item 1` to `Item 9` may hold so little that it looks like scores.
        texts.update(*(members for members in series(named) if len(texts.intersection(members)) > 1))
        return [column for column in self.contents if column in texts and column not in self.having("score")]

    @property
    @kept
    def numbers(self) -> list[Profile]:
        """Those that could hold scores."""
        texts = set(self.texts)
        return [column for column in self.contents if column not in texts]
