"""Stability, the items that mark a cluster, and outside variables."""

import numpy as np
import pytest

from mfpy import InputError, Table, linkage, pairwise
from mfpy.clustering import (
    Source,
    Stability,
    adjusted_rand,
    category_by_cluster,
    cluster_stability,
    find_clusters,
    linkage_agreement,
    marking_items,
    number_by_cluster,
)
from mfpy.core.attributes import Attribute
from mfpy.core.resampling import bootstrap_weights
from tests.studies import lists


def test_true_groups_are_stable_and_chance_ones_are_not():
    def stability(strength):
        source = Source(Table(np.vstack([lists(np.random.default_rng(0), 45, 3, strength)[0], np.zeros(60)])))
        proximity = source.matrix()
        return cluster_stability(find_clusters(proximity, source, k=4).best, proximity)

    strong, none = stability(0.95), stability(0)
    assert strong.words == ("highly stable",) * 4 and strong.stays.min() > 0.8
    assert max(none.jaccard[:3]) < 0.75 and none.stays.mean() < 0.85
    assert Stability((0.846, 0.75, 0.6, 0.59), none.stays, 1, False).words == (
        "highly stable",
        "stable",
        "doubtful",
        "unstable",
    )


def test_stability_and_agreement_follow_their_definitions():
    proximity, units = pairwise(Table(np.random.default_rng(1).normal(size=(24, 2))), "euclidean"), np.arange(24) // 2
    partition = find_clusters(proximity, method="ward", refine=False, k=3).best
    overlaps, stays = [[], [], []], [[] for _ in range(24)]
    for weights in bootstrap_weights(24, units, 50):
        cases = np.flatnonzero(weights)
        cut = linkage(proximity.select(proximity.labels.select(cases)), "ward").cut(3)
        for number in set(partition.membership[cases]):
            own = set(cases[partition.membership[cases] == number])
            match = max((set(cases[cut == other]) for other in (1, 2, 3)), key=lambda c: len(c & own) / len(c | own))
            overlaps[number - 1].append(len(match & own) / len(match | own))
            for case in own:
                stays[case].append(case in match)
    stability = cluster_stability(partition, proximity, units)
    assert stability.jaccard == pytest.approx([np.mean(values) for values in overlaps])
    assert stability.stays == pytest.approx([np.mean(values) for values in stays])
    agreement = linkage_agreement(partition, proximity)
    assert len(agreement) == 7 and agreement["ward"] == 1
    assert agreement["single"] == adjusted_rand(partition.membership, linkage(proximity, "single").cut(3)) < 1


def test_marking_items():
    scores = np.array([[5, 0, 3, 1], [5, 0, 3, 2], [0, 4, 3, 1], [0, 0, 3, 2], [0, 2, 3, 1.5]])
    first, second = marking_items(Table(scores, items="abcd"), [1, 1, 2, 2, 2])
    assert first.higher == (("a", pytest.approx(1), 1, 0, 5, 0),)
    r = np.corrcoef(scores[:, 1], [0, 0, 1, 1, 1])[0, 1]
    assert second.higher == (("b", pytest.approx(r), 2 / 3, 0, 2, 0),)
    assert [marker.item for marker in first.lower + second.lower] == ["b", "a"]


def test_a_number_matches_scipy():
    stats = pytest.importorskip("scipy.stats")
    clusters = np.arange(60) % 3
    values = np.random.default_rng(0).normal(0.2 * clusters + 1e6)
    result = number_by_cluster([*clusters, 3, 0], Attribute([*values, None, ""]))
    groups = [values[clusters == cluster] for cluster in range(3)]
    for mean, own in zip(result.clusters, groups, strict=False):
        assert mean[:3] == pytest.approx((20, own.mean(), own.std(ddof=1)), abs=1e-8)
        assert mean.interval == pytest.approx(stats.t.interval(0.95, 19, own.mean(), stats.sem(own)), abs=1e-7)
    f, p = stats.f_oneway(*groups)
    assert result.eta_squared == pytest.approx(2 * f / (2 * f + 57)) and result.p == pytest.approx(p, abs=0.04)
    assert (result.clusters[3], result.blanks, result.permuted) == ((0, None, None, None), 2, "cases")


def test_a_category_matches_scipy():
    stats = pytest.importorskip("scipy.stats")
    clusters, codes = np.random.default_rng(1).integers(0, [[3], [4]], (2, 200))
    result = category_by_cluster([*clusters, 0], Attribute([*np.array(list("abcd"))[codes], ""]))
    counts = stats.contingency.crosstab(clusters, codes).count
    assert (result.counts == counts).all() and result.blanks == 1
    assert result.percentages[0] == pytest.approx(100 * counts[0] / counts[0].sum())
    assert result.cramers_v == pytest.approx(stats.contingency.association(counts))
    assert result.p == pytest.approx(stats.chi2_contingency(counts).pvalue, abs=0.05)


def test_repeating_each_case_adds_no_evidence():
    clusters, values = np.arange(12) % 2, np.random.default_rng(2).normal(size=12)
    once = number_by_cluster(clusters, Attribute(values))
    repeated = number_by_cluster(clusters.repeat(5), Attribute(values.repeat(5)), np.arange(12).repeat(5))
    assert repeated.permuted == "units" and repeated.p == pytest.approx(once.p, abs=0.06)
    assert repeated.clusters[0].interval == pytest.approx(once.clusters[0].interval)


@pytest.mark.parametrize("level", ["family", "person", "session"])
def test_the_tests_hold_their_level_in_families(level):
    """Ten families of three, with three sessions each. Clusters and attribute both run in families."""
    units, persons, random = np.arange(90) // 9, np.arange(90) // 3, np.random.default_rng(3)
    alarms = np.zeros(3)
    for _ in range(40):
        clusters = random.normal(size=10)[units] + random.normal(size=30)[persons] > 0
        values = random.normal(size=10)[units] + (level != "family") * random.normal(size=30)[persons]
        values += (level == "session") * random.normal(0, 0.5, 90)
        number, category = Attribute(values), Attribute(values > np.median(values))
        tests = (
            number_by_cluster(clusters, number, units, persons),
            category_by_cluster(clusters, category, units, persons),
        )
        alarms += [(test.p or 1) <= 0.05 for test in (*tests, number_by_cluster(clusters, number))]
    assert max(alarms[:2]) <= 5 and alarms[2] >= 8


def test_the_order_of_cases_and_the_numbers_of_clusters_and_units_change_no_p():
    random = np.random.default_rng(4)
    clusters, values, units = random.integers(0, [[3], [3], [15]], (3, 40))
    for compare in (number_by_cluster, category_by_cluster):
        for given in (np.arange(40), units):
            rows = random.permutation(40)
            first = compare(clusters, Attribute(values), given)
            assert first.p == compare(5 - clusters[rows], Attribute(values[rows]), -given[rows]).p


def test_nothing_to_compare():
    assert number_by_cluster([1, 1, 2], Attribute([3, 3, 3])).p is None
    assert category_by_cluster([1, 1, 2], Attribute(["a", "b", ""])).cramers_v is None
    for values, fault in ((["", "", ""], "blank"), ([1, "x", 2], "words"), ([1, 2], "membership")):
        with pytest.raises(InputError, match=fault):
            number_by_cluster([1, 1, 2], Attribute(values))
