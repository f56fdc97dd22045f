"""Mentions become the table of cases × items."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mfpy.core.arrays import Flags, Floats
from mfpy.core.errors import Choice, Notice, Question, counted
from mfpy.core.mentions import Mentions
from mfpy.core.table import Table, check_size
from mfpy.read.prepare.cases import keep_cases, type_attributes
from mfpy.read.prepare.items import Recoded, recode_items
from mfpy.read.prepare.options import Preparation
from mfpy.read.prepare.scores import keeping_twins_apart, settle_repeats, settle_unrated


def prepare_table(said: Mentions, options: Preparation) -> Table:
    notices = list(said.notices)
    kept = keep_cases(said, options, notices)
    items = recode_items(said, options, notices)
    for doubt in said.doubts:
        doubt.check(kept, items.target >= 0)
    mentions = said.only(kept[said.of_case] & (items.target >= 0)[said.of_item])
    if not said.complete:
        mentions = replace(mentions, scores=settle_unrated(mentions, options, notices))
        items = _still_listed(mentions, items, notices)
    mentions = replace(mentions, items=items.names, of_item=items.target[mentions.of_item])
    raised = mentions.only((mentions.scores > 0) | (mentions.scores < 0))
    raised = replace(raised, scores=settle_repeats(raised, options, notices, *keeping_twins_apart(said, options)))
    if options.exclude_empty and items.names:
        kept = _without_empty(raised, kept, notices)
    if unraised := items.names.select(np.flatnonzero(np.bincount(raised.of_item, minlength=len(items.names)) == 0)):
        notices.append(unraised.notice(f"Nobody raised {unraised.counted}"))
    rows = np.flatnonzero(kept)
    check_size(len(rows), len(items.names))
    attributes = type_attributes(said.attributes, options).select(rows.tolist())
    scores = _scores(mentions.only(kept[mentions.of_case]), raised, kept, items)
    return Table(scores, said.cases.select(rows), items.names, attributes, notices, _places(raised, kept))


def _still_listed(mentions: Mentions, items: Recoded, notices: list[Notice]) -> Recoded:
    """The items that a kept case listed."""
    listed = np.bincount(items.target[mentions.of_item], minlength=len(items.names)) > 0
    if not listed.any():
        raise Question("The cases that are kept list no item. Keep more cases or items.", [])
    if gone := items.names.select(np.flatnonzero(~listed)):
        notices.append(Notice(f"Left out {gone.counted} that only left-out cases listed", quotes=gone))
    return Recoded(items.names.select(np.flatnonzero(listed)), np.append(np.cumsum(listed) - 1, -1)[items.target])


def _without_empty(raised: Mentions, kept: Flags, notices: list[Notice]) -> Flags:
    answered: Flags = np.bincount(raised.of_case, minlength=len(kept)) > 0
    if not answered.any():
        raise Question("No case raised any item.", [Choice("Keep the empty cases", {"exclude_empty": False})])
    if empty := raised.cases.select(np.flatnonzero(kept & ~answered)):
        notices.append(empty.notice(f"Left out {counted(len(empty), 'empty case')}"))
    return answered


def _scores(mentions: Mentions, raised: Mentions, kept: Flags, items: Recoded) -> Floats:
    """In a merged item a blank gives way to a 0, and a 0 to a score."""
    rows = np.cumsum(kept) - 1
    scores = np.full((int(kept.sum()), len(items.names)), mentions.unmentioned)
    if (blank := np.isnan(mentions.scores)).any():
        cells = rows[mentions.of_case[blank]] * scores.shape[1] + mentions.of_item[blank]
        cells, blanks = np.unique(cells, return_counts=True)
        parts = np.bincount(items.target[items.target >= 0])
        scores.flat[cells[blanks >= parts[cells % scores.shape[1]]]] = np.nan
    for given in (mentions.only(mentions.scores == 0), raised):
        scores[rows[given.of_case], given.of_item] = given.scores
    return scores


def _places(raised: Mentions, kept: Flags) -> NDArray[np.uint16] | None:
    """Each list numbered afresh. A repeated item keeps its first place."""
    if raised.places is None:
        return None
    order = np.lexsort((raised.places, raised.of_case))
    cells = raised.of_case[order].astype(np.int64) * len(raised.items) + raised.of_item[order]
    order = order[np.sort(np.unique(cells, return_index=True)[1])]
    rows = (np.cumsum(kept) - 1)[raised.of_case[order]]
    places = np.zeros((int(kept.sum()), len(raised.items)), np.uint16)
    places[rows, raised.of_item[order]] = np.arange(1, len(rows) + 1) - np.searchsorted(rows, rows)
    return places
