"""Each feature through the library, natively and in Chromium, beside its native peer and a released version."""

import base64
import gc
import io
import zipfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
import pandas
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from skbio import DistanceMatrix
from skbio.stats.distance import permanova, permdisp
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

import mfpy
from tests.benchmarks.timing import against, duration, row, seconds, table
from tests.browser.driver import SITE
from tests.measures import peers
from tests.samples import as_csv, scores
from tests.trees.peer import peer_tree

SIZES = (50, 500, 5000)
BUDGET = 0.2
"""Seconds for the runs of one piece of work in one place."""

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

# Runs in both places. Each version has names of its own, among which `mfpy` is that version.
VERSIONS = """
import base64, importlib, io, sys, tempfile, zipfile
import mfpy, numpy

versions = [{"mfpy": mfpy, "numpy": numpy}]

def add_version(zipped):
    def set_aside():
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == "mfpy"}

    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(base64.b64decode(zipped))).extractall(folder)
        current = set_aside()
        sys.path.insert(0, folder)
        versions.append({"mfpy": importlib.import_module("mfpy"), "numpy": numpy})
        sys.path.remove(folder)
        set_aside()
        sys.modules.update(current)

def give(encoded):
    content = base64.b64decode(encoded)
    for at, names in enumerate(versions):
        names = versions[at] = {"mfpy": names["mfpy"], "numpy": numpy, "content": content}
        if content.startswith(b"PK"):
            names["table"] = names["mfpy"].Table(numpy.load(io.BytesIO(content))["scores"])

def prepare(statements, at):
    if at < len(versions):
        exec(statements, versions[at])

def measure(expression, at, budget):
    if at < len(versions):
        return seconds(lambda: eval(expression, versions[at]), budget)
"""
MATRIX = "matrix = mfpy.pairwise(table)"


class Times(NamedTuple):
    peer: float | None
    native: float
    browser: float
    released_native: float | None
    released_browser: float | None

    def show(self, title):
        """In the last two columns, the brackets say how many times as fast as the release we are."""
        released = (
            "" if old is None else f"{duration(old)} ({old / new:.2f}×)"
            for new, old in ((self.native, self.released_native), (self.browser, self.released_browser))
        )
        row(title, duration(self.peer), against(self.native, self.peer), against(self.browser, self.peer), *released)
        return self


class Bench:
    """Times Python expressions natively and in Chromium, in this version and in a released one."""

    def __init__(self, page, url, released):
        self.page, self.names = page, {}
        page.evaluate(START, f"{url}{next(SITE.glob('release-*')).name}/pyodide/boot.js")
        source = Path(__file__).with_name("timing.py").read_text() + VERSIONS
        exec(source, self.names)
        self._in_browser(source)
        if released:
            with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
                for file in released.glob("mfpy/**/*.py"):
                    archive.write(file, file.relative_to(released))
            self._call("add_version", base64.b64encode(zipped.getvalue()).decode())
        gc.freeze()  # Garbage is collected before each run, which would walk through all the peers' modules.

    def _in_browser(self, source):
        result = self.page.evaluate("(source) => python(source)", source)
        assert not isinstance(result, str), result
        return result

    def _call(self, function, *arguments):
        return self.names[function](*arguments), self._in_browser(f"{function}(*{arguments!r})")

    def give(self, given, statements="", released=None):
        """Work from now on with a table's scores as `table`, or a file as `content`, after some statements."""
        if not isinstance(given, bytes):
            np.savez_compressed(saved := io.BytesIO(), scores=given)
            given = saved.getvalue()
        self._call("give", base64.b64encode(given).decode())
        for at, text in enumerate((statements, statements if released is None else released)):
            self._call("prepare", text, at)

    def compare(self, title, expression, peer=None, released=True):
        """`peer` is work to time, or seconds already measured. `released` is the release's expression if that differs,
        or false if it has none."""
        old = expression if released is True else released
        ours = self._call("measure", expression, 0, BUDGET)
        theirs = self._call("measure", old, 1, BUDGET) if old else (None, None)
        return Times(seconds(peer, BUDGET) if callable(peer) else peer, *ours, *theirs).show(title)


