"""The tables in docs/questions.md: python -m tests.benchmarks.inference [speed] [level] [lopsided] [power] [--runs=400]

The speed table needs R with vegan, and the site's build for Pyodide. Times are CPU seconds on one thread.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

IN_R = """
library(vegan); d <- as.dist(read.table("d.txt")); x <- scan("x.txt", quiet = TRUE)
cat(system.time(adonis2(d ~ factor(x)))[[1]], system.time(adonis2(d ~ x))[[1]])
"""
IN_PYODIDE = """
import site, sys, zipfile
for wheel in sys.argv[1:]:
    zipfile.ZipFile(wheel).extractall(site.getsitepackages()[0])
sys.path.insert(0, "/project")
from tests.benchmarks.inference import our_times
print(*our_times())
"""


def best(work, runs=5):
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def clinic():
    """808 simulated lists of about 6 items from 670, in four groups."""
    import mfpy
    from mfpy.core.sampling import Chance

    chance = Chance(1)
    raised = chance.uniforms(808 * 670).reshape(808, 670) < [0.4 / (item + 1) ** 0.75 for item in range(670)]
    return mfpy.metric_frequency(mfpy.Table(raised)).overall, (chance.uniforms(808) * 4).astype(int)


def our_times():
    from mfpy.inference import compare_groups

    overall, groups = clinic()
    return [best(lambda v=values: compare_groups(overall, v)) for values in (["ABCD"[g] for g in groups], groups)]


def speed():
    import numpy as np
    from skbio.stats.distance import DistanceMatrix, permanova

    from tests.benchmarks.timing import against, duration, row, table
    from web.bundle import parts

    overall, groups = clinic()
    with tempfile.TemporaryDirectory(dir=parts.CACHE) as folder:
        np.savetxt(Path(folder, "d.txt"), overall.dissimilarities())
        np.savetxt(Path(folder, "x.txt"), groups)
        (script := Path(folder, "inside.py")).write_text(IN_PYODIDE)
        commands = ["Rscript", "-e", IN_R], ["node", parts.HERE / "pyodide.mjs", parts.node_modules(), script]
        vegan, browser = (
            [*map(float, subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout.split())]
            for command in (commands[0], [*commands[1], *parts.wheels()])
        )
    matrix, native = DistanceMatrix(overall.dissimilarities()), our_times()
    peers = best(lambda: permanova(matrix, groups)), None
    table("808 cases, 999 permutations", "vegan", "Pyodide (against vegan)", "scikit-bio", "Native (against it)")
    for name, r, ours_there, peer, ours in zip(("Four groups", "A number"), vegan, browser, peers, native, strict=True):
        row(name, duration(r), against(ours_there, r), duration(peer), against(ours, peer))


def simulate(runs, designs, wanted):
    from tests.benchmarks.timing import row, table
    from tests.inference.simulation import rates, truths

    truth = truths(count=10_000)
    found = [rates(runs, truth, **design) for design in designs.values()]
    table(f"% of {runs} studies", *designs)
    for name in sorted(filter(wanted, found[0]), key=lambda name: name.split(":")[0], reverse=True):
        row(name.capitalize()[0] + name[1:], *(f"{100 * one[name]:.1f}" if name in one else "" for one in found))


def level(runs):
    designs = {
        "24 families": {},
        "With gaps": {"gaps": "even"},
        "Arm B leaves early": {"gaps": "uneven"},
        "8 families": {"count": 8},
    }
    simulate(runs, designs, lambda name: True)


def lopsided(runs):
    from tests.benchmarks.timing import row, table
    from tests.inference.simulation import lopsided_rates

    table(f"% of {runs} studies that reject", "PERMANOVA", "Spread", "Any item")
    for singles in (6, 12, 18):
        row(
            f"{singles} single lists, {24 - singles} families",
            *(f"{100 * r:.1f}" for r in lopsided_rates(runs, singles)),
        )


def power(runs):
    designs = {
        "24 families, 0.6": {"converge": (0.6, 0)},
        "With gaps": {"converge": (0.6, 0), "gaps": "even"},
        "8 families": {"converge": (0.6, 0), "count": 8},
        "24 families, 0.2": {"converge": (0.2, 0)},
    }
    simulate(
        runs // 4, designs, lambda name: name.startswith("rejects") and " by " not in name and "one arm" not in name
    )


if __name__ == "__main__":
    count = next((int(word.split("=")[1]) for word in sys.argv if word.startswith("--runs=")), 400)
    tables = {
        "speed": speed,
        "level": lambda: level(count),
        "lopsided": lambda: lopsided(count),
        "power": lambda: power(count),
    }
    for chosen in [name for name in tables if name in sys.argv] or tables:
        tables[chosen]()
