"""The command, start-up included, beside a released version."""

import shutil
import subprocess
import sys
from functools import partial

from tests.benchmarks.inputs import studies
from tests.benchmarks.timing import against, row, seconds, table
from tests.browser.driver import ROOT

EXTRAS = "", "--also report", "--also report xlsx"


def run(scratch, seed, files, released):
    def timed(checkout, flags):
        words = [sys.executable, "-m", "mfpy", scratch / "study.csv", "--out", scratch / "out", *flags.split()]
        shutil.rmtree(scratch / "out", ignore_errors=True)
        return seconds(partial(subprocess.run, words, cwd=checkout, check=True, capture_output=True), 1)

    table("Command", *(f"`mfpy FILE {flags}`".replace(" `", "`") for flags in EXTRAS))
    for title, (content, *_) in studies(seed, files):
        (scratch / "study.csv").write_bytes(content)
        extras = EXTRAS[:1] if content.count(b"\n") > 1000 and len(content) > 100_000 else EXTRAS
        times = [against(timed(ROOT, flags), released and timed(released, flags)) for flags in extras]
        row(title, *times, *[""] * (len(EXTRAS) - len(times)))
