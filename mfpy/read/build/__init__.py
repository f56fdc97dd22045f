"""Building: follow a plan, and give what the file says. Nothing here decides what a row or a column is."""

from collections.abc import Callable

from mfpy.core.mentions import Mentions, Square
from mfpy.read.build import lists, matrix, table
from mfpy.read.build.work import Work
from mfpy.read.options import Layout

__all__ = ["Work", "build"]

_BUILDERS: dict[Layout, Callable[[Work], Mentions | Square]] = {
    "table": table.build_table,
    "long": lists.build_long,
    "pairs": lists.build_pairs,
    "columns": lists.build_columns,
    "cell": lists.build_cell,
    "sessions": lists.build_sessions,
    "blocks": lists.build_blocks,
    "matrix": matrix.build_matrix,
}


def build(work: Work) -> Mentions | Square:
    """The data under `work.plan`. The notices, the words in score cells and the codebook are left in `work`."""
    return _BUILDERS[work.plan.layout](work)
