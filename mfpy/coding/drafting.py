"""A first grouping of statements: k-means on the leading dimensions of their likeness."""

from dataclasses import dataclass

import numpy as np

from mfpy.coding.space import Space
from mfpy.core.arrays import Floats, Indices, row_blocks
from mfpy.core.progress import Progress, span
from mfpy.core.sampling import Chance, sample_cases

_PASSES, _STARTS, _STEPS = 4, 8, 25
_MOST_FITTED = 2_000
"""The groups' centres are found on a sample of this many statements, and the rest go to the nearest."""


@dataclass(frozen=True)
class Group:
    statements: tuple[str, ...]
    """From the most typical to the least."""

    @property
    def name(self) -> str:
        """The most typical statement."""
        return self.statements[0]


def draft_groups(space: Space, rows: Indices, groups: int, progress: Progress) -> list[Group]:
    """These rows in at most `groups` groups, the largest first."""
    if len(rows) <= groups:
        return [Group((space.texts[row],)) for row in rows]
    chance = Chance()
    points = _coordinates(space, rows, min(len(rows) - 1, 2 * groups, 40), chance, span(progress, 0, 0.7))
    sample = points[sample_cases(len(rows), max(_MOST_FITTED, 2 * groups))]
    fits = []
    for start in range(starts := _STARTS if groups <= 50 else 1):
        fits.append(_fit(sample, groups, chance))
        progress(0.7 + 0.25 * (start + 1) / starts)
    numbers = _nearest(points, max(fits, key=lambda fit: fit[0])[1])
    found = [_by_typicality(space, rows[numbers == number]) for number in np.unique(numbers)]
    progress(1)
    return sorted(found, key=lambda group: -len(group.statements))


def _coordinates(space: Space, rows: Indices, width: int, chance: Chance, progress: Progress) -> Floats:
    """Principal components by subspace iteration, each statement's scaled to length 1. No n × n matrix is made."""
    image = chance.normals(len(rows) * width).reshape(len(rows), width)
    for done in range(_PASSES):
        basis = np.linalg.qr(image - image.mean(axis=0))[0]
        image = np.column_stack([space.compare(rows, column)[rows] for column in basis.T])
        progress((done + 1) / _PASSES)
    image -= image.mean(axis=0)
    values, vectors = np.linalg.eigh(basis.T @ image)
    return _unit(image @ (vectors / np.sqrt(np.maximum(values, 1e-9))))


def _fit(points: Floats, groups: int, chance: Chance) -> tuple[float, Floats]:
    """Spherical k-means from a k-means++ start: the sum of the cosines to the centres, and the centres."""
    centres, gaps = np.zeros((groups, points.shape[1])), np.full(len(points), 2.0)
    for centre in centres:
        totals = np.cumsum(gaps)
        centre[:] = points[np.searchsorted(totals, chance.uniform() * totals[-1])]
        gaps = np.clip(1 - points @ centre, 0, gaps)
    numbers = np.full(len(points), -1)
    for _ in range(_STEPS):
        before, numbers = numbers, _nearest(points, centres)
        if (before == numbers).all():
            break
        centres = _unit(np.column_stack([np.bincount(numbers, column, groups) for column in points.T]))
    return float((points * centres[numbers]).sum()), centres


def _nearest(points: Floats, centres: Floats) -> Indices:
    blocks = row_blocks(len(points), len(centres))
    return np.concatenate([(points[block] @ centres.T).argmax(axis=1) for block in blocks])


def _unit(points: Floats) -> Floats:
    scaled: Floats = points / np.maximum(np.sqrt((points**2).sum(axis=1, keepdims=True)), 1e-12)
    return scaled


def _by_typicality(space: Space, rows: Indices) -> Group:
    likeness = space.compare(rows, np.ones(len(rows)))[rows]
    return Group(tuple(space.texts[row] for row in rows[np.argsort(-likeness.round(6), kind="stable")]))
