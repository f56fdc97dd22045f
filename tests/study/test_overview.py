"""What the Overview says that MF's values mean."""

import re
from itertools import combinations

import numpy as np
import pytest

import mfpy
from mfpy.study.sections.overview import Overview
from tests.app.user import User
from tests.samples import as_csv, scores


def said(table):
    return " ".join(Overview(mfpy.Analysis(mfpy.Table(table))).meaning())


def shuffled_and_real(table):
    return map(float, re.search(r"mean of ([\d.]+), against ([\d.]+) ", said(table)).groups())


@pytest.mark.parametrize("seed", range(3))
def test_pairs_with_nothing_in_common_are_counted(seed):
    table = np.vstack([scores(20, 25, seed, raised=(2, 4)), np.zeros((2, 25))])
    mf = mfpy.metric_frequency(mfpy.Table(table)).overall.values
    apart = [mf[a, b] for a, b in combinations(range(22), 2) if not (table[a] * table[b]).any()]
    share = f"{len(apart) / 231:.0%} of the pairs have no item in common."
    assert f"{share} Their mean MF is {np.mean(apart):.3f}." in said(table)


def test_shuffling_changes_nothing_in_lists_that_were_drawn_at_random():
    draw = np.random.default_rng(0)
    shuffled, real = shuffled_and_real(draw.integers(1, 8, (150, 30)) * (draw.random((150, 30)) < 0.2))
    assert shuffled == pytest.approx(real, abs=0.003)


def test_shuffled_lists_do_not_depend_on_the_order_of_the_file():
    table = scores(30, 20)
    assert said(table) == said(table[::-1, ::-1])


def test_wordings_that_occur_once_lead_to_coding():
    rows = "".join(f"P{at // 3},I worry about {chr(97 + at % 26) * (2 + at // 26)}\n" for at in range(60))
    assert User(f"Patient,Problem\n{rows}".encode()).page().get_element_by_id("next-step").text == "Open Coding"
    assert User(as_csv(scores(30, 25))).page().get_element_by_id("next-step").text == "Open Clusters"
