"""Numbers as text. A matrix repeats few values, and formatting one is most of the cost of writing it."""

from collections.abc import Callable, Iterator

import numpy as np

from mfpy.core.arrays import Floats, row_blocks
from mfpy.core.progress import Progress, no_progress

MOST_SLOT_BITS = 18
_SCATTER = np.uint64(0x9E3779B97F4A7C15)
"""2⁶⁴ over the golden ratio. Multiplying by it mixes all of a number's bits into the top ones."""


def exact(number: float) -> str:
    """The shortest text that reads back as the same number: `0.1`, `7`."""
    return repr(float(number) + 0.0).removesuffix(".0")


def number_texts(values: Floats, form: Callable[[float], str], progress: Progress = no_progress) -> Iterator[list[str]]:
    """`form` of each number, row by row.

    Texts are remembered in a hash table that NumPy searches a block at a time. Each slot holds the bits and the text of
    the last number that fell in it, and starts with those of 0.
    """
    slot_bits = min(MOST_SLOT_BITS, values.size.bit_length() + 1)
    known_bits, known_texts = np.zeros(1 << slot_bits, np.uint64), np.empty(1 << slot_bits, object)
    known_texts.fill(form(0.0))
    for rows in row_blocks(*values.shape):
        progress(rows.start / len(values))
        bits = np.ascontiguousarray(values[rows], np.float64).view(np.uint64)
        slots = (bits * _SCATTER >> np.uint64(64 - slot_bits)).astype(np.intp)
        texts, missed = known_texts[slots], known_bits[slots] != bits
        new, which = np.unique(bits[missed], return_inverse=True)
        texts[missed] = np.array(list(map(form, new.view(np.float64).tolist())), object)[which]
        # One number for each slot, so that its bits and its text cannot come from two.
        taken, first = np.unique(slots[missed], return_index=True)
        known_bits[taken], known_texts[taken] = bits[missed][first], texts[missed][first]
        yield from texts.tolist()
