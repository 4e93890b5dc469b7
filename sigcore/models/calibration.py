"""Turning a classifier's scores into probabilities that held-out streams bear out."""

import numpy as np
from scipy.special import softmax

from ..base.arrays import Floats
from .solvers import ABSENT

_NEWTON_STEPS = 10
_SETTLED = 1e-8


def calibrate(
    scores: Floats, labels: Floats, weights: Floats, sizes: Floats
) -> tuple[float, Floats]:
    """The slope and offsets for which softmax(slope × scores + offsets) fits one-hot labels best.

    The offsets are a multiple of the log of each class's size in training, so balanced classes
    have none. The slope stays positive, so it never turns the scores' order round.
    """
    present = sizes > 0
    scores, labels = scores[:, present].T, labels[:, present].T
    prior = np.log(sizes[present] + 1) - np.log(sizes[present] + 1).mean()
    # As in Platt's method, softened labels keep a perfect score from claiming certainty.
    doubt = 1 / (len(weights) + 2)
    labels = labels * (1 - doubt) + doubt / len(prior)
    inputs = np.stack(np.broadcast_arrays(scores, prior[:, None]))
    slope, prior_weight = 4.0, 0.0
    for _ in range(_NEWTON_STEPS):
        chances = softmax(slope * inputs[0] + prior_weight * inputs[1], axis=0)
        centred = (inputs - (inputs * chances).sum(axis=1, keepdims=True)).reshape(2, -1)
        gradient = centred @ ((chances - labels) * weights).ravel() + [0, prior_weight]
        curvature = centred * (chances * weights).ravel() @ centred.T + np.diag([1e-9, 1])
        step = np.linalg.solve(curvature, gradient)
        step /= max(1, 2 * step[0] / slope, -step[0] / slope, abs(step[1]))
        slope, prior_weight = slope - step[0], prior_weight - step[1]
        if np.abs(step).max() < _SETTLED:
            break
    offsets = np.full(len(sizes), ABSENT)
    offsets[present] = prior_weight * prior
    return float(slope), offsets
