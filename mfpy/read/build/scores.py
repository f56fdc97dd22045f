"""From cells to scores: decimal marks, words and missing codes. What cannot be a score becomes a question."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.errors import Choice, Question, counted, listing, quoted
from mfpy.core.mentions import Doubt
from mfpy.core.numbers import plain
from mfpy.core.text import folded
from mfpy.read.build.work import Work
from mfpy.read.cells import Cells
from mfpy.read.formats import cells
from mfpy.read.formats.cells import Codes
from mfpy.read.guess.suspects import off_scale, suspect_numbers
from mfpy.read.guess.words import answer_scores
from mfpy.read.plan import column_names, row_numbers

_MOST_SHOWN = 30
"""An answer covers only what its question shows."""


class Fault(NamedTuple):
    """A question about the cells that have some codes."""

    codes: Flags
    question: Question


@dataclass(frozen=True)
class Scores:
    values: Floats
    """For each code, its score or NaN."""
    faults: list[Fault]

    def doubts(self, find: Callable[[Flags], tuple[Indices, ...]]) -> tuple[Doubt, ...]:
        """`find` gives the cases and the items of the cells that have some codes."""
        return tuple(Doubt(found[0], found[1], f.question) for f in self.faults for found in [find(f.codes)])


def count_uses(work: Work, columns: Iterable[Codes]) -> Indices:
    uses = np.zeros(len(work.plan.grid.lexicon.kinds), np.intp)
    for codes in columns:
        np.add.at(uses, codes, 1)
    return uses


def cell_values(work: Work, uses: Indices, exported: bool = False) -> tuple[Scores, Flags]:
    """The score of each code in use, and whether it is a word that has no meaning yet."""
    lexicon, options = work.plan.grid.lexicon, work.options
    values, kinds = lexicon.numbers.copy(), np.where(uses > 0, lexicon.kinds, cells.EMPTY)
    faults = [] if exported else _settle_thousands(work, kinds, values)  # Our own exports never set off thousands.
    blank = (kinds == cells.MARKER) | (np.isin(values, missing_numbers(work)) & (uses > 0))
    unknown = (kinds >= cells.WORD) & (kinds < cells.WHOLE)
    blanks = {folded(code) for code in options.missing or () if isinstance(code, str)}
    scores = {folded(word): score for word, score in options.words}
    for code in np.flatnonzero(unknown):
        key = folded(text := lexicon.text(code))
        blank[code], unknown[code], values[code] = (
            key in blanks,
            key not in blanks and key not in scores,
            scores.get(key, np.nan),
        )
        if key not in blanks:
            work.words[text] = scores.get(key)
    values[blank] = np.nan
    if blank.any():
        found = dict.fromkeys(map(lexicon.text, np.flatnonzero(blank)))
        work.note(f"Counted {counted(int(uses[blank].sum()), 'cell')} with a missing code as blank", words=found)
    if scored := {folded(word): f"{word} = {score:g}" for word, score in work.words.items() if score is not None}:
        work.note("Words were counted as scores", words=scored.values())
    if work.plan.grid.point_is_decimal and options.decimal is None and (commas := kinds == cells.COMMA).any():
        work.note("Commas within numbers were read as decimal marks", words=[lexicon.text(commas.argmax())])
    if (kinds == cells.PERCENT).any():
        work.note("Percent signs were dropped, so that 50% counts as 50")
    return Scores(values, faults), unknown


def missing_numbers(work: Work) -> Floats:
    return np.array([cells.understood(c)[1] if isinstance(c, str) else c for c in work.options.missing or ()], float)


def _settle_thousands(work: Work, kinds: np.ndarray, values: Floats) -> list[Fault]:
    """1,234 has decimals if the file's other numbers show that its mark is the decimal mark. Otherwise ask."""
    grid, decimal, faults = work.plan.grid, work.options.decimal, []
    shown = {mark for mark, kind in (("point", cells.POINT), ("comma", cells.COMMA)) if (kinds == kind).any()}
    shown = shown or ({"point"} if grid.point_is_decimal else set())
    for mark, other, kind in (
        ("point", "comma", cells.POINT_OR_THOUSANDS),
        ("comma", "point", cells.COMMA_OR_THOUSANDS),
    ):
        doubtful = kinds == kind
        if decimal == other:
            values[doubtful] = np.round(values[doubtful] * 1000)
        elif decimal is None and shown != {mark} and doubtful.any():
            found = grid.lexicon.text(doubtful.argmax())
            text = f'Is the {mark} in "{found}" a decimal mark, or does it set off thousands?'
            choices = [Choice("A decimal mark", {"decimal": mark}), Choice("It sets off thousands", {"decimal": other})]
            faults.append(Fault(doubtful, Question(text, choices)))
    return faults


def shifted(work: Work, scores: Floats) -> Floats:
    if work.options.shift:
        work.note("1 was added to every score; blanks stay blank")
    return scores + work.options.shift


