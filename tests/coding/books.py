"""Codebooks for tests. Their statements are invented."""

import json
from dataclasses import asdict

from mfpy.coding import Codebook, edits
from mfpy.core.sampling import Chance

WORDS = ["Sleep", "sleep ", "no sleep", "NoSleep", "Money", "money", "cash", "work", "Job", "=1+1", "família", "不眠"]


def as_json(book):
    return json.loads(json.dumps(asdict(book)))


def history(seed, steps=40):
    """The codebooks that random edits give, one after another."""
    chance, book = Chance(seed), Codebook()

    def pick(choices):
        return choices[int(chance.uniform() * len(choices))]

    for _ in range(steps):
        texts, name = [pick(WORDS), pick(WORDS)], pick(WORDS)
        moves = [
            (edits.assign, texts, name, pick(["typed", "unreviewed"])),
            (edits.assign, texts, [name, pick(WORDS)]),
            (edits.add, texts, name, "suggested"),
            (edits.code_second, texts[0], pick([name, [], None])),
            (edits.create, name),
            *((edit, texts) for edit in (edits.uncode, edits.leave_out, edits.bring_back, edits.review)),
        ]
        if book.category_list:
            known = pick(book.category_list)[0].upper()
            moves += [
                (edits.rename, known, name),
                (edits.merge, texts, known),
                (edits.split, known, texts, name),
                (edits.set_theme, known, name),
                (edits.rename_theme, texts[0], name),
                (edits.remove, known),
            ]
        edit, *arguments = pick(moves)
        yield (book := edit(book, *arguments))
