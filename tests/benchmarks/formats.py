"""Decoding beside native readers, and the time to refuse a long file. Run: python -m tests.benchmarks.formats

All data is simulated. Times are CPU time, the best of three.
"""

import io
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
from python_calamine import CalamineWorkbook

from mfpy.core.errors import InputError
from mfpy.read import fingerprint, read_table
from mfpy.read.formats import decode, grid_fingerprint, load
from tests.benchmarks.timing import against, duration, row, table
from tests.read.writers import as_xlsx

COMPRESSIONS = {"uncompressed": {}, "bytecode": {"row_compress": True}, "zlib": {"compress": True}}


def cpu_seconds(work):
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def study(scores):
    frame = pd.DataFrame(scores).add_prefix("item")
    frame.insert(0, "id", [f"P{case}" for case in range(len(frame))])
    return frame


def spss(kind, frame, compressions):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "study.sav"
        for name in compressions:
            pyreadstat.write_sav(frame, path, **COMPRESSIONS[name])
            peer = cpu_seconds(lambda: pyreadstat.read_sav(path))
            row(f"SPSS, {kind}, {name}", against(cpu_seconds(lambda: decode(load(path))), peer), duration(peer))


def workbook(frame):
    data = as_xlsx([list(frame), *frame.to_numpy().tolist()])

    def native():
        CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False).to_python()

    peer = cpu_seconds(native)
    row(".xlsx, ratings", against(cpu_seconds(lambda: decode(data)), peer), duration(peer))


def refuse(data):
    try:
        read_table(data)
    except InputError as error:
        assert "limit" in str(error), error
    else:
        raise AssertionError("It was read.")


def main():
    generator = np.random.default_rng(1)
    ratings = study(generator.integers(1, 8, (5_000, 200)) * (generator.random((5_000, 200)) < 0.1))
    table("5,000 × 200", "decode", "pyreadstat or calamine")
    spss("ratings", ratings, COMPRESSIONS)
    spss("distinct decimals", study(generator.random((5_000, 200))), ["bytecode"])
    workbook(ratings)
    table("Task", "Time")
    text = ratings.to_csv(index=False).encode()
    row("Fingerprint of 5,000 × 200, from CSV", duration(cpu_seconds(partial(fingerprint, text))))
    row("The same, from its grid", duration(cpu_seconds(partial(grid_fingerprint, decode(text)))))
    for kind, header, line in (
        ("table", b"id,a,b\n", lambda number: b"P%d,1,2\n" % number),
        ("list", b"id,item,score\n", lambda number: b"P%d,w%d,3\n" % (number // 10, number % 10)),
    ):
        for count in (499_999, 1_000_000, 7_000_000):
            data = header + b"".join(map(line, range(count)))
            row(f"Refusing a {kind} of {count:,} rows", duration(cpu_seconds(partial(refuse, data))))


if __name__ == "__main__":
    main()
