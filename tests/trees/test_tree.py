"""The finished tree, as a user of `additive_tree` sees it."""

import dataclasses
import io
import re

import numpy as np
import pytest

from mfpy.core.errors import InputError
from mfpy.core.proximity import Proximity
from mfpy.trees import METHODS, additive_tree
from tests.trees.samples import (
    KINDS,
    additive,
    chain,
    pairs,
    paths_of,
    sample,
    splits,
    symmetric,
    tree_members,
    tree_of,
)

every_method = pytest.mark.parametrize("method", METHODS)


@every_method
def test_the_three_colour_lists_of_the_paper(method):
    overall = [[0.973607, 0.373104, 0.436011], [0.373104, 1, 0.293154], [0.436011, 0.293154, 1]]
    tree = additive_tree(Proximity(overall, "ABC", kind="similarity"), method)
    paths = tree.paths()
    arms = paths.sum(axis=1) - paths.sum() / 4
    assert arms == pytest.approx([0.242020, 0.384877, 0.321969], abs=2e-6)
    assert (tree.fit.sse, tree.fit.r_squared, tree.fit.constant) == pytest.approx((0, 1, 0))
    assert repr(tree) == f"Tree({method}, 3 cases, stress 0.0000)"


@every_method
def test_two_cases(method):
    tree = tree_of([[0, 3], [3, 0]], method)
    assert tree.lengths.tolist() == [1.5, 1.5, 0]
    assert tree.parents.tolist() == [2, 2, -1]
    assert tree.fit.r_squared is None


@every_method
@pytest.mark.parametrize("flat", [0, 0.5])
@pytest.mark.parametrize("count", [4, 5, 8, 33])
def test_additive_input_gives_the_generating_tree(method, count, flat):
    for seed in range(5):
        matrix, expected = additive(count, seed, flat)
        tree = tree_of(matrix, method)
        assert splits(tree_members(tree)) == expected
        assert tree.paths() == pytest.approx(matrix)


@pytest.mark.parametrize("method", ["best", "nj"])
def test_a_large_additive_input_gives_the_generating_tree(method):
    matrix, expected = additive(400, flat=0.3)
    assert splits(tree_members(tree_of(matrix, method))) == expected


def test_a_chain_deeper_than_the_recursion_limit():
    matrix = chain(2500)
    tree = tree_of(matrix)
    assert len(tree.parents) == 2 * 2500 - 1
    assert tree.newick().count("(") == 2499
    assert np.abs(tree.paths() - matrix).max() < 1e-7


@every_method
@pytest.mark.parametrize("value", [0, 0.1, 7])
@pytest.mark.parametrize("count", [3, 4, 30])
def test_equal_dissimilarities_give_a_star(method, count, value):
    tree = tree_of(symmetric(np.full((count, count), value)), method)
    assert tree.parents.tolist() == [count] * count + [-1]
    assert tree.lengths[:-1] == pytest.approx(value / 2)
    assert tree.fit.r_squared is None
    assert tree.fit.stress == pytest.approx(0)


@pytest.mark.parametrize("method", ["best", "nj"])
def test_identical_cases_hang_from_one_node(method):
    groups = np.random.default_rng(0).integers(0, 6, 600)
    tree = tree_of(symmetric(additive(6)[0][np.ix_(groups, groups)] + 0.1), method)
    assert len(set(zip(groups.tolist(), tree.parents[:600].tolist(), strict=True))) == 6
    assert np.count_nonzero(np.diff(groups[tree.order])) == 5


def test_rounding_makes_no_branches_among_thousands_of_identical_cases():
    groups = np.random.default_rng(0).integers(0, 2, 3000)
    tree = tree_of(symmetric(np.where(groups[:, None] == groups, 0.1, 0.7)))
    assert len(tree.parents) == 3000 + 3


@every_method
@pytest.mark.parametrize("scale", [1e-150, 1e-9, 1e12, 1e90])
def test_the_scale_does_not_matter(method, scale):
    matrix = sample("points", 12)
    plain, scaled = tree_of(matrix, method), tree_of(matrix * scale, method)
    assert scaled.paths() / scale == pytest.approx(plain.paths())
    assert scaled.fit.sse / scale**2 == pytest.approx(plain.fit.sse)
    assert scaled.fit.stress == pytest.approx(plain.fit.stress)


def test_a_negative_leaf_is_lifted_by_the_least_constant():
    tree = tree_of([[0, 1, 1], [1, 0, 4], [1, 4, 0]])
    assert tree.fit.constant == pytest.approx(2)
    assert (tree.lengths[0], tree.lengths.sum()) == pytest.approx((0, 6))
    assert pairs(tree.paths()) == pytest.approx([1, 1, 4])
    assert tree.fit.sse == pytest.approx(0)


@pytest.fixture(scope="module", params=[(kind, method) for kind in KINDS for method in METHODS], ids=str)
def case(request):
    kind, method = request.param
    matrix = sample(kind, 27, seed=2)
    return matrix, tree_of(matrix, method)


