"""Timing, and the table of results. This module also runs in the browser."""

import gc
import time


def seconds(work, budget=2.0):
    """The best of as many runs as fit the budget: at least two, unless one alone is over three times the budget."""
    times = []
    while sum(times) < budget * (3 if len(times) < 2 else 1) and len(times) < 30:
        gc.collect()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def duration(value):
    return "" if value is None else f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def against(value, peer):
    """A time, and how many times as fast as the peer that is."""
    return duration(value) + (f" ({peer / value:.2f}×)" if value and peer else "")


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def table(*header):
    print()
    row(*header)
    row(*["---"] * len(header))
