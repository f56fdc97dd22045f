"""Seeded simulated studies, and vegan's results for them. `python -m tests.inference.vegan` runs R to renew those."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import mfpy
from mfpy.core.sampling import Chance

RESULTS = Path(__file__).with_name("vegan.json")
CALL = """
library(vegan); set.seed(1)
d <- as.dist(read.table("d.txt")); g <- factor(scan("g.txt", "")); x <- scan("x.txt")
a <- adonis2(d ~ g, permutations = 9999); b <- adonis2(d ~ x, permutations = 9999)
s <- suppressWarnings(betadisper(d, g, type = "centroid"))
cat(sprintf("%.15g", c(a$F[1], a$R2[1], a$`Pr(>F)`[1], anova(s)$F[1], b$F[1], b$R2[1], b$`Pr(>F)`[1])))
"""
NAMES = "f", "r_squared", "p", "spread_f", "number_f", "number_r_squared", "number_p"
# Cases, groups, items and the top of the scale. The last is far from Euclidean.
STUDIES = {
    "rated": (60, 3, 25, 7),
    "unrated, with ties": (41, 2, 6, 1),
    "many groups": (150, 14, 30, 5),
    "wild": (30, 4, 0, 0),
}


def simulate(name):
    cases, count, items, top = STUDIES[name]
    chance = Chance(cases)
    groups = [f"g{code}" for code in (np.arange(cases) ** 1.2 / cases**1.2 * count).astype(int)]
    numbers = chance.normals(cases).round(1)
    if not items:
        upper = np.triu(chance.uniforms(cases**2).reshape(cases, cases) ** 3, 1)
        upper[0] *= 0.05
        return mfpy.Proximity(upper + upper.T, kind="dissimilarity"), groups, numbers
    scores = (chance.uniforms(cases * items) < 0.3) * np.ceil(top * chance.uniforms(cases * items))
    return mfpy.metric_frequency(mfpy.Table(scores.reshape(cases, items))).overall, groups, numbers


def ask_vegan(name):
    proximity, groups, numbers = simulate(name)
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "d.txt"), proximity.dissimilarities())
        np.savetxt(Path(folder, "g.txt"), groups, "%s")
        np.savetxt(Path(folder, "x.txt"), numbers)
        done = subprocess.run(["Rscript", "-e", CALL], cwd=folder, capture_output=True, check=True)
    return dict(zip(NAMES, map(float, done.stdout.split()), strict=True))


if __name__ == "__main__":
    version = subprocess.check_output(["Rscript", "-e", 'cat(format(packageVersion("vegan")))'], text=True)
    results = {"vegan": version, "call": CALL.strip().splitlines(), **{name: ask_vegan(name) for name in STUDIES}}
    RESULTS.write_text(json.dumps(results, indent=2) + "\n")
