"""Long work's progress, on one line of a terminal. Logs and pipes get none."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from mfpy.study.cache import StageProgress

PATIENCE = 0.5
"""Seconds before anything shows, so that a quick run does not flicker."""
PAUSE = 0.1


@contextmanager
def show_progress() -> Iterator[StageProgress]:
    """A function to report to. Its line is wiped when the work ends, however that is."""
    is_terminal, due, width, last = sys.stderr.isatty(), time.monotonic() + PATIENCE, 0, ""

    def write(line: str) -> None:
        nonlocal width
        line = line[: shutil.get_terminal_size().columns - 1]
        print(line.ljust(width), end="\r", file=sys.stderr, flush=True)
        width = len(line)

    def report(stage: str, share: float) -> None:
        nonlocal due, last
        # A new stage shows at once, since it may not report again until it is done.
        if is_terminal and (time.monotonic() >= due or (width and stage != last)):
            write(f"{stage}: {share:.0%}" if share else f"{stage} ...")
            due, last = time.monotonic() + PAUSE, stage

    try:
        yield report
    finally:
        if width:
            write("")
