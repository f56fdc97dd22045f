"""The paper's tables and seeded random ones."""

import numpy as np

from mfpy.core.table import Table

# Table 2 of Sales, Wakker, Alves and Faísca. Their Table 4 is the same with every score made 1.
COLOURS = Table(
    [[7, 6, 4, 3, 0, 0, 0], [0, 0, 0, 0, 6, 6, 2], [7, 0, 0, 0, 0, 0, 0]],
    "ABC",
    ["Green", "Blue", "Red", "Pink", "Brown", "Orange", "Yellow"],
)


def random_scores(seed, cases, items, filled=0.3, decimal=False, top=7):
    """Scores up to `top` in a share of the cells. Whole scores give many ties."""
    random = np.random.default_rng(seed)
    scores = random.uniform(0.01, top, (cases, items)) if decimal else random.integers(1, top + 1, (cases, items))
    return scores * (random.random((cases, items)) < filled) * 1.0


def random_lists(random, popularity, lengths):
    """One case for each length, who raises that many items, drawn by popularity, and scores them from 1 to 5."""
    scores = np.zeros((len(lengths), len(popularity)))
    for row, length in zip(scores, lengths, strict=True):
        items = random.choice(len(row), length, replace=False, p=popularity / popularity.sum())
        row[items] = random.integers(1, 6, length)
    return scores


def each_pair(formula, rows):
    """A square of `formula(a, b)`, one pair at a time."""
    return np.array([[formula(a, b) for b in rows] for a in rows])
