"""Classical (Torgerson) scaling: the leading eigenvectors of B = −½ J D² J."""

import sys
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from mfpy.core.arrays import Floats
from mfpy.core.progress import Progress
from mfpy.core.proximity import ROUNDING
from mfpy.core.sampling import Chance

EXACT_SHARE_LIMIT = 1_000
"""Up to this many cases, the share of negative eigenvalues comes from all of them."""

_WHOLE_LIMIT = 200
_MOST_VECTORS = 400
_SHARE_VECTORS = 64


def inner_products(dissimilarities: Floats) -> Floats:
    """B, in place."""
    products = np.square(dissimilarities, out=dissimilarities)
    means = products.mean(axis=1)
    means -= means.mean() / 2
    products -= means
    products -= means[:, None]
    products *= -0.5
    return products


def principal_coordinates(products: Floats, dimensions: int, progress: Progress) -> Floats:
    """Cases × dimensions. An axis without a positive eigenvalue is all zeros."""
    if len(products) <= _WHOLE_LIMIT:
        values, vectors = np.linalg.eigh(products)
    else:
        values, vectors = _leading(products, dimensions, progress)
    values, vectors = values[::-1][:dimensions], vectors[:, ::-1][:, :dimensions]
    coordinates = np.zeros((len(products), dimensions))
    coordinates[:, : len(values)] = vectors * np.sqrt(np.where(values > ROUNDING * values[0], values, 0))
    return coordinates


def negative_share(products: Floats, progress: Progress) -> float:
    """Σ |negative eigenvalues| / Σ |eigenvalues|: 0 if the dissimilarities are Euclidean distances. The second sum is
    the trace plus twice the first."""
    if len(products) <= EXACT_SHARE_LIMIT:
        values, weights = np.linalg.eigvalsh(products), np.ones(len(products))
    else:
        values, weights = _estimated_spectrum(products, progress)
    negative = abs(float((values * weights)[values < -ROUNDING * values[-1]].sum()))
    return negative / (float(products.trace()) + 2 * negative) if negative else 0.0


def _estimated_spectrum(products: Floats, progress: Progress) -> tuple[Floats, Floats]:
    """Ritz values, and how many eigenvalues each stands for, judged by its share of the random start (Lanczos
    quadrature). A value that has converged stands for one, unless its share shows that it is repeated."""
    width = 2
    steps = _krylov(products, width)
    for size in range(width, _SHARE_VECTORS + 1, width):
        basis, images, projected = next(steps)
        progress(size / _SHARE_VECTORS)
    values, vectors = np.linalg.eigh(projected)
    weights = np.square(vectors[:width]).mean(axis=0) * len(products)
    residuals = np.linalg.norm(_times(vectors.T, images) - values[:, None] * _times(vectors.T, basis), axis=1)
    return values, np.where((residuals < 0.01 * np.abs(values)) & (weights < 10), 1, weights)


def _leading(products: Floats, width: int, progress: Progress) -> tuple[Floats, Floats]:
    """The largest eigenvalues (ascending) and their vectors, by block Lanczos. A block as wide as the number wanted
    finds repeated eigenvalues too, such as those of a circle."""
    for basis, images, projected in islice(_krylov(products, width), 3, None, 4):
        values, vectors = np.linalg.eigh(projected)
        values, mixes = values[-width:], vectors[:, -width:].T
        leading = _times(mixes, basis)
        residual = np.linalg.norm(_times(mixes, images) - values[:, None] * leading)
        progress(1 - 0.98 ** len(basis))
        if residual <= 1e-9 * values[-1] or len(basis) + 4 * width > min(_MOST_VECTORS, len(products)):
            break
    return values, leading.T


def _krylov(products: Floats, width: int) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Ever larger orthonormal bases Q (in rows) of V, VB, VB², …, for `width` random vectors V. Each comes with QB and
    the lower triangle of QBQ′."""
    chance, cases = Chance(), len(products)
    basis, images = np.zeros((2, _MOST_VECTORS, cases))
    projected = np.zeros((_MOST_VECTORS, _MOST_VECTORS))
    for start in count(0, width):
        stop = start + width
        for row in range(start, stop):
            vector = _orthonormal(images[row - width], basis[:row]) if start else None
            while vector is None:  # At the start, or when B has so low a rank that its images bring nothing new
                vector = _orthonormal(np.sign(chance.uniforms(cases) - 0.5), basis[:row])
            basis[row] = vector
        images[start:stop] = _dots(basis[start:stop], products)
        projected[start:stop, :stop] = _dots(images[start:stop], basis[:stop])
        yield basis[:stop], images[:stop], projected[:stop, :stop]


def _orthonormal(vector: Floats, basis: Floats) -> Floats | None:
    """The unit vector along what the basis lacks of this one, if that is more than rounding."""
    rest = vector[None]
    for _ in range(2):
        rest = rest - _times(_dots(rest, basis), basis)
    length = float(np.linalg.norm(rest))
    return rest[0] / length if length > ROUNDING * np.linalg.norm(vector) else None


def _dots(first: Floats, second: Floats) -> Floats:
    """first × second′"""
    return _times(first, second.T)


def _times(first: Floats, second: Floats) -> Floats:
    """The matrix product. The browser has no BLAS, and there einsum is the quicker."""
    product: Floats = np.einsum("ij,jk->ik", first, second) if sys.platform == "emscripten" else first @ second
    return product