def dissimilarities(given):
    return mfpy.pairwise(mfpy.Table(given)).dissimilarities()


def metric_frequency(bench, seed):
    def compare(title, given):
        bench.give(given)
        peer = partial(peers.scipy_mf, given, int((given > 0).sum(axis=1).max()), given.max())
        return bench.compare(f"MF, {title}", "mfpy.metric_frequency(table).overall", peer)

    # The browser compiles its runtime as it goes, which the first row should not pay for.
    bench.give(scores(1000, 25, seed), "for _ in range(20): mfpy.metric_frequency(table).overall")
    times = []
    for cases, items in (500, 25), (500, 1000), (2000, 25), (2000, 2000), (5000, 25):
        times.append(compare(f"{cases:,} × {items:,}", scores(cases, items, seed)))
        if items == 25:
            fill = f"[numpy.full(({cases}, {cases}), 0.5) for _ in range(3)]"
            bench.compare(f"Merely filling three squares of {cases:,}", fill, released=False)
    means = (column[0] and geometric_mean(column) for column in zip(*times, strict=True))
    Times(*means).show("**MF, geometric mean of those five**")
    compare("50 × 25", scores(50, 25, seed))
    half = scores(1373, 40, seed, raised=(10, 30), top=5)
    compare("1,373 × 40, half filled", half)
    compare("1,373 × 40, half filled, decimal scores", half * np.random.default_rng(seed).uniform(0.5, 1, half.shape))


def classic_measures(bench, seed):
    dense = ("euclidean", "cityblock", "chebyshev", "pearson")
    for title, given, names in (
        ("700 × 1,000 sparse", scores(700, 1000, seed), peers.SCIPY_NAMES),
        ("700 × 60 dense ratings", scores(700, 60, seed, raised=(60, 60)), dense),
        ("700 × 60 dense decimals", np.random.default_rng(seed).normal(size=(700, 60)), dense),
    ):
        bench.give(given)
        for name in names:
            peer = partial(peers.scipy_measure, name, given)
            bench.compare(f"`{name}`, {title}", f"mfpy.pairwise(table, '{name}')", peer)


def trees(bench, seed):
    for cases in SIZES:
        bench.give(given := scores(cases, 25, seed), MATRIX)
        peer = partial(peer_tree, dissimilarities(given)) if cases <= 500 else None
        peer = bench.compare(f"Tree `nj`, {cases:,}", "mfpy.additive_tree(matrix, 'nj')", peer).peer
        bench.compare(f"Tree `best`, {cases:,}", "mfpy.additive_tree(matrix)", peer)


def linkages(bench, seed):
    bench.give(given := scores(2000, 25, seed), MATRIX)
    condensed = squareform(dissimilarities(given))
    for method in mfpy.clustering.LINKAGES:
        peer = partial(hierarchy.linkage, condensed, "average" if method in ("within", "between") else method)
        bench.compare(f"Linkage `{method}`, 2,000", f"mfpy.linkage(matrix, '{method}')", peer, released=False)


def clusters(bench, seed):
    """The release has no refined clusters. Its plain cuts, and its verdict on those, stand beside ours."""
    found = "mfpy.clustering.find_clusters(matrix, source"
    ready = f"source = mfpy.clustering.Source(table); matrix = source.matrix(); partition = {found}, k=3).best"
    work = {
        "Refined clusters": (f"{found})", "mfpy.clustering.mean_silhouettes(matrix, mfpy.linkage(matrix))"),
        "Verdict on clusters": (
            "mfpy.clustering.judge_clusters(partition, matrix, source)",
            "mfpy.clustering.check_structure(matrix, 'within', table, mfpy.pairwise)",
        ),
        "Stability of clusters": ("mfpy.clustering.cluster_stability(partition, matrix)", False),
    }
    for cases in SIZES:
        bench.give(scores(cases, 25, seed), ready, MATRIX)
        for title, (expression, released) in work.items():
            bench.compare(f"{title}, {cases:,}", expression, released=released)


