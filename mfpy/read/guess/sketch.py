"""The plan in the making, and the evidence that the roles given so far leave."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.text import folded
from mfpy.read.cells import keys_of, level_count, paired
from mfpy.read.guess import words
from mfpy.read.guess.frame import Frame
from mfpy.read.guess.profile import Profile, repeats, series, sharing_words
from mfpy.read.options import Layout, ReadOptions, Role
from mfpy.read.plan import Query, Verdict

WEAK, SURE = 1, 2
"""A rule gives its count of signs. `True` is one."""
ENOUGH = 6
"""In so many rows, a pattern is no chance."""


@dataclass(eq=False)
class Sketch:
    frame: Frame
    options: ReadOptions
    layout: Layout | None
    roles: dict[Profile, Verdict]
    queries: list[Query] = field(default_factory=list)

    def assign(self, columns: list[Profile], role: Role, reason: str) -> "Sketch":
        """The next sketch, whose evidence is worked out anew."""
        return replace(self, roles=self.roles | dict.fromkeys(columns, Verdict(role, reason)))

    def having(self, role: Role) -> list[Profile]:
        return sorted((c for c, given in self.roles.items() if given.role == role), key=lambda column: column.position)

    @cached_property
    def free(self) -> list[Profile]:
        """The columns that have no role yet."""
        return [column for column in self.frame.columns if column not in self.roles]

    def is_scored(self, column: Profile) -> bool:
        """Whether the user has given any of its words a score."""
        return any(folded(word) in column.vocabulary for word, _ in self.options.words)

    def is_worded(self, column: Profile) -> bool:
        """Whether its words are answers: on a known scale, or with scores from the user."""
        return column.known_answers or self.is_scored(column)

    def varies(self, column: Profile) -> bool:
        return column.changes_within(self.cases) > 0

    def may_extend_label(self, column: Profile) -> bool:
        return self.options.labels is None and self.label in self.roles and self.spare > 0 and self.varies(column)

    @property
    def size(self) -> int:
        return len(self.frame.rows)

    @cached_property
    def label(self) -> Profile | None:
        """The column that names the cases, or else the likeliest: one that is named so, or the first."""
        columns = [c for c in self.free if c.codes.any() and not (c.is_remark or self.is_scored(c))]
        if self.having("label") or self.options.labels is not None or not columns:
            return next(iter(self.having("label")), None)
        first, *others = columns
        plain = first.textual and first.unique and first.position == 1 and not first.named(words.ITEM)
        # `Code` or `Name` may head a list's items, so it must have a value for each row to overrule the first column.
        named = [c for c in others if c.names_cases and (c.unique or c.named(words.IDENTIFIER, words.PERSON))]
        named += [c for c in others[: first.is_index] if c.textual and c.in_runs]  # After R's row numbers
        return first if plain or first.names_cases else next(iter(named), first)

    @cached_property
    def cases(self) -> Indices:
        """For each row, a number that it shares with the rows of the same label."""
        return keys_of(self.having("label") or [self.label]) if self.label else np.arange(self.size)

    @cached_property
    def spare(self) -> int:
        """How many rows repeat a label."""
        return self.size - level_count(self.cases)

    @property
    def stacked(self) -> bool:
        """Whether labels mostly repeat."""
        return 3 * self.spare >= self.size

    @cached_property
    def repeating(self) -> bool:
        """Whether people come in several rows, which no column that is named as the session or member tells apart."""
        label = self.label
        if not label or not self.spare or label.named(words.DESCRIPTIVE) or label in self.answers:
            return False
        keys = [c for c in self.free if c.named(words.OCCASION, *words.GROUPING) and c not in self.numbers]
        people = not label.numeric or label.names_cases or (label.in_runs and label.raised == self.size > 3)
        return people and level_count(paired(self.cases, keys_of([label, *keys]))) < self.size

    @cached_property
    def answers(self) -> set[Profile]:
        """Texts that share a few words, as on a scale. If rows repeat them, slips in typing may add any number."""
        shared = sharing_words([c for c in self.free if c.textual and not (c.is_fact or c.names_cases)])
        return set(shared if repeats(shared) > 0.05 else sharing_words([c for c in shared if len(c.vocabulary) <= 12]))

    @cached_property
    def contents(self) -> list[Profile]:
        """The columns that could hold items or scores."""
        sessions = {c for members in series(self.free) for c in members if c.named(words.OCCASION)}
        free = [c for c in self.free if c in sessions or not (c is self.label or c.is_fact)]
        columns = (column for column in free + self.having("item") + self.having("score") if not column.empty)
        return sorted(columns, key=lambda column: column.position)

    @cached_property
    def texts(self) -> list[Profile]:
        """Those that could list items. Items may be listed by number, but only the headings can say so."""
        named = [c for c in self.contents if c.named(words.ITEM)]
        rates = {c for c in self.contents if named and c.named(words.SCORE)}.union(self.having("score"))
        texts = {c for c in self.contents if c.coded or c.textual} - rates - {*filter(self.is_worded, self.contents)}
        numbered = not texts and (len(named) == len(rates) > 1 or (self.spare and len(self.contents) <= 2))
        # The last of `Item 1` to `Item 9` may hold so little that it looks like scores.
        if numbered or (series(named) == [named] and len(texts.intersection(named)) > 1):
            texts |= {*named} - rates
        return sorted(texts, key=lambda column: column.position)

    @cached_property
    def numbers(self) -> list[Profile]:
        """Those that could hold scores."""
        texts = set(self.texts)
        return [column for column in self.contents if column not in texts]
