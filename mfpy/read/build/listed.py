"""From listed texts to mentions: the items' names, their scores and their places."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.errors import Choice, InputError, Question, counted
from mfpy.core.mentions import Doubt, Mentions
from mfpy.core.text import folded
from mfpy.read.build.cases import Cases
from mfpy.read.build.categories import Given, find_categories, take_categories
from mfpy.read.build.scores import Scores, missing_numbers, read_scores, shifted, suspects_among, which_codes
from mfpy.read.build.work import Work
from mfpy.read.cells import Cells, numbered, places_within
from mfpy.read.formats.cells import ERROR, MARKER, Codes, understood
from mfpy.read.guess.suspects import unsure_items
from mfpy.read.splitting import NUMBERING, rated, unnumbered

Slot = tuple[Cells, Cells | None]
"""A column of items, and the column of their scores."""

_CLOSING = re.compile(r"(?<=[^\W\d_]{2})[ .,;:!…。]+$|(?<=[)\]])\.$")


@dataclass(frozen=True)
class Listed:
    """`rows`, `of_case`, `said` and `codes` have one entry for each mention."""

    rows: Indices
    of_case: Indices
    texts: list[str]
    said: Indices
    """The index among `texts`."""
    scores: Scores | None = None
    codes: Codes | None = None
    """Of the score cells."""
    categories: Given = ()


def filled_cells(slots: list[Slot]) -> Flags:
    """Rows × slots: where there is an item or a score."""
    return np.stack(
        [(items.codes != 0) | (scores is not None and scores.codes != 0) for items, scores in slots], axis=1
    )


def check_errors(work: Work, column: Cells) -> None:
    for row in np.flatnonzero(column.kinds == ERROR).tolist() if column.census[ERROR] else ():
        if (text := column.text(row)).startswith("#") and work.plan.layout != "blocks":
            raise InputError(f'{work.plan.place(row, column)}: "{text}" is an error, not an item. Correct the cell.')


def from_slots(work: Work, slots: list[Slot], rows: Indices, slot: Indices, of_case: Indices) -> Listed:
    """The mentions in these cells, each given by its row and its slot."""
    columns, lexicon = list(dict.fromkeys(items for items, _ in slots)), work.plan.grid.lexicon
    for column in columns:
        check_errors(work, column)
    codes = np.array([column.codes for column in columns])[slot if len(columns) > 1 else 0, rows]
    if markers := dict.fromkeys(lexicon.texts(codes[lexicon.kinds[codes] == MARKER])):
        work.note("Marks for no answer were not taken as items", words=markers)
    kept = lexicon.kinds[codes] > MARKER
    said, first = numbered(codes[kept])
    labels = {value: name for c in columns if c.variable for value, name in c.variable.value_labels.items()}
    texts = [labels.get(text, text) for text in lexicon.texts(codes[kept][first])]
    listed = Listed(
        rows[kept], of_case[kept], texts, said, categories=find_categories(work, columns, rows[kept], slot[kept])
    )
    rating = [column for _, column in slots if column]
    if work.options.order_as_score or not any(column.number_count + column.word_count for column in rating):
        return listed
    scores = read_scores(work, rating)
    given = np.array([column.codes if column else 0 * items.codes for items, column in slots])[slot, rows]
    _check_strays(work, slots, rows[~kept], slot[~kept], scores.values[given[~kept]] - work.options.shift)
    return replace(listed, scores=scores, codes=given[kept])


def _check_strays(work: Work, slots: list[Slot], rows: Indices, slot: Indices, scores: Floats) -> None:
    if not len(strays := np.flatnonzero(np.abs(scores) > 0)):
        return
    if not work.options.drop_strays:
        at = strays[0]
        place = work.plan.place(rows[at], slots[slot[at]][1])
        raise Question(
            f"{place}: the score {scores[at]:g} has no item. Add the item, or choose:",
            [Choice("Leave out scores that have no item", {"drop_strays": True})],
        )
    work.note(f"Left out {counted(len(strays), 'score')} that had no item")


def to_mentions(work: Work, cases: Cases, listed: Listed, complete: bool = False) -> Mentions:
    """`complete` says that every item was put to every case."""
    order, options = work.plan.having("order"), work.options
    places = places_within(listed.of_case, order[0].numbers[listed.rows] if order else None)
    texts = listed.texts if complete else _without_numbering(work, listed)
    inline = [rated(text, loosely=True) for text in texts] if options.scores_in_cells and not listed.scores else []
    items, of_text = _name_items(work, [name for name, _ in inline] or texts, complete)
    items, of_item = take_categories(work, listed.categories, listed.of_case, items, of_text[listed.said])
    # In a rated list an item that was not raised has no score. In an unrated one, 0 is its score.
    scores, unmentioned, doubts = np.ones(len(of_item)), 0.0, tuple[Doubt, ...]()
    if options.order_as_score and not complete:
        work.note("Each item was scored by its place in its list, as (length − place + 1) / length")
        scores = _saliences(listed.of_case, of_item, places)
    elif listed.scores and (codes := listed.codes) is not None:
        scores, unmentioned = listed.scores.values[codes], np.nan
        doubts = listed.scores.doubts(lambda marked: (listed.of_case[marked[codes]], of_item[marked[codes]]))
    elif inline:
        (scores, doubts), unmentioned = _inline_scores(work, listed, [score for _, score in inline], of_item), np.nan
    else:
        work.note("The lists have no scores, so each listed item counts as 1")
    more = {} if complete else {"places": places, "unsure_items": unsure_items(items)}
    cells = listed.of_case, of_item, scores, unmentioned, complete, work.plan.rows[listed.rows]
    return cases.mentions(work, items, *cells, doubts=doubts, **more)


def _without_numbering(work: Work, listed: Listed) -> list[str]:
    """Numbering is no part of a name where most items have it, and some come under several numbers or under bullets."""
    marks = [NUMBERING.match(text) for text in listed.texts]
    plain = list(map(unnumbered, listed.texts))
    stems = [{folded(rated(text)[0]) for text in texts} for texts in (plain, listed.texts)]
    numbers = [mark[1] or mark[2] for mark in marks if mark]
    moves = len(stems[0]) < len(stems[1]) or len(set(numbers)) < len(numbers)
    if 2 * len(numbers) <= len(marks) or not moves:
        return listed.texts
    work.note("The numbers or bullets before the items were not taken as part of their names")
    return plain


def item_key(text: str, exact: bool) -> str:
    """What the spellings of one listed item share. Unless `exact`, neither a closing mark nor wide letters count."""
    return folded(text if exact else _CLOSING.sub("", unicodedata.normalize("NFKC", text)))


def _name_items(work: Work, spellings: list[str], exact: bool) -> tuple[list[str], Indices]:
    """The items under their first spellings, and the item that each spelling stands for."""
    if not spellings:
        raise InputError("No item is listed. Check the columns' roles and the layout.")
    exact |= work.options.exact_spelling
    places: dict[str, int] = {}
    of_text = [places.setdefault(item_key(text, exact), len(places)) for text in spellings]
    # A spelling without a closing mark is preferred.
    order = sorted(range(len(spellings)), key=lambda at: (bool(_CLOSING.search(spellings[at])), at), reverse=True)
    names = {of_text[at]: spellings[at] for at in order}
    if varied := dict.fromkeys(names[at] for at, text in zip(of_text, spellings, strict=True) if text != names[at]):
        work.note(
            "Spellings that differ only in capitals, spaces or a closing mark were taken as one item", items=varied
        )
    return [names[at] for at in range(len(names))], np.array(of_text, np.intp)


def _saliences(of_case: Indices, of_item: Indices, places: Indices) -> Floats:
    """Smith's salience of each mention. A repeated item keeps its first place, and does not lengthen the list."""
    order = np.argsort(places, kind="stable")
    cell, first = numbered((of_case.astype(np.int64) * (of_item.max() + 1) + of_item)[order])
    owners = of_case[order[first]]
    lengths, scores = np.bincount(owners)[owners], np.empty(len(places))
    scores[order] = ((lengths - places_within(owners) + 1) / lengths)[cell]
    return scores


def _inline_scores(
    work: Work, listed: Listed, written: list[str], of_item: Indices
) -> tuple[Floats, tuple[Doubt, ...]]:
    work.note("The number after each item was read as its score")
    scores = np.array([understood(text)[1] for text in written])[listed.said]
    scores[np.isin(scores, missing_numbers(work))] = np.nan
    found = suspects_among(work, scores, np.ones(len(scores), np.intp))
    odd, places = np.isin(scores, found), {n: work.plan.place(listed.rows[scores == n][0]) for n in found}
    doubts = (Doubt(listed.of_case[odd], of_item[odd], which_codes(work, places)),) if found else ()
    return shifted(work, scores), doubts
