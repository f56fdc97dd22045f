"""Several files or sheets: read each in turn, settle how it joins the first, and join them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from mfpy.core.errors import Choice, InputError, Misfit, Notice, Question, counted
from mfpy.core.labels import Finder, Labels, distinct
from mfpy.core.mentions import Mentions
from mfpy.core.progress import Progress, span
from mfpy.core.text import folded
from mfpy.read.build.categories import set_apart
from mfpy.read.build.join import Piece, join, label_keys
from mfpy.read.formats import Grid
from mfpy.read.guess import words
from mfpy.read.options import JOINS, ROLE_OPTIONS, Join, ReadOptions
from mfpy.read.parts import Part, by_part, for_part, own_options, shared_options
from mfpy.read.plan import CHOSEN
from mfpy.read.reading import Reading
from mfpy.read.single import open_grid, read_grid

_FORM = ("layout", "short_rows", "invisible", "unnamed", "item_separator", "comma_in_names", "scores_in_cells")
"""With the roles, what a part takes from the first if it has the same columns."""
_CROSSING: tuple[Join, ...] = ("occasions", "people")


def part_options(parts: Sequence[Part], options: ReadOptions) -> list[dict[str, Any]]:
    """What each part's options have that the shared ones have not."""
    given = by_part(parts, options, "part_options")
    first = {name: value for name, value in vars(options).items() if hasattr(ReadOptions, name)}
    own = [own_options(given.get(at, "{}"), at) for at in range(1, len(parts) + 1)]
    own[0] = first | own[0]
    return [found | ({"sheet": part.sheet} if part.sheet else {}) for part, found in zip(parts, own, strict=True)]


def read_several(parts: Sequence[Part], options: ReadOptions, progress: Progress) -> Reading:
    joins, readings = by_part(parts, options, "joins"), list[Reading]()
    for at, (part, own) in enumerate(zip(parts, part_options(parts, options), strict=True), 1):
        rewrite = partial(_about, part.name, at, options, readings)
        with _rewriting(rewrite, options, part.name, at):
            given = replace(shared_options(options), **own)
            grid = open_grid(part.data, given, span(progress, (at - 1) / len(parts), at / len(parts)))
            if not isinstance(grid, Grid) or own.get("layout") == "matrix":
                raise InputError("A ready matrix cannot be joined with other files or sheets. Open it alone.")
            if readings:
                reading = _keep_own_codes(_read_further(grid, given, own, readings, joins.get(at), at), readings)
            else:
                reading = read_grid(grid, given, matrices=False)
        said = reading.data
        assert isinstance(said, Mentions)
        said = replace(said, doubts=tuple(replace(doubt, question=rewrite(doubt.question)) for doubt in said.doubts))
        readings.append(replace(reading, data=said, name=part.name, part=at))
    shown = replace(readings[0], options=options, data=None, parts=tuple(readings))
    try:
        pieces = [Piece(r.name or "", r.data, r.join or "cases") for r in readings if isinstance(r.data, Mentions)]
        whole = join(pieces, options.exact_spelling)
    except InputError as error:
        raise Question(str(error), [], shown) from None
    scores = {word: score for reading in readings for word, score in reading.words.items()}
    codebook = tuple(dict.fromkeys(entry for reading in readings for entry in reading.codebook))
    return replace(shown, data=whole, proposed=whole, notices=whole.notices, words=scores, codebook=codebook)


def _ways(readings: Iterable[Reading]) -> dict[str, dict[str, str]]:
    """Each coded wording's categories, all by their folded texts."""
    ways: dict[str, dict[str, str]] = {}
    for wording, category in (entry for reading in readings for entry in reading.codebook):
        ways.setdefault(folded(wording), {})[folded(category)] = category
    return ways


def _keep_own_codes(reading: Reading, before: list[Reading]) -> Reading:
    """A wording that an earlier part codes otherwise is set apart, or every case would get both parts' codes."""
    own, known, said = _ways([reading]), _ways(before), reading.data
    assert isinstance(said, Mentions)
    if not (differing := {key for key in own.keys() & known.keys() if own[key].keys() != known[key].keys()}):
        return reading

    def rename(text: str) -> str:
        return set_apart(text, own[key].values()) if (key := folded(text)) in differing else text

    notice = Notice("Kept each case's own codes for the wordings that the files or sheets code differently")
    items, spellings = Labels(distinct([*map(rename, said.items)]), "item"), tuple(map(rename, said.spellings))
    said = replace(said, items=items, spellings=spellings, notices=(*said.notices, notice))
    return replace(reading, data=said, codebook=tuple((rename(text), category) for text, category in reading.codebook))


def _about(name: str, at: int, options: ReadOptions, before: list[Reading], question: Question) -> Question:
    """A part's question as the study's."""
    shown = question.reading
    if isinstance(shown, Reading):
        shown = replace(shown, name=name, part=at)
        shown = replace(shown, parts=(*before, shown))
    choices = [Choice(choice.label, for_part(options, at, name, choice.options)) for choice in question.choices]
    return Question(f'About "{name}". {question.text}', choices, shown)


