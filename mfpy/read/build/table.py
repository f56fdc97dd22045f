"""Cases in rows and items in columns."""

import numpy as np

from mfpy.core.errors import InputError, counted
from mfpy.core.labels import distinct
from mfpy.core.mentions import Mentions
from mfpy.core.table import check_size
from mfpy.read.build.cases import row_cases
from mfpy.read.build.scores import read_scores
from mfpy.read.build.work import Work


def build_table(work: Work) -> Mentions:
    plan = work.plan
    columns = plan.having("item")
    check_size(len(plan.rows), len(columns))
    cases = row_cases(work)
    if not columns:
        if not cases.facts:
            raise InputError("No column holds scores. Check the columns' roles and the layout.")
        return cases.mentions(work, (), *Mentions.cells(np.zeros((len(plan.rows), 0))), complete=True)
    if work.options.order_as_score:
        raise InputError("A table has no order within its rows, so the order cannot serve as the score.")
    scores, codes = read_scores(work, columns), np.array([column.codes for column in columns]).T.copy()
    if blanks := codes.size - np.count_nonzero(codes):
        work.note(f"Counted {counted(int(blanks), 'empty cell')} as blank")
    if work.options.short_rows:
        work.note("Cells that are missing at the end of a row count as blank")
    if plan.header and any(not key.heading and key.word_count for key in plan.having("label")):
        work.note("The corner cell is blank. The rows were taken as the cases, and the columns as the items")
    titles = tuple(column.title for column in columns)
    doubts = scores.doubts(lambda marked: np.nonzero(marked[codes]))
    cells = Mentions.cells(scores.values.take(codes))
    return cases.mentions(work, distinct(titles), *cells, complete=True, spellings=titles, doubts=doubts)