def maps(bench, seed):
    for cases in SIZES[:2]:
        bench.give(given := scores(cases, 25, seed), MATRIX)
        matrix, square = mfpy.pairwise(mfpy.Table(given)), dissimilarities(given)
        peer = partial(peers.sklearn_nonmetric, square, mfpy.mds(matrix, "classical").coordinates)
        ours, theirs = (peers.nonmetric_stress(square, points) for points in (mfpy.mds(matrix).coordinates, peer()))
        bench.compare(
            f"Non-metric MDS, {cases} (stress {ours:.4f}; peer {theirs:.4f})", "mfpy.mds(matrix)", peer, False
        )
    bench.give(scores(SIZES[2], 25, seed), MATRIX)
    bench.compare(f"Classical MDS, {SIZES[2]:,}", "mfpy.mds(matrix, 'classical')")


def peer_groups(square, groups):
    matrix = DistanceMatrix(square, validate=False)
    return permanova(matrix, groups), permdisp(matrix, groups, test="centroid", warn_neg_eigval=False)


def questions(bench, seed):
    for cases in SIZES:
        groups = ["ABC"[case % 3] for case in range(cases)]
        new_list = "new = dict(zip(table.items[:8], [3, 5, 7, 2] * 2))"
        bench.give(given := scores(cases, 25, seed), f"{MATRIX}; groups = {groups}; {new_list}", "")
        peer = partial(peer_groups, dissimilarities(given), groups) if cases <= 500 else None
        bench.compare(f"`compare_groups`, {cases:,}", "mfpy.compare_groups(matrix, groups)", peer, False)
        bench.compare(f"`match`, {cases:,}", "mfpy.match(table, new)", released=False)


def peer_suggestions(statements, coded):
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5)).fit_transform([*coded, *statements])
    members = pandas.get_dummies(list(coded.values()), dtype=float).to_numpy().T
    return np.argsort(-(vectors[len(coded) :] @ normalize(members @ vectors[: len(coded)]).T))[:, :5]


def coding(bench, seed):
    """Statements are six made-up words, and half of them are coded already, in up to 40 categories."""
    random = np.random.default_rng(seed)
    words = ["".join(random.choice(list("aeioubdgklmnprst"), random.integers(3, 9))) for _ in range(2000)]
    for count in SIZES:
        texts = [" ".join(random.choice(words, 6)) for _ in range(count)]
        statements, coded = texts[::2], {text: words[at % 40] for at, text in enumerate(texts[1::2])}
        bench.give(b"", f"statements, coded = {statements}, {coded}")
        peer = partial(peer_suggestions, statements, coded)
        bench.compare(f"Suggestions by letters, {count:,}", "mfpy.coding.suggest(statements, coded)", peer, False)


def reading(bench, seed):
    def peer(content):
        return pandas.read_csv(io.BytesIO(content), engine="python")

    for cases, items in (50, 25), (500, 25), (5000, 200):
        bench.give(content := as_csv(scores(cases, items, seed)))
        read = "mfpy.read_table(content, layout='table')"
        bench.compare(f"Reading CSV, {cases:,} × {items}", read, partial(peer, content))


FEATURES = metric_frequency, classic_measures, trees, linkages, clusters, maps, questions, coding, reading


def run(page, url, seed, released=None):
    """`released` is a checkout of a released version."""
    bench = Bench(page, url, released)
    table("Library", "Native peer", "Native", "In Chromium", "Released, native", "Released, in Chromium")
    for feature in FEATURES:
        feature(bench, seed)
