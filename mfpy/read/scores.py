"""From cells to scores: decimal marks, words, missing codes and numbers that stand apart."""

from collections.abc import Sequence

import numpy as np

from mfpy.core.arrays import Flags, Floats
from mfpy.core.errors import Choice, Question, counted, listing, quoted
from mfpy.core.numbers import plain
from mfpy.core.text import folded
from mfpy.read.draft import Draft, column_names
from mfpy.read.field import Field
from mfpy.read.formats import cells
from mfpy.read.formats.cells import Codes, Lexicon
from mfpy.read.suspects import suspect_numbers
from mfpy.read.words import answer_scores

_MOST_SHOWN = 30
"""An answer covers only what its question shows."""


def count_uses(lexicon: Lexicon, columns: Sequence[Codes]) -> np.ndarray:
    uses = np.zeros(len(lexicon.kinds), np.intp)
    for codes in columns:
        np.add.at(uses, codes, 1)
    return uses


def cell_values(draft: Draft, lexicon: Lexicon, uses: np.ndarray, exported: bool = False) -> tuple[Floats, Flags]:
    """For each code in use, its score or NaN, and whether it is a word that has no meaning."""
    options, values = draft.options, lexicon.numbers.copy()
    kinds = np.where(uses > 0, lexicon.kinds, cells.EMPTY)
    if not exported:  # Our own exports never set off thousands.
        _settle_thousands(draft, lexicon, kinds, values)
    blanks = {folded(code) for code in options.missing or () if isinstance(code, str)}
    numbers = [cells.understood(code)[1] if isinstance(code, str) else code for code in options.missing or ()]
    blank = (kinds == cells.MARKER) | (np.isin(values, np.array(numbers, float)) & (uses > 0))
    unknown = (kinds >= cells.WORD) & (kinds < cells.WHOLE)
    scores, scored = {folded(word): score for word, score in options.words}, {}
    for index in np.flatnonzero(unknown) if scores or blanks else ():
        if (word := folded(lexicon.text(index))) in blanks:
            blank[index], unknown[index] = True, False
        elif word in scores:
            values[index], unknown[index] = scores[word], False
            scored[word] = f"{lexicon.text(index)} = {scores[word]:g}"
    values[blank] = np.nan
    if blank.any():
        found = dict.fromkeys(map(lexicon.text, np.flatnonzero(blank)))
        draft.note(f"Counted {counted(int(uses[blank].sum()), 'cell')} with a missing code as blank", words=found)
    if scored:
        draft.note("Words were counted as scores", words=scored.values())
    if draft.point_is_decimal and draft.options.decimal is None and (commas := kinds == cells.COMMA).any():
        draft.note("Commas within numbers were read as decimal marks", words=[lexicon.text(commas.argmax())])
    if (kinds == cells.PERCENT).any():
        draft.note("Percent signs were dropped, so that 50% counts as 50")
    return values, unknown


def _settle_thousands(draft: Draft, lexicon: Lexicon, kinds: np.ndarray, values: Floats) -> None:
    """1,234 has decimals if the file's other numbers show that its mark is the decimal mark. Otherwise ask."""
    shown = {mark for mark, kind in (("point", cells.POINT), ("comma", cells.COMMA)) if (kinds == kind).any()}
    if not shown and draft.point_is_decimal:
        shown = {"point"}
    for mark, other, kind in (
        ("point", "comma", cells.POINT_OR_THOUSANDS),
        ("comma", "point", cells.COMMA_OR_THOUSANDS),
    ):
        doubtful = kinds == kind
        if draft.options.decimal == other:
            values[doubtful] = np.round(values[doubtful] * 1000)
        elif draft.options.decimal is None and shown != {mark} and doubtful.any():
            code = doubtful.argmax()
            raise Question(
                f'Is the {mark} in "{lexicon.text(code)}" a decimal mark, or does it set off thousands?',
                [Choice("A decimal mark", {"decimal": mark}), Choice("It sets off thousands", {"decimal": other})],
            )


def shifted(draft: Draft, scores: Floats) -> Floats:
    if draft.options.shift:
        draft.note("1 was added to every score; blanks stay blank")
    return scores + draft.options.shift


def read_scores(draft: Draft, columns: Sequence[Field]) -> tuple[Floats, np.ndarray]:
    """The score of each code and how often it is used, in these columns and rows."""
    lexicon = columns[0].lexicon
    uses = count_uses(lexicon, [column.codes for column in columns])
    values, unknown = cell_values(draft, lexicon, uses)
    if draft.options.ticks and (ticked := [column for column in columns if column.ticked]):
        marks = unknown & (count_uses(lexicon, [column.codes for column in ticked]) > 0)
        marks &= count_uses(lexicon, [column.codes for column in columns if not column.ticked]) == 0
        values[marks], unknown[marks] = 1, False
        draft.note(
            f"A filled cell counts as 1 in {counted(len(ticked), 'column')}", quotes=(column.name for column in ticked)
        )
    if unknown.any():
        faulty = [column for column in columns if unknown[column.codes].any()]
        draft.doubts.append((unknown, faulty, _not_numbers(draft, faulty, unknown)))
    return values, uses


