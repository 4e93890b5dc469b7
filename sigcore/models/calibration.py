"""Turning a classifier's scores into probabilities that held-out streams bear out."""

import numpy as np
from scipy.special import softmax

from ..base.arrays import Floats

_MOST_ROWS = 2_000
_NEWTON_STEPS = 10


def calibrate(scores: Floats, marks: Floats) -> tuple[float, Floats]:
    """The slope and offsets for which softmax(slope × scores + offsets) fits the 0/1 marks best.

    The offsets are a multiple of the log of each class's share, so balanced classes have none.
    The slope stays positive, so it never turns the scores' order round.
    """
    sizes = marks.sum(axis=0)
    prior = np.log(sizes + 1) - np.log(sizes + 1).mean()
    if len(scores) > _MOST_ROWS:
        rows = np.random.default_rng(0).permutation(len(scores))[:_MOST_ROWS]
        scores, marks = scores[rows], marks[rows]
    # As in Platt's method, softened marks keep a perfect score from claiming certainty.
    doubt = 1 / (len(marks) + 2)
    marks = marks * (1 - doubt) + doubt / len(sizes)
    inputs = np.stack(np.broadcast_arrays(scores.T, prior[:, None]))
    slope, pull = 4.0, 0.0
    for _ in range(_NEWTON_STEPS):
        chances = softmax(slope * inputs[0] + pull * inputs[1], axis=0)
        centred = (inputs - (inputs * chances).sum(axis=1, keepdims=True)).reshape(2, -1)
        gradient = centred @ (chances - marks.T).ravel() + [0, pull]
        curvature = centred * chances.ravel() @ centred.T + np.diag([1e-9, 1])
        step = np.linalg.solve(curvature, gradient)
        step /= max(1, 2 * step[0] / slope, -step[0] / slope, abs(step[1]))
        slope, pull = slope - step[0], pull - step[1]
    return slope, pull * prior
