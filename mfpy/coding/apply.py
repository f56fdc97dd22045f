"""Mentions of statements become mentions of categories or themes."""

from dataclasses import replace

import numpy as np

from mfpy.coding.codebook import Codebook
from mfpy.core.arrays import Indices
from mfpy.core.errors import InputError, Notice, counted
from mfpy.core.labels import Labels
from mfpy.core.mentions import Doubt, Mentions
from mfpy.core.text import folded


def apply_codebook(mentions: Mentions, book: Codebook) -> Mentions:
    """Restate mentions at the codebook's level, ready for `mfpy.read.prepare`.

    A statement in two categories becomes two mentions, with its score and place. An uncoded statement stands as its
    own item, and so does a category that has no theme. Items with one name are one item.

    Parameters
    ----------
    mentions : Mentions
        What a file says.
    book : Codebook

    Returns
    -------
    Mentions
        Of the same cases. Items come in the order in which the file first leads to them.

    Raises
    ------
    InputError
        If every statement is left out.

    Examples
    --------
    >>> from mfpy import coding
    >>> book = coding.edits.assign(coding.Codebook(), ["Red", "Pink"], "Reds")
    >>> coding.apply_codebook(mfpy.Analysis(table).said, book).items[:4]
    ('Green', 'Blue', 'Reds', 'Brown')
    """
    keys = [folded(item) for item in mentions.items]
    if book.codes.keys().isdisjoint(keys):
        return mentions
    coded = _new_names(book, keys)
    items = _Items(mentions, keys, coded)
    if not items.labels:
        raise InputError("The codebook leaves out every statement. Bring some back.")
    source, of_item = items.spread(mentions.of_item)
    arrays = {name: getattr(mentions, name) for name in ("of_case", "scores", "rows", "places")}
    unsure = np.array([item for item in mentions.unsure_items if keys[item] not in book.codes], np.intp)
    result = replace(
        mentions,
        **{name: array[source] for name, array in arrays.items() if array is not None},
        items=Labels(items.labels, mentions.items.noun),
        of_item=of_item,
        spellings=tuple(items.spellings) if mentions.spellings else (),
        unsure_items=tuple(items.spread(unsure)[1].tolist()),
        doubts=tuple(_follow(doubt, items) for doubt in mentions.doubts),
        notices=(*mentions.notices, *_notices(mentions, book, keys, coded)),
    )
    return _without_partial_blanks(result, items.targets) if result.complete else result


def _new_names(book: Codebook, keys: list[str]) -> dict[int, dict[str, str]]:
    """For each item that changes, its new names by their folded texts."""
    titles = {name: (theme if book.level == "themes" else "") or name for name, theme in book.category_list}
    spelled = {folded(title): title for title in reversed(titles.values())}
    key_of = {name: folded(title) for name, title in titles.items()}
    return {
        item: {key_of[name]: spelled[key_of[name]] for _, name, _ in codes if name}
        for item, codes in enumerate(map(book.codes.get, keys))
        if codes and (book.level != "wordings" or not codes[0].category)
    }


class _Items:
    """The new items, and those to which each old one leads."""

    def __init__(self, mentions: Mentions, keys: list[str], coded: dict[int, dict[str, str]]) -> None:
        titles = {key: name for names in coded.values() for key, name in names.items()}
        places: dict[str | int, int] = {}
        # Uncoded columns of one name stay apart here: `prepare` asks whether they are one.
        leads = [coded.get(item, [key if key in titles else item]) for item, key in enumerate(keys)]
        self.targets = np.array([places.setdefault(to, len(places)) for lead in leads for to in lead], np.intp)
        self.sizes = np.array([len(lead) for lead in leads], np.intp)
        self.labels, self.spellings = (
            [titles[place] if isinstance(place, str) else old[place] for place in places]
            for old in (mentions.items, mentions.spellings or mentions.items)
        )

    def spread(self, old: Indices) -> tuple[Indices, Indices]:
        """For each new item to which an entry of `old` leads: the entry's position, and the item."""
        sizes = self.sizes[old]
        source = np.repeat(np.arange(len(old)), sizes)
        shift = np.cumsum(self.sizes)[old] - np.cumsum(sizes)
        return source, self.targets[np.arange(len(source)) + shift[source]]


def _follow(doubt: Doubt, items: _Items) -> Doubt:
    source, columns = items.spread(doubt.columns)
    return Doubt(doubt.rows[source], columns, doubt.question)


def _without_partial_blanks(mentions: Mentions, targets: Indices) -> Mentions:
    """In a table, a category is blank for a case only if all of its statements are."""
    kept = ~np.isnan(mentions.scores)
    blank = np.flatnonzero(~kept)
    cells = mentions.of_case[blank].astype(np.int64) * len(mentions.items) + mentions.of_item[blank]
    _, first, blanks = np.unique(cells, return_index=True, return_counts=True)
    kept[blank[first]] = blanks == np.bincount(targets)[mentions.of_item[blank[first]]]
    return mentions.only(kept)


def _notices(mentions: Mentions, book: Codebook, keys: list[str], coded: dict[int, dict[str, str]]) -> list[Notice]:
    notices = []
    if dropped := tuple(mentions.items[item] for item, names in coded.items() if not names):
        notices.append(Notice(f"Left out {counted(len(dropped), 'statement')}, as you asked", quotes=dropped))
    if any(coded.values()) and (rest := len(keys) - len(coded)):
        notices.append(Notice(f"Kept the wording of {counted(rest, 'uncoded statement')}"))
    unseen = sum(any(code.origin == "unreviewed" for code in book.codes[keys[item]]) for item in coded)
    if unseen:
        notices.append(Notice(f"Used codes that nobody has reviewed for {counted(unseen, 'statement')}"))
    return notices
