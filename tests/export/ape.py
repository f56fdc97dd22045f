"""Reading a Newick file with R's ape, where that is installed."""

import os
import subprocess

import pytest

from tests.programs import RSCRIPT, find

PLAIN = 'read.tree("tree.nwk", encoding = "UTF-8")'
# As docs/exports.md gives it.
WITH_APOSTROPHES = """read.tree(text = gsub("''", "\\u2019", readLines("tree.nwk", encoding = "UTF-8")))"""


def tips(newick, folder, call=PLAIN):
    """Each tip's label and the length of its branch."""
    if not find(RSCRIPT) or subprocess.run([find(RSCRIPT), "-e", "library(ape)"], capture_output=True).returncode:
        pytest.skip("R with ape is not installed")
    (folder / "tree.nwk").write_text(newick + "\n", "utf-8")
    lengths = "tree$edge.length[match(seq_along(tree$tip.label), tree$edge[, 2])]"
    script = f'library(ape); tree <- {call}; writeLines(sprintf("%s\\t%.17g", tree$tip.label, {lengths}), "tips.txt")'
    (folder / "read.R").write_text(script, "utf-8")
    subprocess.run([find(RSCRIPT), "read.R"], cwd=folder, check=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
    rows = (line.split("\t") for line in (folder / "tips.txt").read_text("utf-8").splitlines())
    return [(label, float(length)) for label, length in rows]
