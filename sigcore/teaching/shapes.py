"""Learning to tell shapes apart from a few drawings of each.

The model is ridge on signature terms, with each term first weighted by how well it parts the
classes. Without that, three drawings of each are too few: one telling term, such as the area of a
loop, is lost among the many that depend on where the pen began.
"""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.special import softmax

from ..augment.channels import time_by_length
from ..base.arrays import Floats, Indices
from ..evaluation.readable import readable, term_labels
from ..exploring.geometry import Geometry, geometry_of
from ..exploring.playback import Playback, play
from ..exploring.term import Term
from ..features import Layout, feature_matrix
from ..models import solvers
from ..models.calibration import calibrate
from ..models.scaling import Scaler
from ..streams.intervals import points_at, row_position
from ..streams.stream import Stream
from .drawings import CHANNELS, Drawings, check_drawing

FEWEST_TO_SCORE, FEWEST_TO_READ = 2, 3

_DEPTH = 4
# These two are fixed, since values chosen by the leave-one-out score would flatter that score.
_PENALTY = np.array([0.1])
# No term is trusted to keep less than this share of its variance within the classes.
_LEAST_WITHIN = 0.05
_FINE_POINTS, _POINTS = 128, 32
# The hand's tremor is averaged over this many of the fine points.
_STEADYING = 2


def outline(drawing: Stream) -> Stream:
    """A drawing without its speed or tremor, and with a third channel that counts its corners.

    `corners` adds up the squared turns, so it jumps at a corner and creeps round a bend. A circle
    and a square differ little in the low levels of x and y alone.
    """
    fine = _evenly(drawing.values, _FINE_POINTS)
    points = _evenly(gaussian_filter1d(fine, _STEADYING, axis=0, mode="nearest"), _POINTS)
    across, up = np.diff(points, axis=0).T
    turns = np.diff(np.unwrap(np.arctan2(up, across)))
    corners = np.cumsum(np.pad(turns, 1) ** 2)
    return Stream(np.column_stack([points, corners]), channels=(*CHANNELS, "corners"))


@dataclass(frozen=True, eq=False)
class ShapeReading:
    """What a model makes of one drawing."""

    probabilities: dict[str, float]
    """By class, the likeliest first."""
    term: Term
    """The one that does most to favour the likeliest class over the next."""
    label: str
    is_higher: bool
    """Whether the term is higher in this drawing than on average in that next class."""
    playback: Playback
    """The drawing's outline, where it was drawn, with the term followed along it."""

    @property
    def geometry(self) -> Geometry:
        """How to shade the term in the plane of the drawing."""
        in_plane = max(self.term.word) <= len(CHANNELS)
        return geometry_of(self.term, len(CHANNELS)) if in_plane else Geometry("segments", (0, 1))


@dataclass(frozen=True, eq=False)
class ShapeModel:
    """Reads drawings of any size, place and speed. Its log odds are linear in their terms."""

    names: list[str]
    weights: Floats
    """(terms, classes)"""
    intercepts: Floats
    class_means: Floats
    """(classes, terms)"""
    left_out: dict[str, list[str]]
    """By class, what each drawing is read as by a fit to all the others."""

    @property
    def score(self) -> tuple[int, int]:
        """How many drawings are read rightly when left out, and of how many."""
        right = [read == name for name, readings in self.left_out.items() for read in readings]
        return sum(right), len(right)

    def read(self, drawing: Stream) -> ShapeReading:
        """Classify a drawing, and find the term that decides it.

        Parameters
        ----------
        drawing : Stream (length, 2)
            Its x and y, in any units. The pen must have moved.

        Returns
        -------
        ShapeReading

        Examples
        --------
        >>> from sigcore.teaching.drawings import turning_example
        >>> drawings, new = turning_example()
        >>> learn_shapes(drawings).read(new).label
        'area of x and y'
        """
        check_drawing(drawing)
        path = outline(drawing)
        (terms,), layout = _terms([path])
        chances = softmax(terms @ self.weights + self.intercepts)
        first, second, *_ = order = np.argsort(-chances).tolist()
        apart = terms - self.class_means[second]
        column = int((apart * (self.weights[:, first] - self.weights[:, second])).argmax())
        word = layout.columns[column].word
        term = Term(word, log=len(set(word)) == len(word) == 2)
        return ShapeReading(
            {self.names[n]: float(chances[n]) for n in order},
            term,
            term_labels(layout)[column],
            bool(apart[column] > 0),
            play(path, term.level, include=term),
        )


