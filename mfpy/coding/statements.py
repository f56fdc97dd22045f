"""A study's statements, and how far they are coded."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from mfpy.coding.codebook import LEFT_OUT, ORIGINS, Codebook, Origin
from mfpy.core.mentions import Mentions
from mfpy.core.text import folded


class Statements:
    """The distinct wordings of a study, with how often each was mentioned.

    Parameters
    ----------
    texts : iterable of str
        Texts that differ only in capitals and spacing are one statement, spelled as the first. Blanks are passed over.
    counts : iterable of int, optional
        The mentions of each text. By default, one.

    Examples
    --------
    >>> from mfpy import coding
    >>> coding.Statements(["No money", "Bad sleep", "bad  sleep"]).uncoded(coding.Codebook())
    ['Bad sleep', 'No money']
    """

    def __init__(self, texts: Iterable[str], counts: Iterable[int] | None = None) -> None:
        given = list(texts)
        self.texts: dict[str, str] = {}
        """Each statement, by its folded text."""
        self.counts = Counter[str]()
        """Its mentions, likewise."""
        for text, count in zip(given, [1] * len(given) if counts is None else counts, strict=True):
            if key := folded(text):
                self.texts.setdefault(key, text)
                self.counts[key] += count

    @classmethod
    def of(cls, mentions: Mentions) -> "Statements":
        """The items as read. In a table, a 0 or a blank is no mention."""
        said = mentions.of_item[np.abs(mentions.scores) > 0] if mentions.complete else mentions.of_item
        return cls(mentions.items, np.bincount(said, minlength=len(mentions.items)).tolist())

    def __len__(self) -> int:
        return len(self.texts)

    def uncoded(self, book: Codebook) -> list[str]:
        """The statements that are left to do, the commonest first."""
        codes = book.codes
        return [self.texts[key] for key, _ in self.counts.most_common() if key not in codes]


@dataclass(frozen=True)
class Count:
    statements: int
    mentions: int


@dataclass(frozen=True)
class Tally:
    """Counts over one study's statements. What the codebook holds from other studies is not counted."""

    total: Count
    coded: Count
    left_out: Count
    categories: Mapping[str, Count]
    themes: Mapping[str, Count]
    """A statement counts once in a theme, however many of the theme's categories it is in."""
    origins: Mapping[Origin, int]
    """How many codes were made in each way. A statement in two categories has two codes, and one left out has none."""

    @property
    def uncoded(self) -> Count:
        done = self.coded, self.left_out
        return Count(
            self.total.statements - sum(part.statements for part in done),
            self.total.mentions - sum(part.mentions for part in done),
        )

    @property
    def share(self) -> float:
        """The share of mentions that are coded, among those that are not left out."""
        kept = self.total.mentions - self.left_out.mentions
        return self.coded.mentions / kept if kept else 1.0


def tally(book: Codebook, statements: Statements) -> Tally:
    """How far the coding has got: the statements and mentions in each category and theme, and how the codes were made.

    Parameters
    ----------
    book : Codebook
    statements : Statements
        The study's. What the codebook holds from other studies is not counted.

    Returns
    -------
    Tally
        `total`, `coded`, `uncoded`, `left_out`, and each of `categories` and `themes`, count statements and mentions.
        `share` is the share of mentions that are coded, among those not left out. `origins` counts the codes.

    Examples
    --------
    >>> from mfpy import coding
    >>> book = coding.edits.assign(coding.Codebook(), ["Red", "Pink"], "Reds")
    >>> found = coding.tally(book, coding.Statements(["Red", "Pink", "Blue"], [2, 1, 1]))
    >>> found.categories["Reds"], found.share
    (Count(statements=2, mentions=3), 0.75)
    """
    theme_of = dict(book.category_list)
    categories: dict[str, list[int]] = {name: [] for name in (*theme_of, LEFT_OUT)}
    themes: dict[str, dict[str, int]] = {theme: {} for theme in theme_of.values() if theme}
    origins, coded, counts = dict.fromkeys(ORIGINS, 0), {}, statements.counts
    for key, codes in book.codes.items():
        if (count := counts.get(key)) is not None:
            for _, category, origin in codes:
                categories[category].append(count)
                if category:
                    coded[key] = count
                    origins[origin] += 1
                    if theme := theme_of[category]:
                        themes[theme][key] = count
    left_out = categories.pop(LEFT_OUT)
    return Tally(
        _count(counts.values()),
        _count(coded.values()),
        _count(left_out),
        {name: _count(found) for name, found in categories.items()},
        {name: _count(found.values()) for name, found in themes.items()},
        origins,
    )


def _count(mentions: Collection[int]) -> Count:
    return Count(len(mentions), sum(mentions))
