"""The search for the tree with the least squared error."""

import math

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.sampling import Chance
from mfpy.trees.addtree import MAX_ADDTREE_CASES, addtree
from mfpy.trees.joining import neighbour_joining
from mfpy.trees.lengths import least_squares_lengths
from mfpy.trees.regrafts import best_regrafts
from mfpy.trees.sums import SubtreeSums
from mfpy.trees.swaps import best_swaps
from mfpy.trees.topology import Draft, Topology
from mfpy.trees.twins import first_twins, movable

Moves = list[tuple[int, int]]
"""Each move is a subtree and the branch that it goes to."""

Offers = tuple[Indices, Indices, Floats]
"""Subtrees, the branches that they could go to, and what each move would gain."""

FITTING = 0.25
"""The share of a round's work that goes into fitting a tree. The rest goes into finding its moves."""

OVERHEAD = 100
"""Finding moves costs about as much as placing this many subtrees before it places the first."""


def rounds_allowed(count: int) -> int:
    """A round costs O(n²), so larger trees get fewer. The first few bring nearly all of the gain."""
    return max(6, min(2 * count**2, 8000 // (count + 20)))


def best_topology(
    dissimilarities: Floats, room: Floats, joined: Topology | None = None, progress: Progress = no_progress
) -> Topology:
    """Improve each start until no move helps. Then, while rounds are left, shake the best tree with random moves,
    improve that, and keep it if it is better (iterated local search). The seed is fixed, so runs agree.
    `joined` is the first start, if neighbour joining has been done already.
    """
    count = len(dissimilarities)
    starts = [joined or Topology.from_merges(neighbour_joining(dissimilarities, room, span(progress, 0, 0.2)))]
    if count < 4:
        return starts[0]
    if count <= MAX_ADDTREE_CASES:
        starts.append(Topology.from_merges(addtree(dissimilarities, span(progress, 0.2, 0.4))))

    search = _Search(dissimilarities, room, starts[0], span(progress, 0.2 * len(starts), 1))
    for start in starts:
        search.descend(start)
    chance = Chance()
    while not search.finished:
        search.descend(_shaken(search.best, search.twins, chance))
    return search.best


class _Search:
    """The best tree so far, and the work that it took."""

    def __init__(self, dissimilarities: Floats, room: Floats, start: Topology, progress: Progress) -> None:
        self.dissimilarities, self.room = dissimilarities, room
        self.progress = progress
        self.twins = first_twins(dissimilarities)
        self.best, self.least_error = start, math.inf
        self.rounds, self.allowed = 0.0, rounds_allowed(len(dissimilarities))
        self.squares = float(np.einsum("ij,ij->i", dissimilarities, dissimilarities).sum()) / 2
        self.rounding = 1e-13 * self.squares

    @property
    def finished(self) -> bool:
        return self.rounds >= self.allowed or self.least_error <= self.rounding

    def descend(self, topology: Topology) -> None:
        """Make all promising moves at once, again and again. Moves can spoil each other, so a batch that does not
        lower the error is tried in halves."""
        error, moves = self._examine(topology, math.inf)
        batches = [moves] if moves else []
        while batches:
            batch = batches.pop()
            trial = _moved(topology, batch)
            trial_error, moves = self._examine(trial, error)
            if trial_error < error - self.rounding:
                topology, error, batches = trial, trial_error, [moves] if moves else []
            elif self.finished:
                return
            elif half := len(batch) // 2:
                batches += [batch[half:], batch[:half]]

    def _examine(self, topology: Topology, to_beat: float) -> tuple[float, Moves]:
        """A tree's squared error, and its moves if they are wanted."""
        sums = SubtreeSums(self.dissimilarities, topology, self.room)
        lengths = least_squares_lengths(topology, sums.across)
        error = self.squares - float((lengths * sums.across).sum())
        is_known = abs(error - self.least_error) <= self.rounding
        if error < self.least_error and not is_known:
            self.best, self.least_error = topology, error
        self._spend(FITTING)(1)
        if is_known or self.finished or error >= to_beat - self.rounding:
            return error, []
        subtrees = movable(topology, self.twins)
        progress = self._spend((1 - FITTING) * (len(subtrees) + OVERHEAD) / (len(lengths) + OVERHEAD))
        return error, _promising_moves(
            best_regrafts(sums, lengths, subtrees, progress), best_swaps(sums), topology, self.rounding
        )

    def _spend(self, rounds: float) -> Progress:
        """Count some work as done, and give the progress for it."""
        before, self.rounds = self.rounds, self.rounds + rounds
        return lambda share: self.progress(min(1, (before + share * rounds) / (self.allowed + FITTING)))


def _promising_moves(regrafts: Offers, swaps: Offers, topology: Topology, least: float) -> Moves:
    """The moves that gain more than `least`, best first, without those that a better one would upset."""
    subtrees, targets = np.concatenate([regrafts[:2], swaps[:2]], axis=1)
    gains = np.concatenate([regrafts[2], swaps[2]])
    gainful = np.flatnonzero(gains > least)
    ranked = gainful[(-gains[gainful]).argsort(kind="stable")]
    moves: Moves = []
    leaving: set[int] = set()
    staying: set[int] = set()
    for subtree, joint, target in np.array([subtrees, topology.parents[subtrees], targets]).T[ranked].tolist():
        if leaving.isdisjoint((subtree, joint, target)) and staying.isdisjoint((subtree, joint)):
            leaving.update((subtree, joint))
            staying.add(target)
            moves.append((subtree, target))
    return moves


def _shaken(topology: Topology, twins: Indices, chance: Chance) -> Topology:
    """The tree after some random moves: from one for every 30 branches to one for every two."""
    branches = movable(topology, twins).tolist()
    count = 2 + int(len(branches) / (2 + 28 * chance.uniform() ** 2))
    picks = [branches[int(chance.uniform() * len(branches))] for _ in range(2 * count)]
    return _moved(topology, list(zip(picks[::2], picks[1::2], strict=True)))


def _moved(topology: Topology, moves: Moves) -> Topology:
    draft = Draft(topology)
    for subtree, target in moves:
        draft.regraft(subtree, target)
    return draft.finish().centred()
