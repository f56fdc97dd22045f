"""Whether rectangles at any angle overlap, by the separating axis theorem."""

import numpy as np


def overlapping(boxes, slack=0.05):
    """The pairs that overlap by more than `slack`. `boxes` is n × 4 corners, in order around each, × 2."""
    boxes = np.asarray(boxes, float).reshape(-1, 4, 2)
    apart = np.zeros((len(boxes), len(boxes)), bool)
    for at, box in enumerate(boxes):
        for side in (box[1] - box[0], box[3] - box[0]):
            shadows = boxes @ (side / np.hypot(*side))
            low, high = shadows.min(axis=1), shadows.max(axis=1)
            apart[at] |= (low >= high[at] - slack) | (high <= low[at] + slack)
    return [tuple(pair) for pair in np.argwhere(np.triu(~(apart | apart.T), 1)).tolist()]