def learn_shapes(drawings: Drawings) -> ShapeModel | None:
    """Fit the classes that have two drawings or more, and score each drawing left out.

    Parameters
    ----------
    drawings : Drawings

    Returns
    -------
    ShapeModel or None
        None unless there are two such classes.

    Examples
    --------
    >>> from sigcore.teaching.drawings import turning_example
    >>> learn_shapes(turning_example()[0]).score
    (6, 6)
    """
    counts = {name: n for name, n in drawings.counts.items() if n >= FEWEST_TO_SCORE}
    if len(counts) < 2:
        return None
    names = list(counts)
    terms, layout = _terms([outline(one) for name in names for one in drawings.classes[name]])
    labels = np.repeat(np.arange(len(names)), list(counts.values()))
    scores = np.empty((len(terms), len(names)))
    for n in range(len(terms)):
        weights, intercepts = _fit(np.delete(terms, n, axis=0), np.delete(labels, n), layout)
        scores[n] = terms[n] @ weights + intercepts
    one_hot = np.eye(len(names))[labels]
    slope, offsets = calibrate(scores, one_hot, np.ones(len(labels)), one_hot.sum(axis=0))
    weights, intercepts = _fit(terms, labels, layout)
    read = scores.argmax(axis=1)
    left_out = {name: [names[n] for n in read[labels == at]] for at, name in enumerate(names)}
    means = _class_means(terms, labels)
    return ShapeModel(names, slope * weights, slope * intercepts + offsets, means, left_out)


def _fit(terms: Floats, labels: Indices, layout: Layout) -> tuple[Floats, Floats]:
    """The weights (terms, classes) and intercepts that give each class's score."""
    scaler = Scaler.learn(terms, layout)
    total = terms.var(axis=0)
    within = (terms - _class_means(terms, labels)[labels]).var(axis=0)
    factor = scaler.factor / (within / np.where(total > 0, total, 1) + _LEAST_WITHIN)
    factor /= np.sqrt(total @ factor**2) or 1
    fit = solvers.ridge(
        (terms - scaler.centre) * factor, np.eye(labels.max() + 1)[labels], _PENALTY
    )
    weights = factor[:, None] * fit.weights(0)
    return weights, fit.intercepts[0] - scaler.centre @ weights


def _class_means(terms: Floats, labels: Indices) -> Floats:
    return np.array([terms[labels == label].mean(axis=0) for label in range(labels.max() + 1)])


def _terms(outlines: list[Stream]) -> tuple[Floats, Layout]:
    """The terms of outlines, each scaled to a mean squared distance of 1 from its centre."""
    paths = []
    for path in outlines:
        size = np.sqrt(path.values[:, :2].var(axis=0).sum())
        paths.append(Stream(path.values / (size, size, 1), channels=path.channels))
    features, layout = feature_matrix(paths, None, _DEPTH)
    # The product of two moves only repeats level 1, and has no picture of its own.
    is_product = [
        len(column.word) == 2 and column.word[0] > column.word[1] for column in layout.columns
    ]
    return readable(features, layout) * ~np.array(is_product), layout


def _evenly(points: Floats, count: int) -> Floats:
    """So many points, equally spaced along the ink."""
    return points_at(points, row_position(time_by_length(points).times, np.linspace(0, 1, count)))
