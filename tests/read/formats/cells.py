"""A decoded file as plain rows, and damage to put a decoder through."""

import random
from contextlib import suppress

from mfpy.core.errors import InputError
from mfpy.read.formats import DecodeOptions, decode, load


def grid_of(source, **options):
    return decode(load(source), DecodeOptions(**options))


def cells_of(source, **options):
    grid = grid_of(source, **options)
    return [grid.lexicon.texts(row[:length]) for row, length in zip(grid.codes, grid.lengths, strict=True)]


def damage(data, generator):
    """The data cut short, or with a few bytes changed, put in or taken out."""
    damaged = bytearray(data)
    for _ in range(generator.randint(1, 3)):
        at, chance = generator.randrange(4, max(5, len(damaged))), generator.random()
        if chance < 0.1:
            del damaged[at:]
        elif chance < 0.2:
            damaged[at : at + generator.randrange(9)] = generator.randbytes(generator.randrange(9))
        elif chance < 0.5:
            at -= at % 4
            damaged[at : at + 4] = generator.choice([b"\xff" * 4, b"\xff\xff\xff\x7f", bytes(4), b"\1\0\0\0"])
        else:
            damaged[at : at + 1] = generator.randbytes(1)
    return bytes(damaged)


def count_survivors(data, rounds):
    """How many damaged copies still decode. The others must raise `InputError`."""
    generator, survivors = random.Random(1), 0
    for _ in range(rounds):
        with suppress(InputError):
            decode(damage(data, generator))
            survivors += 1
    return survivors
