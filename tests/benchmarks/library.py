"""Each feature through the library, natively and in Chromium, beside its native peer."""

import base64
import io
import json
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import mfpy
from tests.benchmarks.timing import against, duration, row, seconds, table
from tests.browser.driver import SITE
from tests.measures import peers
from tests.samples import as_csv, scores
from tests.trees.peer import peer_tree

# A worker with the site's own runtime, which runs any Python that it is sent.
START = """(boot) => {
  const code = `const ready = import("${boot}").then((module) => module.loadPyodide({}));
    onmessage = ({ data }) => ready.then((python) => python.runPython(data)).catch(String).then(postMessage);`;
  const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
  window.python = (source) => new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage(source);
  });
}"""

PREPARE = """
import base64, io, mfpy, numpy
content = base64.b64decode({content!r})
if content.startswith(b"\\x93NUMPY"):
    table = mfpy.Table(numpy.load(io.BytesIO(content)))
    matrix = mfpy.metric_frequency(table).matrix() if {matrix} else None
"""
ALL_THREE = "mfpy.metric_frequency(table).overall"


class Bench:
    """Times one Python expression in both places."""

    def __init__(self, page, url):
        self.page = page
        page.evaluate(START, f"{url}{next(SITE.glob('release-*')).name}/pyodide/boot.js")
        self.python(Path(__file__).with_name("timing.py").read_text())

    def python(self, source):
        result = self.page.evaluate("(source) => python(source)", source)
        assert not isinstance(result, str), result
        return result

    def compare(self, title, expression, given, peer=None):
        """`given` is a table's scores, or a file. `peer` is work to time, or seconds already measured."""
        if not isinstance(given, bytes):
            np.save(saved := io.BytesIO(), given)
            given = saved.getvalue()
        prepare, names = PREPARE.format(content=base64.b64encode(given).decode(), matrix="matrix" in expression), {}
        exec(prepare, names)
        native = seconds(lambda: eval(expression, names))
        browser = self.python(f"{prepare}\nseconds(lambda: eval({json.dumps(expression)}))")
        peer = seconds(peer) if callable(peer) else peer
        row(title, duration(peer), against(native, peer), against(browser, peer))
        return peer, native, browser


def dissimilarities(given):
    return mfpy.metric_frequency(mfpy.Table(given)).matrix().dissimilarities()


def measures(bench, seed):
    def mf(title, given):
        peer = partial(peers.scipy_mf, given, int((given > 0).sum(axis=1).max()), given.max())
        return bench.compare(f"MF, {title}", ALL_THREE, given, peer)

    shapes = (500, 25), (500, 1000), (2000, 25), (2000, 2000), (5000, 25)
    times = [mf(f"{cases:,} × {items:,}", scores(cases, items, seed)) for cases, items in shapes]
    peer, native, browser = map(geometric_mean, zip(*times, strict=True))
    row("**MF, geometric mean of those five**", duration(peer), against(native, peer), against(browser, peer))
    half = scores(1373, 40, seed, raised=(10, 30), top=5)
    mf("1,373 × 40, half filled", half)
    mf("1,373 × 40, half filled, decimal scores", half * np.random.default_rng(seed).uniform(0.5, 1, half.shape))
    sparse, dense = scores(700, 1000, seed), scores(700, 60, seed, raised=(60, 60))
    names = (
        "euclidean",
        "sqeuclidean",
        "cityblock",
        "chebyshev",
        "minkowski",
        "jaccard",
        "matching",
        "cosine",
        "pearson",
    )
    for title, given, chosen in (
        ("700 × 1,000 sparse", sparse, names),
        ("700 × 60 dense", dense, ("euclidean", "pearson")),
    ):
        for name in chosen:
            expression, peer = f"mfpy.pairwise(table, '{name}')", partial(peers.scipy_measure, name, given)
            bench.compare(f"`{name}`, {title}", expression, given, peer)


def trees(bench, seed):
    given = scores(500, 25, seed)
    best = "mfpy.additive_tree(matrix)"
    peer, *_ = bench.compare(
        "Tree `nj`, 500", "mfpy.additive_tree(matrix, 'nj')", given, partial(peer_tree, dissimilarities(given))
    )
    bench.compare("Tree `best`, 500", best, given, peer)
    bench.compare("Tree `best`, 50, against the peer at 500", best, scores(50, 25, seed), peer)
    bench.compare("Tree `best`, 5,000", best, scores(5000, 25, seed))


def clusters(bench, seed):
    given = scores(2000, 25, seed)
    condensed = squareform(dissimilarities(given))
    for method in mfpy.clustering.LINKAGES:
        peer = partial(hierarchy.linkage, condensed, "average" if method in ("within", "between") else method)
        bench.compare(f"Linkage `{method}`, 2,000", f"mfpy.linkage(matrix, '{method}')", given, peer)
    given = scores(500, 25, seed)
    matrix, square = mfpy.metric_frequency(mfpy.Table(given)).matrix(), dissimilarities(given)
    peer = partial(peers.sklearn_nonmetric, square, mfpy.mds(matrix, "classical").coordinates)
    ours, theirs = (peers.nonmetric_stress(square, points) for points in (mfpy.mds(matrix).coordinates, peer()))
    bench.compare(f"Non-metric MDS, 500 (stress {ours:.4f}; peer {theirs:.4f})", "mfpy.mds(matrix)", given, peer)


def reading(bench, seed):
    content = as_csv(scores(5000, 200, seed))
    peer = lambda: pandas.read_csv(io.BytesIO(content), engine="python")  # noqa: E731
    bench.compare("Reading CSV, 5,000 × 200", "mfpy.read_table(content)", content, peer)


def run(page, url, seed):
    bench = Bench(page, url)
    table("Library", "Native peer", "Native", "In Chromium")
    for feature in (measures, trees, clusters, reading):
        feature(bench, seed)
