"""The plan in the making, and the evidence that the roles given so far leave."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.errors import Choice, Misfit
from mfpy.core.labels import Finder
from mfpy.core.text import folded
from mfpy.read.cells import keys_of, level_count
from mfpy.read.guess import words
from mfpy.read.guess.frame import Frame
from mfpy.read.guess.profile import Profile, series
from mfpy.read.options import ROLE_OPTIONS, Layout, ReadOptions, Role, role_changes
from mfpy.read.plan import CHOSEN, Query, Verdict, place


@dataclass(eq=False)
class Sketch:
    frame: Frame
    options: ReadOptions
    layout: Layout | None
    roles: dict[Profile, Verdict] = field(default_factory=dict)
    chosen: set[Profile] = field(default_factory=set)
    """The columns whose role the user gave."""
    queries: list[Query] = field(default_factory=list)
    settled: dict[str, Any] = field(default_factory=dict)
    """Options that the evidence settles."""

    def __post_init__(self) -> None:
        names = Finder([column.name for column in self.frame.columns], "column")
        for role, option in ROLE_OPTIONS.items():
            for reference in getattr(self.options, option) or ():
                column = self.frame.columns[names.find(reference, option)]
                if (other := self.roles.setdefault(column, Verdict(role, CHOSEN)).role) != role:
                    fault = f'The column "{column.name}" is given two roles, {other} and {role}.'
                    raise Misfit(fault, "Keep one.", option, reference)
        self.chosen = set(self.roles)

    def assign(self, columns: Iterable[Profile], role: Role, reason: str) -> None:
        self.roles |= dict.fromkeys(columns, Verdict(role, reason))
        for evidence in ("open", "label", "cases", "_candidates"):
            vars(self).pop(evidence, None)

    def having(self, *roles: Role) -> list[Profile]:
        return [column for column in self.frame.columns if column in self.roles and self.roles[column].role in roles]

    def giving(self, label: str, columns: Sequence[Profile], role: Role) -> Choice:
        """The answer that gives these columns a role, and keeps the other label columns as they are."""
        names = [column.name for column in self.frame.columns]
        changes = role_changes(self.options, names, [column.name for column in columns], role)
        labels = self.having("label")
        if role == "label" or not set(labels).isdisjoint(columns):
            others = [column for column in labels if column not in columns]
            changes["labels"] = [column.name for column in [*others, *(columns if role == "label" else ())]]
        return Choice(label, changes | {"layout": self.layout})

    def place(self, row: int, column: Profile | None = None) -> str:
        return place(self.frame.rows, row, self.having("label"), column)

    def is_worded(self, column: Profile) -> bool:
        """Whether its words are answers: on a known scale, or with scores from the user."""
        return column.known_answers or any(folded(word) in column.vocabulary for word, _ in self.options.words)

    @property
    def size(self) -> int:
        return len(self.frame.rows)

    @cached_property
    def open(self) -> list[Profile]:
        """The columns that have no role yet."""
        return [column for column in self.frame.columns if column not in self.roles]

    @cached_property
    def label(self) -> Profile | None:
        """The column that names the cases, or else the likeliest."""
        if (labels := self.having("label")) or self.options.labels is not None:
            return next(iter(labels), None)
        if not (columns := [column for column in self.open if column.codes.any()]):
            return None
        first, *others = columns
        rated = bool(self.options.words) and self.is_worded(first)
        plain = first.textual and first.unique and first.position == 1 and not (first.named(words.ITEM) or rated)
        if plain or (first.names_cases and not first.is_index):
            return first
        # `Code` or `Name` may head a list's items, so it must have a value for each row to overrule the first column.
        named = [
            c
            for c in others
            if c.names_cases and (c.unique or c.named(words.IDENTIFIER, words.PERSON) or first.is_index)
        ]
        if (first.is_index or first.dated) and len(others) > 1 and others[0].textual and others[0].in_runs:
            named += others[:1] * (others[0].unique or any(column.textual for column in others[1:]))
        return next(iter(named), None if rated else first)

    @cached_property
    def cases(self) -> Indices:
        """For each row, a number that it shares with the rows of the same label."""
        keys = self.having("label") or ([self.label] if self.label else [])
        return keys_of(keys) if keys else np.arange(self.size)

    @property
    def spare(self) -> int:
        """The rows that repeat a label."""
        return self.size - level_count(self.cases)

    @property
    def texts(self) -> list[Profile]:
        """The columns that could list items."""
        return self._candidates[0]

    @property
    def numbers(self) -> list[Profile]:
        """The columns that could hold scores."""
        return self._candidates[1]

    @cached_property
    def _candidates(self) -> tuple[list[Profile], list[Profile]]:
        given = self.having("item", "score")
        sessions = {c for members in series(self.open) for c in members if c.named(words.OCCASION)}
        columns = [c for c in self.open if c in sessions or not (c is self.label or c.is_fact or c.is_index)]
        columns = sorted((c for c in columns + given if not c.empty), key=lambda column: column.position)
        items = [c for c in columns if c.named(words.ITEM) and not c.named(words.SCORE)]
        scores = [c for c in columns if c.named(words.SCORE)]
        rates = [c for c in scores if c.few_words and any(item.textual for item in items)] + self.having("score")
        texts = {c for c in columns if (c.coded or (c.textual and not self.is_worded(c))) and c not in rates}
        # Items may be listed by number, but only the headings can say so.
        paired = len(items) == len(scores) > 1 and bool(series(items))
        if texts <= set(items) and (paired or (len(items) == 1 and len(columns) <= 2 and self.spare)):
            texts |= set(items) - set(rates)
        # The last of `Item 1` to `Item 9` may hold so little that it looks like scores.
        texts.update(*(members for members in series(items) if len(texts.intersection(members)) > 1))
        return [c for c in columns if c in texts], [c for c in columns if c not in texts]