def ask_for_scores(draft: Draft, fault: str, found: list[str], others: list[Choice]) -> Question:
    """The question about words where scores are expected. The scores are on offer only if the words show them."""
    if scores := answer_scores(found):
        meaning = listing([f"{word} = {score}" for word, score in scores.items()], len(scores))
        others = [Choice(f"Count as scores: {meaning}", draft.options.plus("words", scores.items())), *others]
    advice = 'give each word its score under "Words as scores" (the option words)'
    return Question(f"{fault} {advice}.{' Otherwise choose:' if others else ''}", others)


def _not_numbers(draft: Draft, columns: list[Field], unknown: Flags) -> Question:
    # Columns of words and slips among numbers call for different answers, so they are asked about in turn.
    columns = [column for column in columns if not column.numeric] or columns
    first = columns[0]
    unknown = unknown & (count_uses(first.lexicon, [column.codes for column in columns]) > 0)
    row = int(unknown[first.codes].argmax())
    found = list(dict.fromkeys(map(first.lexicon.text, np.flatnonzero(unknown))))
    shown, these = found[:_MOST_SHOWN], f"the {column_names(columns, 3)}"
    text = f"{draft.place(row, first)}: {quoted([first.text(row)])} is not a number."
    if len(found) > 1 or len(columns) > 1:
        text += f" The text in the {column_names(columns)} is: {quoted(found, _MOST_SHOWN)}."
    choices = []
    if not (draft.options.ticks or answer_scores(found)) and all(column.ticked for column in columns):
        choices.append(Choice("Count a filled cell as 1", {"ticks": True}))
    faulty = np.any([unknown[column.codes] for column in columns], axis=0)
    if faulty.sum() == 1 and len(columns) > 1 and len(faulty) > 1:
        choices += [Choice("The row names the columns", {"header": int(draft.rows[row])})] * (row == 0)
        choices += draft.skipping(faulty)
    scored = draft.having("item" if draft.layout == "table" else "score")
    if any(column.number_count or draft.has_scored_words(column) for column in scored):
        choices.append(Choice(f"Count {quoted(shown, _MOST_SHOWN)} as blank", draft.options.plus("missing", shown)))
    if draft.layout == "table":
        choices.append(draft.giving(f"Describe the cases by {these}, without scoring", columns, "attribute"))
    if len(columns) < len(scored) or draft.layout != "table":
        choices.append(draft.giving(f"Leave out {these}", columns, "ignored"))
    return ask_for_scores(draft, f"{text} Correct the file, or", found, choices)


def suspects_among(draft: Draft, values: Floats, uses: np.ndarray, codes_only: bool = False) -> list[float]:
    """The suspect numbers that the user has not yet explained."""
    if draft.options.missing == ():
        return []
    used = (uses > 0) & ~np.isnan(values)
    return [n for n in suspect_numbers(values[used], uses[used], codes_only) if n not in draft.options.valid]


def check_suspects(
    draft: Draft, columns: Sequence[Field], values: Floats, uses: np.ndarray, apart: Sequence[Field] = ()
) -> None:
    """Ask about numbers that stand apart. Each column in `apart` is on a scale of its own."""
    lexicon = columns[0].lexicon
    pools: list[tuple[Sequence[Field], list[float]]] = []
    for column in apart:
        own = count_uses(lexicon, [column.codes])
        pools.append(([column], suspects_among(draft, values, own, codes_only=True)))
        uses = uses - own
    pools.insert(0, ([column for column in columns if column not in apart], suspects_among(draft, values, uses)))
    places: dict[float, str] = {}
    for pool, numbers in pools:
        for number in numbers[: _MOST_SHOWN - len(places)]:
            column = next(column for column in pool if (values[column.codes] == number).any())
            places.setdefault(number, draft.place(int((values[column.codes] == number).argmax()), column))
    if places:
        draft.doubts.append((np.isin(values, list(places)), columns, which_codes(draft, places)))


def which_codes(draft: Draft, found: dict[float, str]) -> Question:
    """`found` has the first place of each suspect number. An answer covers only the numbers that are shown."""
    places = {plain(number): place for number, place in list(found.items())[:_MOST_SHOWN]}
    options, shown = draft.options, listing([str(number) for number in places], _MOST_SHOWN)
    choices = [
        Choice(f"Count {shown} as blank", options.plus("missing", places)),
        Choice(
            f"Keep {shown} as {'real scores' if len(places) > 1 else 'a real score'}", options.plus("valid", places)
        ),
    ]
    if 1 < len(places) <= 4:
        for number in places:
            others = [other for other in places if other != number]
            answer = options.plus("missing", [number]) | options.plus("valid", others)
            choices.append(Choice(f"Count only {number} as blank", answer))
    (first, place), *rest = places.items()
    also = "".join(f" So does {number}, in {where.replace('Row', 'row', 1)}." for number, where in rest)
    ask = "Are these codes for no answer?" if rest else "Is it a code for no answer?"
    text = f"{place}: {first} stands apart from the other scores.{also} {ask}"
    return Question(f"{text} A typing slip must be corrected in the file.", choices)
