"""Rules on the columns of a table: which are items, and which only look so."""

import re

import numpy as np

from mfpy.read.formats.cells import COMMA
from mfpy.read.guess import words
from mfpy.read.guess.profile import SAMPLE, Profile, repeats, sharing_words
from mfpy.read.guess.sketch import Sketch
from mfpy.read.guess.suspects import COMMON_SCALE, is_code, off_scale


def _numeric(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open + sketch.having("item") if column.numeric]


def empty(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if column.empty and not (column.heading and sketch.layout == "table")]


def descriptions(sketch: Sketch) -> list[Profile]:
    """Text, unless it may be scores: ticks, answers, slips, or words among a good many numbers."""
    texts = [column for column in sketch.open if column.word_count]
    shared = sharing_words([column for column in texts if column.textual])
    # Slips in typing can give a scale any number of words.
    answers = set(shared if repeats(shared) > 0.05 else sharing_words([c for c in texts if c.few_words]))

    def may_be_scores(column: Profile) -> bool:
        slips = 2 * column.word_count <= sketch.size and all(
            len(w) <= 2 or (len(w) < 5 and w[0].isdigit()) for w in column.words
        )
        ticks = column.ticked and 1 < column.word_count < sketch.size
        return (
            slips
            or ticks
            or column in answers
            or sketch.is_worded(column)
            or 10 * column.number_count > column.word_count
        )

    facts = [c for c in texts if c.named(words.DESCRIPTIVE) or (not c.numeric and (c.dated or c.named(words.OCCASION)))]
    coded = [column for column in sketch.open if column.coded and column.named(words.DESCRIPTIVE)]
    return coded + [column for column in texts if column in facts or not (column.numeric or may_be_scores(column))]


def labelled_values(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if column.coded]


def named_facts(sketch: Sketch) -> list[Profile]:
    """`Visits` may well be an item, but not if no case has 0."""
    counts = [c for c in sketch.open if c.named(words.OCCASION) and c.raised == c.number_count]
    facts = [c for c in sketch.open if c.names_cases or c.named(words.DESCRIPTIVE, words.IDENTIFIER)]
    return [column for column in counts + facts if column.number_count]


def ticked_codes(sketch: Sketch) -> list[Profile]:
    """`1,3` may be two ticked boxes, if the numbers around each comma rise, and decimals would be out of place."""
    commas = [column for column in sketch.open if any(column.census[COMMA : COMMA + 1])]

    def fits(column: Profile) -> bool:
        pairs = [text.split(",") for text in set(column.texts(slice(SAMPLE))) if re.fullmatch(r"\d+,\d+", text)]
        alone = len(commas) == 1 and sketch.frame.grid.point_is_decimal
        rising = all(0 < int(first) < int(second) < 20 for first, second in pairs)
        return bool(pairs) and rising and (alone or any(second != "5" for _, second in pairs))

    return list(filter(fits, commas)) if len(_numeric(sketch)) > len(commas) else []


def far_above(sketch: Sketch) -> list[Profile]:
    columns = _numeric(sketch)
    return [columns[at] for at in off_scale([column.tally for column in columns], sketch.size)]


def counters(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if sketch.size > 5 and column.counts_up]


def unheaded(sketch: Sketch) -> list[Profile]:
    return [column for column in sketch.open if not column.heading and sketch.frame.header]


def display_orders(sketch: Sketch) -> list[Profile]:
    """Beside other items, a run of k columns that hold 1 to k, with no number twice in a row."""
    columns, found = sorted(_numeric(sketch), key=lambda column: column.position), list[Profile]()
    for start, column in enumerate(columns):
        run = columns[start : start + int(min(column.top, 100))]
        if len(run) < 2 or column in found or column.raised < max(4, column.number_count) or len(run) == len(columns):
            continue
        # A short sample may lack the highest place in some columns.
        for length in range(len(run), min(len(columns) - start, len(run) + 3) + 1):
            ranked = np.sort([other.numbers[:50] for other in columns[start : start + length]], axis=0)
            shown = ~np.isnan(ranked)
            if (
                (ranked == np.arange(1, length + 1)[:, None])[shown].all()
                and shown[-1].sum() >= 4
                and length < len(columns)
            ):
                found += columns[start : start + length]
    return found


def codes(sketch: Sketch) -> list[Profile]:
    """Two or three low values that the other columns' scores would seldom give, or more values than ticks have."""
    columns = [column for column in _numeric(sketch) if column.raised]
    if len(columns) < 3:
        return []
    values, uses = (np.concatenate(parts) for parts in zip(*(column.tally for column in columns), strict=True))
    usual, real = np.median([column.top for column in columns]), ~is_code(values)
    below = [uses[values <= top].sum() for top in range(4)]

    def fits(column: Profile) -> bool:
        if usual == 1:
            return column.top > 1 and 2 * column.tally[1][column.tally[0] > 1].sum() > max(2, column.raised / 4)
        if not 1 <= column.top <= min(3, usual - 2):
            return False
        share = (below[int(column.top)] - column.raised) / max(1, uses[real].sum() - column.raised)
        return bool(
            column.raised > 2 and max(share, 0.1) ** column.raised < (0.03 if column.raised == sketch.size else 0.002)
        )

    return list(filter(fits, columns))


def never_absent(sketch: Sketch) -> list[Profile]:
    """A number for nearly every case, where most items are often absent."""
    columns = [column for column in _numeric(sketch) if column.raised]
    usual = np.median([column.raised for column in columns] or [0]) / sketch.size
    full = [c for c in columns if c.raised == c.number_count and c.raised >= 0.95 * sketch.size and len(c.tally[0]) > 1]
    return full if len(columns) > 2 and usual < 0.8 and usual**sketch.size < 0.03 else []


def measurements(sketch: Sketch) -> list[Profile]:
    """Mostly fractions, or mostly above 10, where the items are small whole numbers."""
    columns = [column for column in _numeric(sketch) if column.raised]
    odd = [
        c
        for c in columns
        if ((c.tally[0] % 0.5 > 0) | (c.tally[0] > COMMON_SCALE) & ~is_code(c.tally[0])).sum()
        > max(2, len(c.tally[0]) / 2)
    ]
    usual = np.median([column.top for column in columns] or [0])
    return odd if 3 * len(odd) <= len(columns) and usual <= COMMON_SCALE else []