def test_the_nodes_are_laid_out_as_promised(case):
    _, tree = case
    nodes = np.arange(len(tree.parents))
    assert (tree.parents[:-1] > np.maximum(nodes[:-1], 26)).all()
    assert (tree.parents[-1], tree.lengths[-1]) == (-1, 0)
    assert (tree.lengths >= 0).all()
    assert (tree.lengths[27:-1] > 1e-12).all()
    assert tree.fit.constant == 0 or (tree.lengths[:27] == 0).any()
    leaves = []
    for node, children in enumerate(tree.children):
        assert sorted(children) == nodes[tree.parents == node].tolist()
        assert len(children) >= 2 or node < 27
        leaves.append([leaf for child in children for leaf in leaves[child]] or [node])
    assert leaves[-1] == tree.order.tolist()


def test_the_fit_is_the_fit_of_the_tree_as_drawn(case):
    matrix, tree = case
    paths = symmetric(paths_of(tree_members(tree), tree.lengths) - tree.fit.constant)
    sse = (pairs(matrix - paths) ** 2).sum()
    assert tree.paths() == pytest.approx(paths)
    assert tree.path_lengths([3, 9, 5], [20, 0, 5]) == pytest.approx(paths[[3, 9, 5], [20, 0, 5]])
    assert tree.fit.sse == pytest.approx(sse)
    assert tree.fit.r_squared == pytest.approx(np.corrcoef(pairs(matrix), pairs(paths))[0, 1] ** 2)
    assert tree.fit.stress == pytest.approx(np.sqrt(sse / (pairs(paths) ** 2).sum()))
    assert tree.case_errors == pytest.approx(np.sqrt(((matrix - paths) ** 2).sum(axis=1) / 26))


def test_no_other_root_makes_the_depths_vary_less(case):
    _, tree = case
    below = tree_members(tree)
    least = (tree.lengths @ below).var()
    for row, length in zip(below, tree.lengths, strict=True):
        to_foot = tree.lengths @ (below != (below >= row).all(axis=1)[:, None])
        for up in np.linspace(0, length, 41):
            assert (to_foot + np.where(row, up, -up)).var() >= least - 1e-12


def test_points_on_a_line_are_drawn_in_their_order():
    places = np.random.default_rng(0).permutation(40)
    drawn = places[tree_of(np.abs(places[:, None] - places)).order]
    assert np.abs(np.diff(drawn)).tolist() == [1] * 39


@every_method
def test_progress_rises_steadily_to_one(method):
    shares = [0]
    tree_of(sample("points", 70 if method == "addtree" else 600), method, progress=shares.append)
    assert shares[-1] == pytest.approx(1)
    assert 0 <= np.diff(shares).min() <= np.diff(shares).max() < 0.2


def test_results_are_frozen():
    tree = tree_of(sample("points", 5))
    with pytest.raises(dataclasses.FrozenInstanceError):
        tree.method = "nj"
    assert not any(array.flags.writeable for array in (tree.parents, tree.lengths, tree.order, tree.case_errors))


def test_an_unknown_method_is_refused():
    with pytest.raises(InputError, match="best, addtree, nj"):
        tree_of(sample("points", 5), "upgma")


@pytest.mark.parametrize(
    ("label", "written"),
    [("P-02", "P-02"), ("Zoë", "Zoë"), ("Person A", "Person_A"), ("it's", "'it''s'")]
    + [(f"a {mark}b", f"'a {mark}b'") for mark in "_()[]:;,\t"],
)
def test_newick_quotes_only_where_it_must(label, written):
    tree = additive_tree(Proximity(symmetric(np.ones((3, 3))), ["A", "B", label], kind="dissimilarity"))
    assert re.search(rf"[(,]{re.escape(written)}:0\.5[,)]", tree.newick())


def test_newick_is_read_back_by_scikit_bio():
    skbio = pytest.importorskip("skbio")
    labels = ["D'Ávila (mãe); T1", "a_b", "a b", "=1+1", "<img src=x onerror=…>", "[x]:1,2", "家族", '"q"', "007", "x'"]
    tree = additive_tree(Proximity(sample("uniform", 10), labels, kind="dissimilarity"))
    parsed = skbio.TreeNode.read(io.StringIO(tree.newick()))
    assert [(tip.name, tip.length) for tip in parsed.tips()] == [(labels[i], tree.lengths[i]) for i in tree.order]
    assert pairs(parsed.cophenet().filter(labels).data) - tree.fit.constant == pytest.approx(pairs(tree.paths()))


@pytest.mark.parametrize("kind", KINDS)
def test_a_joined_tree_saves_work_and_changes_nothing(kind, monkeypatch):
    matrix = Proximity(sample(kind, 25), kind="dissimilarity").canonical()
    joined, expected = additive_tree(matrix, "nj"), additive_tree(matrix)
    monkeypatch.delattr("mfpy.trees.search.neighbour_joining")
    assert additive_tree(matrix, joined=joined).newick() == expected.newick()
    with pytest.raises(InputError, match="neighbour-joining tree of this matrix"):
        additive_tree(matrix, joined=expected)
