"""The page, as a user waits for it, beside a released version."""

import gzip
import re
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median

import mfpy
from tests.benchmarks.inputs import SIZES, families, simulated, studies
from tests.benchmarks.stock import build_stock
from tests.benchmarks.timing import against, duration, row, seconds, table
from tests.browser.driver import PREFIX, SITE, App, Server, first_screen, launch
from tests.trees.peer import peer_tree
from web.app.views import VIEWS

IN_FIRST_RELEASE = {"matrix": "heat"}
PEER = "The native tree peer"
WATCH = """
window.longest = 0;
new PerformanceObserver((all) => all.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration))))
  .observe({ type: "longtask" });
new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") window.readyAt = performance.now();
  else if (!window.since) [window.since, window.figureAt] = [performance.now(), null];
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.matches?.("[data-figure]:has(svg)"))) window.figureAt ??= performance.now();
}).observe(document, { subtree: true, childList: true });
"""


def megabytes(files):
    return f"{sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file()) / 1e6:.2f} MB"


def start_up(playwright, scratch, sites):
    """The pages in turn, each in a profile of its own that has loaded it before."""
    servers = [Server(site) for site in (build_stock(scratch / "stock"), *sites)]
    contexts = [launch(playwright, scratch / f"profile{at}") for at in range(len(servers))]
    times = [[] for _ in servers]
    for _ in range(9):
        for server, context, taken in zip(servers, contexts, times, strict=True):
            with context.new_page() as page:
                page.add_init_script(WATCH)
                page.goto(server.url)
                page.wait_for_selector("html[data-state=ready]", state="attached")
                taken.append(page.evaluate("readyAt") / 1000)
            time.sleep(0.5)
    table("Starting", "Stock PyScript", *["Ours", "Released"][: len(sites)])
    for title, pick in (("Ready, from cache", lambda taken: median(taken[2:])), ("Ready, first visit", lambda t: t[0])):
        stock, *others = map(pick, times)
        row(title, duration(stock), *(against(other, stock) for other in others))
    fetched = {servers[0].folder / path.removeprefix(PREFIX) for path in servers[0].log}
    row("All that is needed offline", megabytes(fetched), *(megabytes(site.glob("release-*/**/*")) for site in sites))
    first = sum(file.stat().st_size for file in first_screen())
    row("First screen, not compressed", "", f"{first / 1000:.0f} KB", *[""] * (len(sites) - 1))
    for server, context in zip(servers, contexts, strict=True):
        context.close()
        server.stop()


class Stopwatch(App):
    def __init__(self, browser, server, scratch):
        context = browser.new_context()
        context.add_init_script(WATCH)
        super().__init__(context.new_page(), server.url)
        self.page.set_default_timeout(240_000)
        self.file = scratch / "study.csv"

    def timed(self, action, *arguments):
        """Seconds to the first figure, or to the end if there is none, and seconds to the end."""
        self.page.evaluate("window.since = null")
        action(*arguments)
        return self.page.evaluate("[figureAt ?? readyAt, readyAt].map((moment) => (moment - since) / 1000)")

    def open(self, content):
        """From disk: a file given as bytes would stay in the driver's share of the tab's memory."""
        self.file.write_bytes(content)
        self.page.set_input_files("#file", self.file)
        self.settle()

    def answer(self):
        while self.page.locator("#questions button").count():
            self.click("#questions button")

    def study(self, content, cases):
        """Each wait of a whole study, by its title."""
        yield from zip(
            ("File to a first tree", "File to the whole first view"), self.timed(self.open, content), strict=True
        )
        self.answer()
        for name, view in VIEWS.items():
            tabs = (tab for tab in (name, IN_FIRST_RELEASE.get(name)) if self.page.locator(f"#tab-{tab}").count())
            if name != "overview" and (tab := next(tabs, None)):
                first, whole = self.timed(self.view, tab)
                yield view.title, first
                if name in ("clusters", "measures", "groups"):
                    yield f"{view.title}, with its slower checks", whole
        for name in ("report.docx", "tables.xlsx", "all.zip") * (cases < 1000):
            yield f"`{name}`", self.timed(self.download_to_disk, name)[1]
        self.view("matrix" if self.page.locator("#tab-matrix").count() else "tree")
        yield "`overall.csv`", self.timed(self.download_to_disk, "overall.csv")[1]

    def first_download(self, content, name):
        """With no view opened before, so that it waits for every analysis."""
        self.open(content)
        self.answer()
        self.view("report")
        return self.timed(self.download_to_disk, name)[1]


