"""The page and the command, as a user meets them."""

import gzip
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.library import dissimilarities
from tests.benchmarks.stock import build_stock
from tests.benchmarks.timing import against, duration, row, seconds, table
from tests.browser.driver import PREFIX, SITE, VIEWS, App, Server, first_screen, launch
from tests.samples import as_csv, scores
from tests.trees.peer import peer_tree

OTHER_VIEWS = [view for view in VIEWS if view != "overview"]
WATCH = """
window.longest = 0;
new PerformanceObserver((all) => all.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration))))
  .observe({ type: "longtask" });
new MutationObserver(() => {
  if (document.documentElement.dataset.state !== "ready") window.since ??= performance.now();
  else [window.readyAt, window.took, window.since] = [performance.now(), performance.now() - window.since, null];
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


def megabytes(files):
    return f"{sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file()) / 1e6:.2f} MB"


def start_up(playwright, scratch):
    """Both pages in turn, each in a profile of its own that has loaded it before."""
    servers = Server(build_stock(scratch / "stock")), Server()
    contexts = [launch(playwright, scratch / f"profile{at}") for at in range(2)]
    times = [], []
    for _ in range(9):
        for server, context, taken in zip(servers, contexts, times, strict=True):
            with context.new_page() as page:
                page.add_init_script(WATCH)
                page.goto(server.url)
                page.wait_for_selector("html[data-state=ready]", state="attached")
                taken.append(page.evaluate("readyAt") / 1000)
            time.sleep(1)
    stock, ours = (median(taken[2:]) for taken in times)
    row("Ready, from cache", duration(stock), against(ours, stock))
    row("Ready, first visit over loopback", duration(times[0][0]), against(times[1][0], times[0][0]))
    fetched = {servers[0].folder / path.removeprefix(PREFIX) for path in servers[0].log}
    row("All that is needed offline, gzipped", megabytes(fetched), megabytes(SITE.glob("release-*/**/*")))
    row("First screen, not compressed", "", f"{sum(file.stat().st_size for file in first_screen()) / 1000:.0f} KB")
    for server, context in zip(servers, contexts, strict=True):
        context.close()
        server.stop()


def memory(browser, field):
    """The tab's resident memory in MB, worker included, as Linux reports it."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    files = (Path(f"/proc/{process['id']}/status") for process in processes if process["type"] == "renderer")
    return (
        max((int(re.search(rf"{field}:\s*(\d+)", file.read_text())[1]) for file in files if file.exists()), default=0)
        / 1000
    )


def page(playwright, scratch, seed):
    table("Page", "Peer", "Ours")
    start_up(playwright, scratch)
    server = Server()
    with launch(playwright, flags=["--js-flags=--expose-gc"]) as browser:
        context = browser.new_context()
        context.add_init_script(WATCH)
        app = App(context.new_page(), server.url)
        app.page.set_default_timeout(600_000)

        def timed(action, *arguments):
            action(*arguments)
            return app.page.evaluate("took") / 1000

        def choose(study):
            """From disk: a file given as bytes would stay in the driver's share of the tab's memory."""
            (scratch / "study.csv").write_bytes(as_csv(study))
            app.page.set_input_files("#file", scratch / "study.csv")
            app.settle()

        studies = [scores(500, 25, seed + step) for step in range(5)]
        times = [timed(choose, study) for study in studies]
        peer = median(seconds(partial(peer_tree, dissimilarities(study)), 1) for study in studies)
        row("500 × 25: file to statistics and tree", duration(peer), against(median(times), peer))
        row("The same, as the first file after the start", duration(peer), against(times[0], peer))
        app.click("#confirm-top")
        row(
            "500 × 25: each other view",
            "",
            ", ".join(f"{view} {duration(timed(app.view, view))}" for view in OTHER_VIEWS),
        )
        for name in ("report.docx", "tables.xlsx", "all.zip"):
            row(f"500 × 25: `{name}`", "", duration(timed(app.download_to_disk, name)))

        app.click("#clear")
        app.page.evaluate("longest = 0")
        row("5,000 × 200: file to tree", "", duration(timed(choose, scores(5000, 200, seed))))
        app.click("#confirm-top")
        app.view("matrix")
        row("5,000 × 200: `overall.csv`", "", duration(timed(app.download_to_disk, "overall.csv")))
        row(
            "5,000 × 200: each other view",
            "",
            ", ".join(f"{view} {duration(timed(app.view, view))}" for view in OTHER_VIEWS),
        )
        row("5,000 × 200: the tab's peak memory", "", f"{memory(browser, 'VmHWM'):,.0f} MB")
        row("5,000 × 200: longest task on the main thread", "", f"{app.page.evaluate('longest') or 'under 50'} ms")
        sizes = []
        for step in range(1, 21):
            choose(scores(5000, 200, seed + step))
            for thread in (app.page, *app.page.workers):
                thread.evaluate("gc()")
            time.sleep(1)
            sizes.append(memory(browser, "VmRSS"))
        row(
            "5,000 × 200: memory after 1, 5, 10, 15 and 20 more files",
            "",
            ", ".join(f"{sizes[at]:,.0f} MB" for at in (0, 4, 9, 14, 19)),
        )
    server.stop()


def command(scratch, seed):
    table("Command", "Peer: the tree alone", "Ours, start-up included")
    for cases, items, flags in ((50, 25, ""), (500, 25, ""), (500, 25, "--also report"), (5000, 200, "")):
        study = scores(cases, items, seed)
        (scratch / "study.csv").write_bytes(as_csv(study))
        words = [sys.executable, "-m", "mfpy", scratch / "study.csv", "--out", scratch / "out", *flags.split()]
        ours = seconds(partial(subprocess.run, words, check=True, capture_output=True))
        peer = seconds(partial(peer_tree, dissimilarities(study))) if cases == 500 else None
        row(f"{cases:,} × {items} {flags}".strip(), duration(peer), against(ours, peer))
