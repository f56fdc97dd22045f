"""Clusters as a whole study gives them."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency, f_oneway

import mfpy
from mfpy import Analysis, Settings
from mfpy.clustering import adjusted_rand
from mfpy.study.sections import Contents
from tests.app.user import User
from tests.samples import as_csv, content, csv_rows, unpacked
from tests.studies import GROUPS

SCORES, TRUTH = GROUPS["three of 10, strong"](np.random.default_rng(3))
NAMES = [f"P{number}" for number in range(len(SCORES))]
AGES = (30 + 8 * TRUTH + np.random.default_rng(0).integers(0, 9, len(TRUTH))).tolist()
SEXES = list("FM" * 15)
TABLE = mfpy.Table(SCORES, NAMES, attributes={"Age": AGES, "Sex": SEXES})


def groups(analysis):
    names = {code: name for name, code in analysis.codes.cases.items()}
    labels = np.array([names.get(label, label) for label in analysis.proximity.labels])
    return {frozenset(labels[analysis.membership == number]) for number in range(1, analysis.k + 1)}


@pytest.mark.parametrize("kind", ["three of 33, strong", "tight and diffuse lists", "with empty cases"])
def test_the_default_finds_the_true_groups(kind):
    scores, truth = GROUPS[kind](np.random.default_rng(11))
    analysis = Analysis(mfpy.Table(scores))
    assert adjusted_rand(analysis.membership, truth) > 0.85
    assert (analysis.structure.k, analysis.structure.silhouette) == (analysis.k, analysis.silhouettes[analysis.k])
    assert "refined" in Contents(analysis).methods()


def test_the_plain_cut_is_the_linkages_own():
    analysis = Analysis(TABLE, Settings(refine=False, clusters=4))
    assert analysis.membership.tolist() == mfpy.linkage(mfpy.pairwise(TABLE)).cut(4).tolist()
    assert "refined" not in Contents(analysis).methods()
    assert "4 clusters" in analysis.structure.statement


@pytest.mark.parametrize("measure", ["mf", "jaccard", "euclidean"])
def test_neither_the_order_nor_codes_change_the_results(measure):
    random, table = np.random.default_rng(0), mfpy.Table(np.sign(SCORES[:, :25]), NAMES)
    shuffled = table.select(random.permutation(30).tolist(), random.permutation(25).tolist())
    first, second = (Analysis(data, Settings(measure=measure)) for data in (table, shuffled))
    coded = Analysis(table, Settings(measure=measure, code_cases=True, code_items=True))
    assert groups(first) == groups(second) == groups(coded)
    assert first.structure.statement == second.structure.statement
    rows = second.proximity.positions(NAMES)
    assert first.tree.paths() == pytest.approx(second.tree.paths()[np.ix_(rows, rows)])
    assert first.map.coordinates == pytest.approx(second.map.coordinates[rows])


def test_a_typed_name_reaches_every_file_and_stays_with_its_cluster():
    user = User(as_csv(SCORES, NAMES, Age=AGES))
    user.edit("patch", {"attributes": ["Age"], "export_attributes": ["Age"], "colour_clusters": True, "scale_max": 7})
    user.edit("name_cluster", 2, "Worriers")
    members = {row[0] for row in csv_rows(user.download("membership.csv")) if row[2] == "Worriers"}
    user.edit("choose", "code_cases", True)
    files = unpacked("", user.download("all.zip"))
    numbered = "clusters.csv membership.csv stays.csv stability.csv profiles.csv crosstab-1.csv crosstab-1.svg"
    for name in f"{numbered} tree.svg map.svg dendrogram.svg profiles.svg report.docx/word/document.xml".split():
        assert b"Worriers" in files[f"/{name}"], name
    key = {code: name for code, name, _ in csv_rows(user.download("key.csv"))}
    assert {key[row[0]] for row in csv_rows(files["/membership.csv"]) if row[2] == "Worriers"} == members
    user.edit("name_cluster", next(int(row[1]) for row in csv_rows(files["/membership.csv"]) if "Worriers" in row), "")
    assert "cluster_names" not in user.given


def test_outside_variables_get_their_effects():
    analysis = Analysis(TABLE, Settings(export_attributes=["Age", "Sex"]))
    (_, _, eta, p, _), (_, _, v, _, _) = csv_rows(content(analysis, "outside.csv"))[1:]
    ages = [np.array(AGES)[analysis.membership == number] for number in range(1, analysis.k + 1)]
    f = f_oneway(*ages).statistic * (analysis.k - 1)
    assert (float(eta), float(p)) == pytest.approx((f / (f + 30 - analysis.k), 0.001))
    assert [float(row[2]) for row in csv_rows(content(analysis, "crosstab-1.csv"))[1:]] == pytest.approx(
        [group.mean() for group in ages]
    )
    counts = np.array(csv_rows(content(analysis, "crosstab-2.csv"))[1:])[:, 1 : 1 + analysis.k].astype(int)
    assert float(v) == pytest.approx(np.sqrt(chi2_contingency(counts, correction=False).statistic / 30))


def test_an_attribute_that_formed_the_clusters_gets_no_p():
    analysis = Analysis(TABLE, Settings(measure="gower", types={"Sex": "nominal"}, export_attributes=["Sex"]))
    assert csv_rows(content(analysis, "outside.csv"))[1][3] == ""


def test_the_profile_table_has_one_row_an_item_and_sorts():
    assert len(csv_rows(content(Analysis(TABLE), "profiles.csv"))) == 1 + SCORES.shape[1]
    user = User(as_csv(SCORES, NAMES))
    user.look["profiles_sort"] = [2, True]
    shares = user.page("clusters").xpath("//*[@aria-label='Cluster profiles']//tbody/tr/td[3]/text()")
    assert shares == sorted(shares, reverse=True)
    assert float(shares[0]) == pytest.approx((SCORES[Analysis(TABLE).membership == 1] > 0).mean(axis=0).max(), abs=1e-3)


def test_growing_n_follows_the_chosen_part():
    analysis = Analysis(TABLE, Settings(part="frequency"))
    header, first, *_ = csv_rows(content(analysis, "growing-n.csv"))
    assert (header[1], float(first[1])) == ("Mean frequency MF", pytest.approx(analysis.proximity.summary().mean))


def test_branch_support_is_drawn_on_request_and_refused_past_its_limit():
    assert b"resample" in content(Analysis(TABLE, Settings(branch_support=True)), "tree.svg")
    assert b"resample" not in content(Analysis(TABLE), "tree.svg")
    with pytest.raises(mfpy.InputError, match="300"):
        Analysis(mfpy.Table(np.tile(SCORES, (11, 1))), Settings(branch_support=True)).check()
