"""Run the rules."""

from dataclasses import dataclass, field, replace

import numpy as np

from mfpy.core.errors import Choice, InputError, Misfit, Notice, Question
from mfpy.core.labels import Finder
from mfpy.read.cells import Cells
from mfpy.read.formats import Grid
from mfpy.read.guess import header, kinds, labels, layouts, matrix, rows, rules
from mfpy.read.guess.frame import Frame, cut
from mfpy.read.guess.profile import Profile
from mfpy.read.guess.sketch import Sketch
from mfpy.read.options import ROLE_OPTIONS, Layout, ReadOptions, Role
from mfpy.read.plan import CHOSEN, Plan, Verdict, row_numbers

_INSTEAD: dict[Layout, dict[Role, Role]] = {
    "table": {"score": "item", "order": "ignored", "category": "ignored"},
    "cell": {"score": "attribute", "category": "ignored"},
    "columns": {"label": "ignored", "attribute": "ignored"},
}
"""What a role that the user gave becomes in a layout that has no use for it."""


def _chosen_roles(columns: list[Profile], options: ReadOptions) -> dict[Profile, Verdict]:
    names, roles = Finder([column.name for column in columns], "column"), dict[Profile, Verdict]()
    for role, option in ROLE_OPTIONS.items():
        for reference in getattr(options, option) or ():
            column = columns[names.find(reference, option)]
            if (other := roles.setdefault(column, Verdict(role, CHOSEN)).role) != role:
                fault = f'The column "{column.name}" is given two roles, {other} and {role}.'
                raise Misfit(fault, "Keep one.", option, reference)
    return roles


@dataclass(eq=False)
class Guesser:
    """The plan for one grid is a function of the options alone. Columns are profiled once for all the plans."""

    grid: Grid
    matrices: bool = True
    """Whether a matrix may be read as one unasked."""
    _frames: dict[object, Frame] = field(default_factory=dict)

    def guess(self, options: ReadOptions) -> Plan:
        grid, notices = self._without_skipped(options)
        if options.header and options.header not in grid.rows:
            fault = f"Row {options.header} is empty or left out, so it cannot be the header."
            raise Misfit(fault, "Choose another.", "header", options.header)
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
        return replace(plan, queries=[kinds.ask_layout(text + advice, "matrix table")]) if signs else None

    def _by_rules(self, grid: Grid, options: ReadOptions) -> Plan:
        layout: Layout | None = options.layout or ("blocks" if layouts.has_marked_lists(grid) else None)
        frame = self._frame(grid, options, layout)
        sketch = Sketch(frame, options, layout, _chosen_roles(frame.columns, options))
        for rule in rules.RULES:
            sketch = rule.apply(sketch)
        layout = sketch.layout
        assert layout
        sketch.queries += filter(None, (ask(sketch) for within, ask in rules.CHECKS if layout in within.split()))
        for role, instead in _INSTEAD.get(layout, {}).items():
            sketch = sketch.assign(sketch.having(role), instead, CHOSEN)
        if layout == "matrix" and (len(sketch.having("label")), len(sketch.having("score"))) != (2, 1):
            raise Question(
                "This is not a matrix. A matrix has as many rows as columns, with the same labels, or is one triangle "
                "of such a square, or has a row for each pair. Correct the file, or choose:",
                [Choice("Read it as cases and their items", {"layout": None})],
            )
        roles: dict[Cells, Verdict] = {column: sketch.roles[column] for column in frame.columns}
        found = frame.header, layout, frame.rows, roles, labels.find_parts(sketch)
        return Plan(grid, sketch.options, *found, queries=frame.queries + sketch.queries, notices=frame.notices)

    def _frame(self, grid: Grid, options: ReadOptions, layout: Layout | None) -> Frame:
        if layout == "blocks":
            return cut(grid, *header.header_rows(grid, options.header or 0))
        key = options.header, options.skip_rows, options.keep_rows, options.invisible
        if key not in self._frames:
            self._frames[key] = rows.find_frame(grid, options)
        return self._frames[key]
