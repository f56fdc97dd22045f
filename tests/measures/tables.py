"""The paper's tables and seeded random ones."""

import numpy as np


def random_scores(seed, cases, items, filled=0.3, decimal=False, top=7):
    """Scores from 1 to `top` in a share of the cells. Whole scores give many ties."""
    random = np.random.default_rng(seed)
    scores = random.uniform(0.01, top, (cases, items)) if decimal else random.integers(1, top + 1, (cases, items))
    return scores * (random.random((cases, items)) < filled) * 1.0
