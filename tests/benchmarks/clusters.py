"""How often the clusters and the verdict are right, on simulated studies and on public data with known groups.

Run as `python -m tests.benchmarks.clusters`. PAM needs the package `kmedoids`, and the biopsies need R with MASS.
"""

import argparse
import io
import subprocess
import time
from collections import Counter

import kmedoids
import numpy as np
from sklearn import datasets
from sklearn.metrics import adjusted_rand_score

from mfpy import Proximity, Table
from mfpy.clustering import Source, find_clusters, judge_clusters, silhouettes
from tests.studies import GROUPS, NO_GROUPS, OTHER_GROUPS, OTHER_NO_GROUPS, lists

METHODS = ("Refined", "Within groups", "Between groups", "Ward", "PAM")
FINDINGS = ("distinct", "pattern", "chance")


def pam(proximity):
    square = proximity.dissimilarities()
    found = (kmedoids.fastpam1(square, k, init="build").labels for k in range(2, min(11, len(square))))
    return max(found, key=lambda labels: silhouettes(proximity, labels).mean() if np.ptp(labels) else 0)


def agreements(source, truth):
    """The adjusted Rand index of each of `METHODS`, at its own widest silhouette."""
    proximity = source.matrix()
    found = [find_clusters(proximity, source)]
    found += [find_clusters(proximity, method=method, refine=False) for method in ("within", "between", "ward")]
    return [adjusted_rand_score(truth, labels) for labels in [*(c.best.membership for c in found), pam(proximity)]]


def show(name, cells, form=".2f"):
    print(f"| {name} | {' | '.join(format(cell, form) for cell in cells)} |", flush=True)


def heading(name, columns):
    print()
    show(name, columns, "")
    print("|---" + "|--:" * len(columns) + "|")


def recovery(seeds, part, other):
    heading("Study", METHODS)
    means = []
    for name, make in (OTHER_GROUPS if other else GROUPS).items():
        studies = (make(np.random.default_rng(seed)) for seed in seeds)
        rows = [agreements(Source(Table(scores), "mf", {"part": part}), truth) for scores, truth in studies]
        means.append(np.mean(rows, axis=0))
        show(name, means[-1])
    show("**Mean**", np.mean(means, axis=0))


def biopsies():
    script = "b <- na.omit(MASS::biopsy); write.table(data.matrix(b[, -1]), row.names = FALSE, col.names = FALSE)"
    values = np.loadtxt(io.StringIO(subprocess.check_output(["Rscript", "-e", script], text=True)))
    return values[:, :-1], values[:, -1]


def real():
    heading("Data", METHODS)
    standardised = "euclidean", {"standardise": "z"}
    for name, (scores, truth), measure in (
        ("Biopsies, MF", biopsies(), ("mf", {})),
        ("Digits, MF", datasets.load_digits(return_X_y=True), ("mf", {})),
        ("Iris, Euclidean", datasets.load_iris(return_X_y=True), ("euclidean", {})),
        ("Wine, Euclidean on z-scores", datasets.load_wine(return_X_y=True), standardised),
        ("Breast cancer, Euclidean on z-scores", datasets.load_breast_cancer(return_X_y=True), standardised),
    ):
        source = Source(Table(scores), *measure)
        show(f"{name} ({finding(source)})", agreements(source, truth))


def finding(source, alone=False):
    proximity = source.matrix()
    if alone:
        proximity, source = Proximity(proximity.values, kind=proximity.kind).canonical(), None
    return judge_clusters(find_clusters(proximity, source).best, proximity, source).finding


def verdicts(seeds, alone, other):
    for kinds in (OTHER_NO_GROUPS, OTHER_GROUPS) if other else (NO_GROUPS, GROUPS):
        heading("Study", FINDINGS)
        shares = []
        for name, make in kinds.items():
            studies = (make(np.random.default_rng(seed)) for seed in seeds)
            tables = (Table(study[0] if isinstance(study, tuple) else study) for study in studies)
            counts = Counter(finding(Source(table), alone) for table in tables)
            shares.append([counts[found] / len(seeds) for found in FINDINGS])
            show(name, shares[-1], ".0%")
        show("**Mean**", np.mean(shares, axis=0), ".1%")


def times():
    heading("Cases", ("Clusters, CPU seconds", "Verdict, CPU seconds"))
    for cases in (100, 1000, 5000):
        source = Source(Table(lists(np.random.default_rng(0), cases, 4, 0.7)[0]))
        proximity, start = source.matrix(), time.process_time()
        best, middle = find_clusters(proximity, source).best, time.process_time()
        judge_clusters(best, proximity, source)
        show(f"{cases:,}", (middle - start, time.process_time() - middle))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.clusters", description=__doc__)
    parser.add_argument("--seeds", type=int, default=100, help="studies of each kind")
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    parser.add_argument("--part", default="overall", help="the part of MF, for recovery")
    parser.add_argument("--alone", action="store_true", help="give the verdict the matrix without its table")
    parser.add_argument("--other", action="store_true", help="use the further kinds of study")
    parts = ("recovery", "real", "verdicts", "times")
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.seeds)
    runs = (
        lambda: recovery(seeds, given.part, given.other),
        real,
        lambda: verdicts(seeds, given.alone, given.other),
        times,
    )
    for part in given.only:
        runs[parts.index(part)]()
