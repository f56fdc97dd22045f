"""Newick as R's ape reads it. scikit-bio's reading is tested with the trees."""

import numpy as np
import pytest

import mfpy
from tests.export import ape


def tree_of(labels):
    points = np.random.default_rng(0).random((len(labels), 3))
    return mfpy.additive_tree(mfpy.pairwise(mfpy.Table(points, labels), "euclidean"))


def test_ape_reads_ordinary_names_without_quotes(tmp_path):
    labels = ["P-02", "Zoë", "Person A", "007", "a/b#1.5", "家族", "O’Neill"]
    tree = tree_of(labels)
    names, lengths = zip(*ape.tips(tree.newick(), tmp_path), strict=True)
    assert [name.replace("_", " ") for name in names] == [labels[case] for case in tree.order]
    assert lengths == pytest.approx(tree.lengths[tree.order], abs=1e-12)


def test_the_manuals_line_lets_ape_read_an_apostrophe(tmp_path):
    tree = tree_of(["O'Brien", "Ana (T1)", "P-02", "Rui"])
    names = {name.strip("'") for name, _ in ape.tips(tree.newick(), tmp_path, ape.WITH_APOSTROPHES)}
    assert names == {"O’Brien", "Ana (T1)", "P-02", "Rui"}
