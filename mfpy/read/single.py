"""One file or sheet: decode it, guess its plan, and build it or ask."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from mfpy.core.errors import Choice, InputError, LimitError, Misfit, Question
from mfpy.core.mentions import Square
from mfpy.core.progress import Progress
from mfpy.read.build import Work, build
from mfpy.read.choices import likely_plans, settle
from mfpy.read.formats import DecodeQuestion, Grid, decode, decode_head, table_sheets
from mfpy.read.guess import Guesser, has_marked_lists
from mfpy.read.options import LAYOUTS, ReadOptions
from mfpy.read.plan import Plan
from mfpy.read.reading import Column, Reading, Row
from mfpy.read.wording import state_plan

_TOP, _SAMPLE, _MATRIX_COLUMNS = 15, 5, 30


def open_grid(data: bytes, options: ReadOptions, progress: Progress) -> Grid | Square:
    _check_head(data, options)
    try:
        grid = decode(data, options, progress)
    except DecodeQuestion as question:
        choices = list(question.choices)
        if question.sheets and not question.sheet and not options.sheets and len(sheets := table_sheets(data)) > 1:
            choices.append(Choice("All of them, as one study", {"sheets": list(sheets), "sheet": None}))
        reading = Reading(None, options, question.sheets, question.sheet, question.encoding)
        raise Question(question.text, choices, reading) from None
    lines = isinstance(grid, Grid) and grid.encoding and not options.separator and grid.codes[:, 1:].any()
    if isinstance(grid, Grid) and lines and (options.layout or "blocks" * has_marked_lists(grid)) == "blocks":
        return decode(data, replace(options, separator="none"))  # Each line is one item, whatever marks it holds.
    return grid


def _check_head(data: bytes, options: ReadOptions) -> None:
    """Refuse a very long file at once if its first rows are past a limit. Other faults wait for the whole file."""
    try:
        with np.errstate(all="ignore"):
            if head := decode_head(data, options):
                build(Work(plan := Guesser(head, matrices=False).guess(options)))
    except LimitError as error:
        assert head
        text = f"The first {head.rows[-1]:,} rows are already too much. {error}"
        raise Question(text, [], replace(_show(Reading(None, options), head, plan), doubts=())) from None
    except InputError:
        return


def read_grid(grid: Grid | Square, options: ReadOptions, matrices: bool) -> Reading:
    """`matrices` says whether a ready matrix may be read as one unasked."""
    if isinstance(grid, Square):
        if not matrices or options.layout not in (None, "matrix"):
            choice = Choice(LAYOUTS["matrix"], {"layout": "matrix"})
            raise Question(
                "This XML can be read only as a ready matrix, with read_matrix.", [choice], Reading(None, options)
            )
        return Reading(grid, options, layout="matrix", notices=grid.notices, proposed=grid)
    shown = Reading(None, options, grid.sheets, grid.sheet, grid.encoding, options.layout, header=options.header)
    try:
        # Blanks are NaN, and a cell may hold any number, so the checks for totals and the like may overflow.
        with np.errstate(all="ignore"):
            guesser = Guesser(grid, matrices)
            plan = guesser.guess(options)
            shown = _show(shown, grid, plan)
            if plan.queries:
                raise _ask(guesser, plan, shown)
            shown = _built(shown, plan)
    except Misfit:
        raise
    except InputError as error:
        raise _as_question(error, shown if shown.top else replace(shown, top=_top(grid, None))) from None
    return replace(shown, data=shown.proposed)


def _as_question(error: InputError, shown: Reading) -> Question:
    """Another header, sheet, layout or role may get past a refusal, so the user should see the file."""
    if isinstance(error, Question):
        return Question(error.text, error.choices, error.reading or shown)
    others = [] if shown.columns else [name for name in shown.sheets if name != shown.sheet]
    return Question(str(error), [Choice(f'Read the sheet "{name}"', {"sheet": name}) for name in others], shown)


def _built(shown: Reading, plan: Plan) -> Reading:
    said = build(work := Work(plan))
    return replace(shown, proposed=said, notices=said.notices, words=work.words, codebook=tuple(work.codebook))


def _ask(guesser: Guesser, plan: Plan, shown: Reading) -> Question:
    with suppress(InputError):  # The plan is shown all the same, and its fault is named once it is confirmed.
        shown = _built(shown, settle(guesser, shown.options, plan)[1])
    return Question(state_plan(shown), likely_plans(guesser, shown.options, plan), shown)


def _show(shown: Reading, grid: Grid, plan: Plan) -> Reading:
    doubtful = {column.position for query in plan.queries for column in query.columns}
    columns = tuple(
        Column(c.position, c.name, *verdict, tuple(c.texts(slice(_SAMPLE))), c.position in doubtful)
        for c, verdict in plan.roles.items()
    )
    layouts = {answer.options.get("layout", plan.layout) for query in plan.queries for answer in query.answers}
    shown = replace(shown, layout=plan.layout, columns=columns, top=_top(grid, plan), header=plan.header)
    doubts = tuple(query.text for query in plan.queries)
    return replace(shown, doubts=doubts, layout_doubtful=len(layouts) > 1, notices=tuple(plan.notices))


def _top(grid: Grid, plan: Plan | None) -> tuple[Row, ...]:
    count = _TOP + (int(np.searchsorted(grid.rows, plan.header)) if plan else 0)
    columns = [column.index for column in plan.roles] if plan else []
    codes = grid.codes[:count, columns or slice(_MATRIX_COLUMNS)]
    texts, width = grid.lexicon.texts(codes.ravel()), codes.shape[1]
    used = set(plan.rows[:count].tolist()) if plan else set()
    numbers = grid.rows[:count].tolist()
    return tuple(
        Row(number, tuple(texts[at * width : (at + 1) * width]), number in used) for at, number in enumerate(numbers)
    )
