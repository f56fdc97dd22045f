"""Figures of clusters, with their names, marks and keys."""

from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from mfpy import InputError, Table, additive_tree, draw, linkage, mds, pairwise
from mfpy.clustering import number_by_cluster, profile
from mfpy.core.attributes import Attribute
from mfpy.draw import Groups
from mfpy.trees import Support
from tests.studies import lists

TABLE = Table(lists(np.random.default_rng(0), 12, 2, 0.8, items=8, pool=3, shortest=3, longest=5)[0])
MATRIX = pairwise(TABLE)
TREE, CLUSTERS = additive_tree(MATRIX), np.arange(12) % 3 + 1


def strokes(figure, name):
    """How many pieces each path of this class has."""
    return [part.get("d").count("M") for part in fromstring(figure.svg).iter() if part.get("class") == name]


def test_names_keep_the_order_of_the_clusters_and_never_merge_two():
    assert Groups.of_clusters([1, 2, 3, 1], {1: "Worn out", 3: "Anxious"}).members() == {
        "Worn out": [0, 3],
        "2": [1],
        "Anxious": [2],
    }
    assert list(Groups.of_clusters([1, 2, 3], ["Same", "Same", " "]).members()) == ["Same", "Same (2)", "3"]
    assert "&lt;Tired&gt; (n = 4)" in draw.profile_chart(profile(TABLE, CLUSTERS), {2: "<Tired>"}).svg


def test_the_dendrogram_marks_moved_cases_and_has_a_key_only_then():
    groups, moved = Groups.of_clusters(CLUSTERS, ["Calm"]), np.arange(12) < 2
    figure = draw.dendrogram(linkage(MATRIX), 3, groups=groups, moved=moved)
    assert strokes(figure, "moved") == [2, 1] and "Calm" in figure.svg and "cut: 2 cases" in figure.svg
    assert "Moved" not in draw.dendrogram(linkage(MATRIX), 3, groups=groups, moved=moved & False).svg


@pytest.mark.parametrize("layout", draw.LAYOUTS)
def test_weak_branches_are_faint(layout):
    shares = np.full(len(TREE.children), np.nan)
    shares[12:15] = 0.1, 0.49, 0.5
    figure = draw.tree(TREE, layout, support=Support(shares, 100))
    assert strokes(figure, "weak") == [2] and strokes(figure, "branches") == [len(shares) - 3]
    assert "Weak branch" in figure.svg


def test_the_dot_plot_has_a_dot_for_each_value():
    ages = Attribute([None, *[30] * 5, *range(40, 46)])
    figure = draw.dot_plot(number_by_cluster(CLUSTERS, ages), CLUSTERS, ages, "Age", {1: "Calm"})
    dots = next(part for part in fromstring(figure.svg).iter() if part.get("fill-opacity"))
    assert [len(set(path.get("d").split("M")[1:])) for path in dots] == [3, 4, 4]
    assert "Calm (n = 3)" in figure.svg and "blank: 1 case" in figure.svg


def test_what_was_made_for_other_cases_is_refused():
    short = Groups("Sex", ["f", "m"])
    for attempt in (
        lambda: draw.tree(TREE, groups=short),
        lambda: draw.scaling_map(mds(MATRIX), short),
        lambda: draw.dendrogram(linkage(MATRIX), groups=short),
        lambda: draw.dendrogram(linkage(MATRIX), moved=np.ones(3, bool)),
        lambda: draw.tree(TREE, support=Support(np.ones(3), 100)),
        lambda: draw.tree_fit(TREE, MATRIX.select(MATRIX.labels[1:])),
    ):
        with pytest.raises(InputError):
            attempt()


def test_the_fit_pairs_cases_by_label():
    def dots(matrix):
        path = next(part for part in fromstring(draw.tree_fit(TREE, matrix).svg).iter() if part.get("stroke-opacity"))
        return sorted(path.get("d").split("M"))

    assert dots(MATRIX.select(MATRIX.labels[5:] + MATRIX.labels[:5])) == dots(MATRIX)


def test_items_are_called_items():
    items = pairwise(TABLE.transposed())
    for figure in (
        draw.tree(additive_tree(items)),
        draw.dendrogram(linkage(items)),
        draw.scaling_map(mds(items)),
        draw.heat_map(items),
    ):
        assert "8 items" in figure.description and "case" not in figure.description
