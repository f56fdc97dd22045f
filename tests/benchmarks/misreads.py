"""How often simulated files are read right at once, asked about, or read wrongly in silence.

python tests/benchmarks/misreads.py [--files 30] [--seed 1000] [--kinds] [--only WORD]

To measure another release, put it on PYTHONPATH.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))

from tests.read.simulated.kinds import HELD_OUT, TUNED, UNTELLABLE
from tests.read.simulated.trial import OUTCOMES, judge

GROUPS = {"tuned": TUNED, "held out": HELD_OUT, "untellable": UNTELLABLE}


def show(name, results):
    counts = Counter(outcome for outcome, _ in results)
    first = f"{sum(right for _, right in results) / counts['asked']:.0%}" if counts["asked"] else ""
    shares = (f"{counts[outcome] / len(results):.1%}" for outcome in OUTCOMES)
    print("|", " | ".join([name, f"{len(results):,}", *shares, first]), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--files", type=int, default=30, help="of each kind")
    parser.add_argument("--seed", type=int, default=1000, help="the first seed")
    parser.add_argument("--kinds", action="store_true", help="a line for each kind too")
    parser.add_argument("--only", default="", help="the groups or kinds with this in their name")
    given = parser.parse_args()
    print("|", " | ".join(["kinds", "files", *OUTCOMES, "first choice right"]), "|")
    for group, kinds in GROUPS.items():
        results = []
        for name in (name for name in kinds if given.only in f"{group} {name}"):
            found = [judge(kinds[name], f"{name} {seed}") for seed in range(given.seed, given.seed + given.files)]
            results += found
            if given.kinds:
                show(name, found)
        if results:
            show(group, results)


if __name__ == "__main__":
    main()
