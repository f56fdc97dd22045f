"""How good and how quick suggestions for coding are, and how often the interval of κ holds the true value.

Usage: python -m tests.benchmarks.coding FOLDER [--orders N] [--only PART ...]

The folder holds stress_statements.csv (Statement, Category) and patient_complaints.csv (Complaint, Concept).
"""

import argparse
import csv
import itertools
import json
import sys
import time
from dataclasses import fields
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from mfpy import coding
from mfpy.coding import Codebook, Index, Statements, edits
from mfpy.core.sampling import Chance
from mfpy.core.text import folded


def read(file, statement, category):
    """Each distinct wording, with the category of its first mention."""
    found = {}
    with file.open(encoding="utf-8-sig", newline="") as lines:
        for row in csv.DictReader(lines):
            found.setdefault(folded(row[statement]), (row[statement], row[category]))
    return dict(found.values())


def remembered(embed):
    known = {}

    def lookup(texts):
        new = [text for text in texts if text not in known]
        known.update(zip(new, embed(new), strict=True))
        return [known[text] for text in texts]

    return lookup


def hits(truth, coded, count, embed, seed):
    """The share of the uncoded statements whose category is suggested, among those whose category exists."""
    texts = [*truth]
    order = [texts[place] for place in Chance(seed).permutation(len(texts))]
    known = {text: truth[text] for text in order[:coded]}
    names = set(known.values() if coded else truth.values())
    found = coding.suggest(order[coded:], known, sorted(names), embed, count)
    return np.mean(
        [truth[text] in best for text, best in zip(order[coded:], found, strict=True) if truth[text] in names]
    )


def quality(stress, complaints, options):
    from sklearn.metrics import adjusted_rand_score

    seeds = range(options.seed, options.seed + options.orders)
    print(f"Mean (SD) over {options.orders} orders, from seed {options.seed}")
    for method, embed in (("letters", None), ("model", remembered(coding.sentence_model()))):
        print(f"{method}: stress, names alone, first: {hits(stress, 0, 1, embed, 0):.3f}")
        for what, truth, coded, count in (
            ("stress, 100 coded, first", stress, 100, 1),
            ("complaints, half coded, among five", complaints, len(complaints) // 2, 5),
        ):
            shares = [hits(truth, coded, count, embed, seed) for seed in seeds]
            print(f"{method}: {what}: {np.mean(shares):.3f} ({np.std(shares):.3f})")
        score = adjusted_rand_score([*stress.values()], coding.draft(stress, 8, embed))
        print(f"{method}: stress, a draft of 8, adjusted Rand: {score:.3f}", flush=True)


def timed(what, work, times=1):
    start = time.process_time()
    for _ in range(times):
        result = work()
    print(f"  {what}: {(time.process_time() - start) / times * 1000:,.1f} ms", flush=True)
    return result


def time_study(truth):
    texts, waiting = [*truth], iter([*truth][-200:])
    book = edits.assign_each(Codebook(), {text: truth[text] for text in texts[:-200]})
    print(f"{len(texts):,} statements, all but 200 coded, in {len(book.category_list)} categories")
    statements = Statements(texts)
    index = timed("build the index", lambda: Index(statements))

    def decide():
        nonlocal book
        text = next(waiting)
        index.suggest(text, book)
        book = edits.assign(book, text, truth[text])

    for method in ("letters", "model"):
        timed(f"{method}, first suggestions", decide)
        timed(f"{method}, a decision and the next suggestions", decide, 30)
        timed(f"{method}, more like these", lambda: index.more_like(truth[texts[0]], book), 3)
        timed(f"{method}, a draft of 12 from all", lambda: index.draft(Codebook()))
        lacking = index.lacking(book)  # time does not depend on what the vectors hold
        index.add_vectors(lacking, Chance().uniforms(384 * len(lacking)) - 0.5)
    plain = json.loads(json.dumps({part.name: getattr(book, part.name) for part in fields(book)}))
    timed("check a codebook from JSON", lambda: Codebook(**plain))
    timed("tally", lambda: coding.tally(book, statements), 3)
    timed("near spellings", lambda: coding.suggest_merges(texts))


def speed(_, complaints, __):
    time_study(complaints)
    texts = [*complaints]
    pairs = (Chance().uniforms(40_000) * len(texts)).astype(int).reshape(-1, 2)
    time_study({f"{texts[a]}, {texts[b]}": complaints[texts[a]] for a, b in pairs})


def coverage(*_):
    """Simulated coders each give the true category with probability √κ, and otherwise draw one by the same shares."""
    chance, runs = Chance(), 1000
    shapes = {"2 even": [1, 1], "2, 9 to 1": [9, 1], "8 even": [1] * 8, "100, Zipf": 1 / np.arange(1, 101)}
    for (name, weights), n in itertools.product(shapes.items(), (30, 100, 300)):
        bounds, held = np.cumsum(weights) / np.sum(weights), []
        for kappa in (0.4, 0.7, 0.9):
            draws = chance.uniforms(5 * runs * n).reshape(5, runs, n)
            true, *guesses = np.searchsorted(bounds, draws[:3])
            first, second = np.where(draws[3:] < kappa**0.5, true, guesses).astype(str).tolist()
            ends = np.array([coding.agreement(a, b).interval for a, b in zip(first, second, strict=True)])
            low, high = ends[~np.isnan(ends[:, 0])].T
            held.append(f"κ {kappa}: {np.mean((low <= kappa) & (kappa <= high)):.3f}")
        print(f"{name}, n = {n}:", *held, sep="  ", flush=True)


def main():
    parts = {"quality": quality, "speed": speed, "coverage": coverage}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--orders", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    stress = read(options.folder / "stress_statements.csv", "Statement", "Category")
    complaints = read(options.folder / "patient_complaints.csv", "Complaint", "Concept")
    for name in options.only:
        parts[name](stress, complaints, options)


if __name__ == "__main__":
    main()