def read_scores(work: Work, columns: Sequence[Cells]) -> Scores:
    uses = count_uses(work, (column.codes for column in columns))
    scores, unknown = cell_values(work, uses)
    if work.options.ticks and (ticked := [column for column in columns if column.ticked]):
        marks = unknown & (count_uses(work, (column.codes for column in columns if not column.ticked)) == 0)
        scores.values[marks], unknown[marks] = 1, False
        work.words |= dict.fromkeys(map(columns[0].lexicon.text, np.flatnonzero(marks)), 1)
        work.note(f"A filled cell counts as 1 in {counted(len(ticked), 'column')}", quotes=(c.name for c in ticked))
    faulty = [column for column in columns if unknown[column.codes].any()] if unknown.any() else []
    # Columns of words and slips among numbers call for different answers, so they are asked about in turn.
    worded = [column for column in faulty if column.word_count > column.number_count]
    for some in filter(None, (worded, [column for column in faulty if column not in worded])):
        marked = unknown & (count_uses(work, (column.codes for column in some)) > 0)
        scores.faults.append(Fault(marked, _not_numbers(work, some, marked, columns)))
    scores.faults.extend(_suspects(work, columns, scores.values, uses))
    return Scores(shifted(work, scores.values), scores.faults)


def _not_numbers(work: Work, columns: list[Cells], unknown: Flags, scored: Sequence[Cells]) -> Question:
    plan, first = work.plan, columns[0]
    row, found = (
        int(unknown[first.codes].argmax()),
        list(dict.fromkeys(map(first.lexicon.text, np.flatnonzero(unknown)))),
    )
    shown, these, choices = found[:_MOST_SHOWN], f"the {column_names(columns, 3)}", []
    text = f"{plan.place(row, first)}: {quoted([first.text(row)])} is not a number."
    if len(found) > 1 or len(columns) > 1:
        text += f" The text in the {column_names(columns)} is: {quoted(found, _MOST_SHOWN)}."
    if offered := answer_scores(found):
        meaning = listing([f"{word} = {score}" for word, score in offered.items()], len(offered))
        choices.append(Choice(f"Count as scores: {meaning}", work.options.plus("words", offered.items())))
    elif not work.options.ticks and all(column.ticked for column in columns):
        choices.append(Choice("Count a filled cell as 1", {"ticks": True}))
    rows = plan.rows[np.any([unknown[column.codes] for column in columns], axis=0)].tolist()
    if len(rows) == 1 < len(columns) and len(plan.rows) > 1:
        choices.append(Choice(f"Leave out {row_numbers(rows)}", work.options.plus("skip_rows", rows)))
    if work.options.words or any(column.number_count for column in scored):
        choices.append(Choice(f"Count {quoted(shown, _MOST_SHOWN)} as blank", work.options.plus("missing", shown)))
    if plan.layout == "table":
        choices.append(work.giving(f"Describe the cases by {these}, without scoring", columns, "attribute"))
    if len(columns) < len(scored) or plan.layout != "table":
        choices.append(work.giving(f"Leave out {these}", columns, "ignored"))
    return Question(f"{text} Correct the file, give each word its score, or choose:", choices)


def suspects_among(work: Work, values: Floats, uses: Indices, codes_only: bool = False) -> list[float]:
    """The suspect numbers that the user has not yet explained."""
    used = (uses > 0) & ~np.isnan(values)
    found = [] if work.options.missing == () else suspect_numbers(values[used], uses[used], codes_only)
    return [number for number in found if number not in work.options.valid]


def _suspects(work: Work, columns: Sequence[Cells], values: Floats, uses: Indices) -> list[Fault]:
    """Numbers that stand apart. In a table, a column on a scale of its own is judged alone."""
    own = off_scale([column.tally for column in columns], len(work.plan.rows)) if work.plan.layout == "table" else []
    apart = [columns[index] for index in own]
    counts = [count_uses(work, [column.codes]) for column in apart]
    pools = [([column for column in columns if column not in apart], suspects_among(work, values, uses - sum(counts)))]
    pools += [
        ([column], suspects_among(work, values, n, codes_only=True)) for column, n in zip(apart, counts, strict=True)
    ]
    places: dict[float, str] = {}
    for pool, numbers in pools:
        for number in numbers[: _MOST_SHOWN - len(places)]:
            column = next(column for column in pool if (values[column.codes] == number).any())
            places.setdefault(number, work.plan.place(int((values[column.codes] == number).argmax()), column))
    return [Fault(np.isin(values, list(places)), which_codes(work, places))] if places else []


def which_codes(work: Work, found: dict[float, str]) -> Question:
    """`found` has the first place of each suspect number. An answer covers only the numbers that are shown."""
    places = {plain(number): place for number, place in list(found.items())[:_MOST_SHOWN]}
    options, shown = work.options, listing([str(number) for number in places], _MOST_SHOWN)
    real = "real scores" if len(places) > 1 else "a real score"
    choices = [
        Choice(f"Count {shown} as blank", options.plus("missing", places)),
        Choice(f"Keep {shown} as {real}", options.plus("valid", places)),
    ]
    for number in places if 1 < len(places) <= 4 else ():
        others = options.plus("valid", (other for other in places if other != number))
        choices.append(Choice(f"Count only {number} as blank", options.plus("missing", [number]) | others))
    (first, place), *rest = places.items()
    also = "".join(f" {where}: so does {number}." for number, where in rest)
    ask = "Are these codes for no answer?" if rest else "Is it a code for no answer?"
    text = f"{place}: {first} stands apart from the other scores.{also} {ask}"
    return Question(f"{text} A typing slip must be corrected in the file.", choices)