@contextmanager
def _rewriting(rewrite: Callable[[Question], Question], options: ReadOptions, name: str, at: int) -> Iterator[None]:
    try:
        yield
    except Question as question:
        raise rewrite(question) from None
    except Misfit as misfit:
        entry = next((entry for entry in options.part_options if entry[0] in (at, name)), None)
        raise Misfit(misfit.fault, misfit.advice, "part_options", entry) if entry else misfit from None
    except InputError as error:
        raise type(error)(f'About "{name}". {error}') from None


def _attempt(grid: Grid, options: ReadOptions) -> Reading:
    """The reading, whether its plan is sure or not."""
    try:
        return read_grid(grid, options, matrices=False)
    except Question as question:
        assert isinstance(question.reading, Reading)
        return question.reading


def _read_further(
    grid: Grid, options: ReadOptions, own: dict[str, Any], before: list[Reading], how: Join | None, at: int
) -> Reading:
    names = [column.name for column in _attempt(grid, replace(options, layout="table")).columns]
    given = {Finder(names, "column").get(ref) for name in ROLE_OPTIONS.values() for ref in own.get(name) or ()}
    free = [name for index, name in enumerate(names) if index not in given]
    scored, facts = _inheriting(before[0], options, free, own), _as_facts(grid, before, options, free)
    how = how or _choose_join(before, _attempt(grid, scored), _attempt(grid, facts), at)
    return replace(read_grid(grid, facts if how == "attributes" else scored, matrices=False), join=how)


def _inheriting(first: Reading, options: ReadOptions, free: list[str], own: dict[str, Any]) -> ReadOptions:
    """What the user said of the first part holds for one that has most of its columns, unless they say otherwise."""
    names = {folded(name): name for name in free}
    if 2 * sum(folded(column.name) in names for column in first.columns) < len(first.columns):
        return options
    changes = {name: getattr(first.options, name) for name in _FORM if name not in own}
    for role, option in ROLE_OPTIONS.items():
        chosen = [folded(column.name) for column in first.columns if (column.role, column.reason) == (role, CHOSEN)]
        if (found := [names[key] for key in chosen if key in names]) or getattr(first.options, option) == ():
            changes[option] = [*(getattr(options, option) or ()), *found]
    return replace(options, **changes | {"labels": own["labels"]} if "labels" in own else changes)


def _known(before: list[Reading]) -> set[str]:
    said = [reading.data for reading in before if reading.join != "attributes" and isinstance(reading.data, Mentions)]
    return {folded(label) for part in said for key in label_keys(part) for label in key}


def _as_facts(grid: Grid, before: list[Reading], options: ReadOptions, free: list[str]) -> ReadOptions:
    """Every column describes the cases, but the label: the user's, or else one that is named as in the first part."""
    keys = {folded(column.name) for column in before[0].columns if column.role == "label"}
    guessed = [c.name for c in _attempt(grid, replace(options, layout="table")).columns if c.role == "label"]
    labels = options.labels or [name for name in free if folded(name) in keys] or guessed or free[:1]
    attributes = [*options.attributes, *(name for name in free if name not in labels)]
    return replace(options, layout="table", labels=labels, attributes=attributes)


def _choose_join(before: list[Reading], scored: Reading, facts: Reading, at: int) -> Join:
    """Only a part with the same columns and none of the same labels surely adds cases. One that
    repeats earlier labels joins as the last did, so that thirty sheets need one answer."""
    first, known = before[0], _known(before)
    same = [{folded(column.name) for column in reading.columns} for reading in (first, scored)]
    alike = (
        not set(map(folded, first.items)).isdisjoint(map(folded, scored.items))
        or first.layout == scored.layout != "table"
    )
    shown = scored if alike else facts
    people = shown.proposed.attributes.playing("person") if isinstance(shown.proposed, Mentions) else None
    met = sum(folded(label) in known for label in shown.cases)
    if same[0] == same[1] and shown.cases and not met and not people and all(r.join not in _CROSSING for r in before):
        return "cases"
    if alike and met and before[-1].join in _CROSSING:
        return before[-1].join
    order: list[Join] = ["occasions", "cases"] if met else ["cases", "occasions"]
    of_one = all(words.families(words.terms(label)) & {words.OCCASION, words.SCORE} for label in shown.cases)
    order.insert(0 if of_one and met else 2, "people")
    order.insert(3 if alike else 0, "attributes")
    text = (
        f'It shares {counted(len(same[0] & same[1]), "column")} of its {len(same[1]):,} with "{first.name}", and '
        f"{counted(met, 'label')} of its {len(shown.cases):,} with what comes before it. How does it join the study?"
    )
    choices = [Choice(JOINS[how], first.options.plus("joins", [(at, how)])) for how in order]
    raise Question(text, choices, replace(shown, data=None, join=order[0], doubts=(text, *shown.doubts)))