def waits(browser, scratch, seed, files, sites):
    columns = {}
    for title, contents in studies(seed, files):
        matrix, taken = mfpy.Analysis(contents[0]).proximity, []
        for site in sites:
            app = Stopwatch(browser, server := Server(site), scratch)
            app.example("life-events")  # The browser optimises Python itself during the first study.
            taken.append(defaultdict(list))
            for work, wait in (entry for content in contents for entry in app.study(content, len(matrix))):
                taken[-1][work].append(wait)
            for name in ("tables.xlsx", "all.zip") * (len(matrix) < 1000):
                taken[-1][f"`{name}`, before any other view"].append(app.first_download(contents[0], name))
            app.page.context.close()
            server.stop()
        ours, *other = ({work: median(times) for work, times in found.items()} for found in taken)
        columns[title] = {work: against(wait, other and other[0].get(work)) for work, wait in ours.items()}
        if len(matrix) < 1500:
            columns[title][PEER] = duration(seconds(partial(peer_tree, matrix.dissimilarities()), 1))
    table("Page", *columns)
    for work in next(iter(columns.values())):
        row(work, *(column.get(work, "") for column in columns.values()))


def questions(browser, scratch, seed):
    table("Families over sessions", "Families and change: first figure", "The whole view", "Matching a typed list")
    app = Stopwatch(browser, server := Server(), scratch)
    for cases, items in SIZES:
        app.open(families(cases, items, seed))
        times = app.timed(app.view, "families")
        assert app.page.locator("#view-families svg").count()
        app.view("match")
        app.page.fill("#new-list", "Problem 1: 5\nProblem 2: 3")
        row(f"{cases:,} × {items}", *map(duration, [*times, app.timed(app.click, "#match-now")[1]]))
    server.stop()


def resident(browser, field):
    """The tab's resident memory, worker included, as Linux reports it."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    files = (Path(f"/proc/{process['id']}/status") for process in processes if process["type"] == "renderer")
    sizes = (int(re.search(rf"{field}:\s*(\d+)", file.read_text())[1]) for file in files if file.exists())
    return f"{max(sizes, default=0) / 1000:,.0f} MB"


def memory(browser, scratch, seed):
    table("5,000 × 200", "Ours")
    app = Stopwatch(browser, server := Server(), scratch)
    app.page.evaluate("longest = 0")
    list(app.study(simulated(5000, 200, seed), 5000))
    row("The tab's peak memory, over every view", resident(browser, "VmHWM"))
    row("The longest task on the main thread", f"{app.page.evaluate('longest') or 'under 50'} ms")
    sizes = []
    for step in range(1, 5):
        app.open(simulated(5000, 200, seed + step))
        for thread in (app.page, *app.page.workers):
            thread.evaluate("gc()")
        time.sleep(1)
        sizes.append(resident(browser, "VmRSS"))
    row("Memory after each of four more files", ", ".join(sizes))
    server.stop()


def run(playwright, parts, scratch, seed, files, released):
    sites = [SITE, *([released / "dist/site"] if released else [])]
    if "start" in parts:
        start_up(playwright, scratch, sites)
    if "page" in parts:
        with launch(playwright) as browser:
            waits(browser, scratch, seed, files, sites)
    if "questions" in parts:
        with launch(playwright) as browser:
            questions(browser, scratch, seed)
    if "memory" in parts:
        with launch(playwright, flags=["--js-flags=--expose-gc"]) as browser:
            memory(browser, scratch, seed)
