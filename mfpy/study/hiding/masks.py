"""Which items of a coded study are still people's own words, and so stay out of shareable files."""

import numpy as np

from mfpy.coding import Codebook
from mfpy.core.mentions import Mentions
from mfpy.core.text import folded

SENTENCE = 4
"""A category that is one person's or family's statement, word for word, is private from this many words up."""


def private_statements(said: Mentions, book: Codebook) -> list[str]:
    """The statements of a list that are no category's or theme's name, or that are a name only by being quoted."""
    if said.complete or not book.coded:
        return []
    names = {folded(name) for entry in book.category_list for name in entry}
    # One patient says the same sentence in every session.
    speakers = said.of_case if (units := said.attributes.units()) is None else units[said.of_case]
    pairs = np.unique(said.of_item.astype(np.int64) * len(said.cases) + speakers)
    holders = np.bincount((pairs // len(said.cases)).astype(np.intp), minlength=len(said.items)).tolist()
    return [
        text
        for text, count in zip(said.items, holders, strict=True)
        if folded(text) not in names or (count == 1 and len(text.split()) >= SENTENCE)
    ]
