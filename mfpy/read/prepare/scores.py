"""One score for each case and item: what a listed 0 or blank means, and which of several scores counts."""

from collections import Counter

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.core.errors import Choice, Notice, Question, counted, in_all, listing
from mfpy.core.mentions import Mentions
from mfpy.core.text import folded
from mfpy.read.prepare.options import Preparation


def settle_unrated(mentions: Mentions, options: Preparation, notices: list[Notice]) -> Floats:
    """A list's scores, once the user has said what a listed item means if it is rated 0 or not at all."""
    scores = mentions.scores

    def ask(marked: Flags, fault: str, *choices: Choice) -> Question:
        at = int(marked.argmax())
        who, what = mentions.cases[mentions.of_case[at]], mentions.items[mentions.of_item[at]]
        row = "" if mentions.rows is None else f"Row {mentions.rows[at]}: "
        return Question(f'{row}"{who}" listed "{what}" {fault}.{in_all(marked)} What does that mean?', choices)

    if (zeros := scores == 0).any():
        if not options.drop_zeros:
            shift = [] if mentions.shifted else [Choice("The scale starts at 0: add 1 to every score", {"shift": True})]
            drop = Choice("The item was not raised", {"drop_zeros": True})
            raise ask(zeros, "and rated it 0, which would count as not raised", *shift, drop)
        notices.append(Notice(f"Counted {counted(int(zeros.sum()), 'mention')} rated 0 as not raised"))
    if (unrated := np.isnan(scores)).any():
        lowest = float(scores[scores > 0].min()) if (scores > 0).any() else 1
        if options.unrated is None:
            give = Choice(f"Give it the lowest score in the data, {lowest:g}", {"unrated": "lowest"})
            raise ask(unrated, "without a score", Choice("Count it as not raised", {"unrated": "drop"}), give)
        outcome = "as not raised" if options.unrated == "drop" else f"as {lowest:g}, the lowest score"
        notices.append(Notice(f"Counted {counted(int(unrated.sum()), 'mention')} without a score {outcome}"))
        scores = np.where(unrated & (options.unrated == "lowest"), lowest, scores)
    return scores


def settle_repeats(mentions: Mentions, options: Preparation, notices: list[Notice], *more: Choice) -> Floats:
    """The scores, made the same wherever a case mentions an item more than once."""
    cell = mentions.of_case.astype(np.int64) * len(mentions.items) + mentions.of_item
    order = np.argsort(cell, kind="stable")
    starts = np.flatnonzero(np.diff(cell[order], prepend=-1))
    if len(starts) == len(cell):
        return mentions.scores
    scores, sizes, rule = mentions.scores[order], np.diff(starts, append=len(cell)), options.repeats
    chosen = np.maximum.reduceat(scores, starts)
    differ = chosen != np.minimum.reduceat(scores, starts)
    if differ.any() and rule is None:
        at = int(differ.argmax())
        who, what = divmod(int(cell[order[starts[at]]]), len(mentions.items))
        found = listing([f"{score:g}" for score in scores[starts[at] : starts[at] + sizes[at]]])
        raise Question(
            f'"{mentions.cases[who]}" has several scores for "{mentions.items[what]}": {found}.'
            f"{in_all(differ)} Which counts?",
            [*(Choice(f"The {rule}", {"repeats": rule}) for rule in ("highest", "mean", "first")), *more],
        )
    text = f"Merged {counted(len(cell) - len(starts), 'repeated mention')} of an item by one case"
    notices.append(Notice(f"{text}, taking the {rule} score" if differ.any() else text))
    if rule == "mean":
        chosen[differ] = np.add.reduceat(scores / np.repeat(sizes, sizes), starts)[differ]
    scores[order] = np.repeat(scores[starts] if rule == "first" else chosen, sizes)
    return scores


def keeping_twins_apart(mentions: Mentions, options: Preparation) -> list[Choice]:
    """The answer that tells a table's columns of one name apart, if it has any."""
    copies, renamed, twins = Counter[str](), dict(options.recode), []
    for position, spelling in enumerate(mentions.spellings, 1):
        copies[key := folded(spelling)] += 1
        if copies[key] > 1 and position not in renamed:
            twins.append((position, f"{spelling} ({copies[key]})"))
    return [Choice("Keep columns with the same name apart", options.plus("recode", twins))] if twins else []
