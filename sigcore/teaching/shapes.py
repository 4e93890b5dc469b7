"""Learning to tell shapes apart from a few drawings of each."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from ..augment.channels import time_by_length
from ..augment.editing import with_values
from ..base.arrays import Floats
from ..evaluation import explaining
from ..exploring.geometry import Geometry, geometry_of
from ..exploring.playback import Playback, play
from ..exploring.term import Term
from ..models import Recipe, SignatureClassifier, solvers
from ..streams.intervals import points_at, row_position
from ..streams.stream import Stream
from .drawings import CHANNELS, Drawings

DEPTH = 4
FEWEST_TO_SCORE, FEWEST_TO_READ = 2, 3

# The penalty is fixed, since one chosen by the leave-one-out score would flatter that score.
_PENALTY = 0.1
_RECIPE = Recipe("", DEPTH, penalty=_PENALTY)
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
    term: Term
    """The one that does most to put the likeliest class ahead of the next."""
    reason: str
    """That term's name, and what it says of this drawing."""
    playback: Playback
    """The drawing's outline, where it was drawn, with that term followed along it."""

    @property
    def ranked(self) -> list[str]:
        return sorted(self.probabilities, key=self.probabilities.__getitem__, reverse=True)

    @property
    def geometry(self) -> Geometry:
        """How to shade the term in the plane of the drawing."""
        in_plane = max(self.term.word) <= len(CHANNELS)
        return geometry_of(self.term, len(CHANNELS)) if in_plane else Geometry("segments", (0, 1))


@dataclass(frozen=True, eq=False)
class ShapeModel:
    """A ridge classifier of drawings, at any size, place and speed."""

    classifier: SignatureClassifier
    left_out: dict[str, list[str]]
    """By class, what each drawing is read as by a fit to all the others."""

    @property
    def score(self) -> tuple[int, int]:
        """How many drawings are read rightly when left out, and of how many."""
        right = [read == name for name, readings in self.left_out.items() for read in readings]
        return sum(right), len(right)

    def read(self, drawing: Stream) -> ShapeReading:
        path = outline(drawing)
        standard = _standard(path)
        chances = self.classifier.predict_proba([standard])[0].tolist()
        term, reason = _deciding(self.classifier, standard, chances)
        playback = play(path, term.level, include=term)
        return ShapeReading(dict(zip(self.left_out, chances, strict=True)), term, reason, playback)


def _deciding(model: SignatureClassifier, path: Stream, chances: list[float]) -> tuple[Term, str]:
    head, layout = model.head_, model.featuriser_.layout
    values = explaining._values(model.featuriser_([path]) - head.basis.scaler.centre, layout)
    parts = values.T * explaining._traded_weights(head.weights()[0], head, layout, None)
    second, first = np.argsort(chances)[-2:]
    column = layout.columns[int((parts[:, first] - parts[:, second]).argmax())]
    word = column.word
    term = Term(word, log=len(word) == 2 and word[0] < word[1])
    return term, f"It is {term.name(path.channels)}."


def learn_shapes(drawings: Drawings) -> ShapeModel | None:
    """Fit the classes that have two drawings or more. It takes two such classes.

    >>> from sigcore.teaching.drawings import turning_example
    >>> learn_shapes(turning_example()[0]).score
    (6, 6)
    """
    counts = {name: n for name, n in drawings.counts.items() if n >= FEWEST_TO_SCORE}
    if len(counts) < 2:
        return None
    names = list(counts)
    streams = [_standard(outline(one)) for name in names for one in drawings.classes[name]]
    labels = np.repeat(np.arange(len(names)), list(counts.values()))
    classifier = SignatureClassifier(**_RECIPE.parameters).fit(streams, labels)
    rows = classifier.head_.basis(classifier.featuriser_(streams))
    scores = solvers.ridge(rows, np.eye(len(names))[labels], np.array([_PENALTY])).left_out
    assert scores is not None
    read = scores[:, 0].argmax(axis=1)
    left_out = {name: [names[n] for n in read[labels == at]] for at, name in enumerate(names)}
    return ShapeModel(classifier, left_out)


def _standard(path: Stream) -> Stream:
    """An outline, scaled to a mean squared distance of 1 from its centre."""
    size = np.sqrt(path.values[:, :2].var(axis=0).sum())
    return with_values(path, path.values / (size, size, 1))


def _evenly(points: Floats, count: int) -> Floats:
    """So many points, equally spaced along the ink."""
    return points_at(points, row_position(time_by_length(points).times, np.linspace(0, 1, count)))
