"""Run the rules."""

from dataclasses import dataclass, field, replace

import numpy as np

from mfpy.core.errors import Choice, InputError, Misfit, Notice, Question
from mfpy.core.labels import Finder
from mfpy.read.formats import Grid
from mfpy.read.guess import matrix
from mfpy.read.guess.frame import Frame, cut
from mfpy.read.guess.header import header_rows
from mfpy.read.guess.labels import find_parts
from mfpy.read.guess.layouts import has_marked_lists
from mfpy.read.guess.rows import find_frame
from mfpy.read.guess.rules import RULES
from mfpy.read.guess.sketch import Sketch
from mfpy.read.options import ROLE_OPTIONS, Layout, ReadOptions, Role
from mfpy.read.plan import CHOSEN, Plan, Query, Verdict, row_numbers

_INSTEAD: dict[tuple[Layout, Role], Role] = {
    ("table", "score"): "item",
    ("table", "order"): "ignored",
    ("table", "category"): "ignored",
    ("cell", "score"): "attribute",
    ("cell", "category"): "ignored",
    ("columns", "label"): "ignored",
    ("columns", "attribute"): "ignored",
}
"""What a role that the user gave becomes in a layout that has no use for it."""


def _take_chosen(sketch: Sketch) -> None:
    names = Finder([column.name for column in sketch.frame.columns], "column")
    for role, option in ROLE_OPTIONS.items():
        for reference in getattr(sketch.options, option) or ():
            column = sketch.frame.columns[names.find(reference, option)]
            if (other := sketch.roles.setdefault(column, Verdict(role, CHOSEN)).role) != role:
                fault = f'The column "{column.name}" is given two roles, {other} and {role}.'
                raise Misfit(fault, "Keep one.", option, reference)


@dataclass(eq=False)
class Guesser:
    """The plan for one grid is a function of the options alone. Columns are profiled once for all the plans."""

    grid: Grid
    matrices: bool = True
    """Whether a matrix may be read as one unasked."""
    _frames: dict[object, Frame] = field(default_factory=dict)

    def guess(self, options: ReadOptions) -> Plan:
        grid, notices = self._without_skipped(options)
        plan = self._square(grid, options) or self._by_rules(grid, options)
        return replace(plan, notices=(*self.grid.notices, *notices, *plan.notices))

    def _without_skipped(self, options: ReadOptions) -> tuple[Grid, list[Notice]]:
        grid, kept = self.grid, ~np.isin(self.grid.rows, options.skip_rows)
        if kept.all():
            return grid, []
        if not kept.any():
            raise InputError("Every row is left out. Keep the header and the cases.")
        notice = Notice(f"Left out {row_numbers(grid.rows[~kept].tolist())}, as you asked")
        return replace(grid, codes=grid.codes[kept], rows=grid.rows[kept], lengths=grid.lengths[kept]), [notice]

    def _square(self, grid: Grid, options: ReadOptions) -> Plan | None:
        if options.header:
            header_rows(grid, options.header)
        if options.layout not in (None, "matrix") or not (shape := matrix.find_shape(grid, options.header)):
            return None
        plan = Plan(grid, options, options.header or 0, "matrix", grid.rows, shape=shape)
        if options.layout:
            return plan
        signs = matrix.count_signs(grid, shape)
        if signs == 2 and self.matrices:
            text = "The file was read as a ready matrix, since its rows and columns have the same labels"
            return replace(plan, notices=[Notice(text)])
        text = "The file looks like a ready matrix, which compares cases with cases."
        advice = "" if self.matrices else " Read it with read_matrix, unless it does hold cases × items."
        return replace(plan, queries=[Query(text + advice, [matrix.AS_MATRIX, matrix.AS_TABLE])]) if signs else None

    def _by_rules(self, grid: Grid, options: ReadOptions) -> Plan:
        layout: Layout | None = options.layout or ("blocks" if has_marked_lists(grid) else None)
        sketch = Sketch(self._frame(grid, options, layout), options, layout)
        _take_chosen(sketch)
        for rule in RULES:
            rule.apply(sketch)
        assert sketch.layout
        for (within, role), instead in _INSTEAD.items():
            sketch.assign(sketch.having(role) if within == sketch.layout else [], instead, CHOSEN)
        if sketch.layout == "matrix" and (len(sketch.having("label")), len(sketch.having("score"))) != (2, 1):
            raise Question(
                "This is not a matrix. A matrix has as many rows as columns, with the same labels, or is one triangle "
                "of such a square, or has a row for each pair. Correct the file, or choose:",
                [Choice("Read it as cases and their items", {"layout": None})],
            )
        frame, settled = sketch.frame, sketch.options
        roles, queries = {column: sketch.roles[column] for column in frame.columns}, (*frame.queries, *sketch.queries)
        found = frame.header, sketch.layout, frame.rows
        return Plan(
            grid, settled, *found, dict(roles.items()), dict(find_parts(sketch).items()), None, queries, frame.notices
        )

    def _frame(self, grid: Grid, options: ReadOptions, layout: Layout | None) -> Frame:
        if layout == "blocks":
            return cut(grid, *header_rows(grid, options.header or 0))
        key = options.header, options.skip_rows, options.keep_rows, options.invisible
        if key not in self._frames:
            self._frames[key] = find_frame(grid, options)
        return self._frames[key]
