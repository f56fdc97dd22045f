"""Read a simulated file as a user would, and judge the outcome. Only the package's public names are used."""

import csv
import io
import random

import mfpy

OUTCOMES = ("right at once", "asked", "no right answer", "silently wrong")


def make_file(write, seed):
    chance = random.Random(seed)
    rows, truth, options = (*write(chance), {})[:3]
    text = io.StringIO()
    csv.writer(text, delimiter=chance.choice(",,;\t"), lineterminator=chance.choice(["\n", "\r\n"])).writerows(rows)
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig"])), truth, options


def _said(data, options):
    if options.get("layout") == "matrix":
        matrix = mfpy.read_matrix(data, **{"kind": "dissimilarity"} | options)
        rows, columns, values = matrix.labels, matrix.labels, matrix.values
    else:
        table = mfpy.read_table(data, **options)
        rows, columns, values = table.cases, table.items, table.scores
    return {
        label: {name: value for name, value in zip(columns, row, strict=True) if value}
        for label, row in zip(rows, values.tolist(), strict=True)
    }


def _first_right(data, truth, options, depth):
    """The place among the choices of the first that leads to the truth: 0 if nothing is asked, or `None`."""
    try:
        return 0 if _said(data, options) == truth else None
    except mfpy.Question as question:
        choices = enumerate(question.choices if depth else (), 1)
        return next(
            (at for at, c in choices if _first_right(data, truth, options | c.options, depth - 1) is not None), None
        )
    except mfpy.InputError:
        return None


def judge(write, seed):
    """One of `OUTCOMES`, and whether a question's first choice was right."""
    data, truth, known = make_file(write, seed)
    try:
        return OUTCOMES[0 if _said(data, {}) == truth else 3], False
    except mfpy.InputError:
        place = _first_right(data, truth, known, depth=3)
    return OUTCOMES[2 if place is None else 1], place in (0, 1)
