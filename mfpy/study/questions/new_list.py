"""A new list in the study's own terms: its statements go the way that the study's went, or get suggestions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum

import numpy as np

from mfpy.coding import Code, Codebook, Index, Statements, apply_codebook
from mfpy.coding.edits import assign_each
from mfpy.core.errors import Choice, InputError, Question, quoted
from mfpy.core.labels import Labels
from mfpy.core.mentions import Mentions
from mfpy.core.progress import Progress
from mfpy.core.table import Table
from mfpy.core.text import folded
from mfpy.read import Preparation
from mfpy.read.prepare.items import recode_items
from mfpy.study.cache import step
from mfpy.study.dataset import Dataset
from mfpy.study.questions.list_text import Entry, parse_list, read_list

Leads = Mapping[str, tuple[str, ...]]
"""The items that each known text counts as, by its folded text. A statement that is left out has none."""


@step("Indexing the statements")
def index_statements(_: Progress, statements: Statements) -> Index:
    return Index(statements)


@step("Following the codes")
def _follow(_: Progress, table: Table, said: Mentions, book: Codebook, options: Preparation) -> Leads:
    """Each known text is coded and merged as the list of a case of its own, by the code that prepares the study."""
    own = set(map(folded, said.items))
    if book.level == "themes":  # A category's name leads to its theme.
        names = [name for name, _ in book.category_list if folded(name) not in own and folded(name) not in book.codes]
        book = assign_each(book, {name: name for name in names})
    saved = [*(code.statement for code in book.coded), *(old for old, _ in options.recode if isinstance(old, str))]
    more = tuple({key: text for text in saved if (key := folded(text)) not in own}.values())
    texts = Labels([*said.items, *more], "item")
    every, spellings = np.arange(len(texts)), said.spellings and (*said.spellings, *more)
    each = apply_codebook(
        Mentions(texts, texts, every, every, np.ones(len(texts)), 0, False, spellings=spellings), book
    )
    recoded, found = recode_items(each, options, []), [dict[str, None]() for _ in texts]
    for text, item in zip(each.of_case.tolist(), recoded.target[each.of_item].tolist(), strict=True):
        found[text] |= {recoded.names[item]: None} if item >= 0 else {}
    as_they_are = {folded(item): (item,) for item in table.items}
    return as_they_are | {folded(text): tuple(items) for text, items in zip(texts, found, strict=True)}


@step("Following the codes")
def _items_as_categories(_: Progress, table: Table, statements: Statements, leads: Leads) -> Codebook:
    """So that suggestions are the study's items, whether those are wordings, categories or themes."""
    items = set(table.items)
    pairs = ((key, item) for key in statements.texts for item in leads[key] if item in items and folded(item) != key)
    codes = [Code(statements.texts[key], item, "loaded") for key, item in pairs]
    return Codebook(codes, [(item, "") for item in table.items])


@dataclass(frozen=True)
class NewList:
    """The option `new_list` of a study. Items go by their real names here."""

    study: Dataset

    @cached_property
    def table(self) -> Table:
        if not isinstance(table := self.study.prepared, Table):
            raise InputError("A ready matrix has no lists to match with. Open the lists that it came from.")
        return table

    @cached_property
    def said(self) -> Mentions:
        said = self.study.said
        assert isinstance(said, Mentions)
        return said

    @cached_property
    def leads(self) -> Leads:
        study = self.study
        return study.cache.run(_follow, self.table, self.said, study.codebook, study.settings.preparation)

    @cached_property
    def _items(self) -> dict[str, str]:
        """Each item by its folded name, and by its code."""
        codes = {folded(code): item for item, code in self.study.codes.items.items()}
        return codes | {folded(item): item for item in self.table.items}

    def parse(self, text: str) -> list[Entry]:
        """A typed or pasted list, as the option takes it."""
        return parse_list(text, self.leads, self.table.is_scored)

    def read(self, content: bytes) -> list[Entry]:
        """The list in a file, as the option takes it."""
        return read_list(content, self.study.reading, self.leads, self.table.is_scored)

    @property
    def statements(self) -> list[str]:
        return list(dict.fromkeys(text for text, _ in self.study.settings.matching.new_list))

    def counts_as(self, statement: str) -> tuple[str, ...] | None:
        """A statement's items, or `None` until someone decides. A choice lapses if the study loses its item."""
        key = folded(statement)
        chosen = (item for text, item in self.study.settings.matching.new_codes if folded(text) == key)
        found = (statement if folded(item) == key else self._items.get(folded(item)) for item in chosen)
        if items := tuple(dict.fromkeys(filter(None, found))):
            return items
        return self.leads.get(key, (self._items[key],) if key in self._items else None)

    @property
    def undecided(self) -> list[str]:
        return [text for text in self.statements if self.counts_as(text) is None]

    def suggest(self, statement: str, count: int) -> list[str]:
        """The study's likeliest items for a statement, as the Coding view would find them."""
        cache, statements = self.study.cache, self.study.statements
        book = cache.run(_items_as_categories, self.table, statements, self.leads)
        return cache.run(index_statements, statements).suggest(statement, book, count)

    def scores(self) -> dict[str, float]:
        """Each item with its score, on the study's scale.

        Raises
        ------
        Question
            If a statement is new to the study, or an item has several scores.
        """
        entries = self.study.settings.matching.new_list
        if self.table.is_scored and (bare := [text for text, score in entries if score is None]):
            raise InputError(f'The study has scores, and these have none: {quoted(bare)}. Write them as "Sleep: 5".')
        if undecided := self.undecided:
            raise self._what_they_count_as(undecided)
        given, spelled = defaultdict[str, list[float]](list), dict(self._items)
        for text, score in entries:
            for item in self.counts_as(text) or ():
                given[spelled.setdefault(folded(item), item)].append(1 if score is None else score + self.said.shifted)
        return {item: self._one_score(item, scores) for item, scores in given.items()}

    def _what_they_count_as(self, statements: Sequence[str]) -> Question:
        matching, firsts = self.study.settings.matching, [(text, self.suggest(text, 1)[0]) for text in statements]
        return Question(
            f"The study does not have {quoted(statements, 3)}. Say which item each counts as, or keep it apart.",
            [
                Choice("Accept the first suggestion for each", matching.plus("new_codes", firsts)),
                Choice("Keep each apart, as a new item", matching.plus("new_codes", ((s, s) for s in statements))),
            ],
        )

    def _one_score(self, item: str, scores: Sequence[float]) -> float:
        rules = {"highest": max(scores), "mean": fsum(scores) / len(scores), "first": scores[0]}
        if (rule := self.study.settings.preparation.repeats) or len(set(scores)) == 1:
            return rules[rule or "first"]
        # Had any case of the study such scores, there would be a rule already. So the answer changes no similarity.
        raise Question(
            f"The list has several scores for {quoted([self.study.codes.items.get(item, item)])}. Which counts?",
            [Choice(f"The {name}", {"repeats": name}) for name in rules],
        )
