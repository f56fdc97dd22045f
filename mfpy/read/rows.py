"""Rows with more or fewer cells than the header, whose scores may sit under the wrong names."""

import numpy as np

from mfpy.errors import Choice, Question
from mfpy.read.draft import Draft
from mfpy.read.frame import row_numbers


def check_row_lengths(draft: Draft) -> None:
    if beyond := [column for column in draft.fields if column.beyond_header and not column.chosen]:
        long = np.any([column.codes != 0 for column in beyond], axis=0)
        rows = draft.rows[long].tolist()
        if long.any():
            raise Question(
                f"{draft.place(int(long.argmax()))} has more cells than the header. A comma in a number or a name may "
                "have split a cell in two. Correct the row, or choose:",
                [
                    *(
                        []
                        if long.all()
                        else [Choice(f"Leave out {row_numbers(rows)}", draft.options.plus("skip_rows", rows))]
                    ),
                    draft.giving("Ignore the cells past the header", beyond, "ignored"),
                ],
            )
    short = np.isin(draft.rows, draft.short)
    if draft.layout != "table" or not short.any():
        return
    rows = draft.rows[short].tolist()
    if not draft.options.short_rows:
        raise Question(
            f"{draft.place(int(short.argmax()))} has fewer cells than the header. If one was lost within the row, the "
            "scores after it are under the wrong items. Correct the row, or choose:",
            [
                Choice("Only blanks are missing, at the end", {"short_rows": True}),
                *(
                    []
                    if short.all()
                    else [Choice(f"Leave out {row_numbers(rows)}", draft.options.plus("skip_rows", rows))]
                ),
            ],
        )
    draft.note(f"The cells missing at the end of {row_numbers(rows)} count as blank")
