"""A path in the plane of two channels, and other paths there with the same or nearly its terms."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..augment.channels import add_time
from ..base.arrays import Floats
from ..base.progress import Progress, silent
from ..signatures.signature import log_signature
from ..signatures.words import Word
from ..streams.intervals import points_at
from ..streams.stream import Stream, increments
from .geometry import same_scale_suits
from .inversion import Recovered, recover_each_depth, recover_path
from .term import Term

_POINTS_COMPARED = 200


@dataclass(frozen=True, eq=False)
class Plane:
    """Two channels of a path. Whatever is searched for comes back in the path's own units."""

    path: Stream
    letters: tuple[int, int] | None
    """The two channels' letters in the whole path, or None if one of them is its time."""
    units: Floats
    """The search needs channels of like size, so it counts each of them in these."""

    @classmethod
    def of(cls, path: Stream, plane: tuple[int, int]) -> "Plane":
        """The channels at these positions, or time and the channel if they are the same."""
        letters = None if plane[0] == plane[1] else (plane[0] + 1, plane[1] + 1)
        if letters is None:
            path, plane = add_time(path), (1, 0)
        flat = Stream(path.values[:, plane], path.times, [path.channels[n] for n in plane])
        spans = np.ptp(flat.values, axis=0)
        alike = same_scale_suits(flat.values)
        return cls(flat, letters, np.ones(2) if alike else np.where(spans > 0, spans, 1))

    def symbol(self, term: Term) -> str:
        """What a term of the plane is called among the whole path's terms."""
        if self.letters is None:
            return term.name(self.path.channels)
        return Term(tuple(self.letters[letter - 1] for letter in term.word), term.log).symbol

    def recover(self, depth: int, progress: Progress = silent) -> list[Recovered]:
        """For each depth up to this one, a short path with the same terms."""
        found = recover_each_depth(log_signature(self._scaled, depth), progress=progress)
        return [self._in_place(one) for one in found]

    def deform(self, word: Word, amount: float, depth: int) -> tuple[Recovered, float, float]:
        """A path like this one but for one log term, with that term's old and new values.

        An `amount` of 1 or -1 is a plainly visible change, whatever the level and the units.
        """
        path, level = self._scaled, len(word)
        terms = log_signature(path, depth)
        values, position = terms.values.copy(), terms.position(*word)
        reach = (np.ptp(path.values, axis=0).max() or 1.0) ** level
        values[position] += amount * reach / (2 * 3.5 ** (level - 1) * math.factorial(level - 1))
        found = self._in_place(recover_path(replace(terms, values=values), near=path))
        unit = math.prod(self.units[letter - 1] for letter in word)
        return found, float(terms[word] * unit), float(values[position] * unit)

    def distance(self, other: Stream) -> float:
        """The mean gap between two pens that trace the paths together, over this one's size."""
        own, theirs = (_traced(path.values / self.units) for path in (self.path, other))
        size = np.linalg.norm(np.ptp(own, axis=0))
        return float(np.linalg.norm(own - theirs, axis=1).mean() / size) if size else 0.0

    @property
    def _scaled(self) -> Stream:
        return self.path.edited(values=self.path.values / self.units)

    def _in_place(self, found: Recovered) -> Recovered:
        values = found.path.values * self.units + self.path.values[0]
        return replace(found, path=found.path.edited(values=values))


def _traced(values: Floats) -> Floats:
    """Points at equal distances along a path."""
    travelled = np.append(0, np.cumsum(np.linalg.norm(increments(values), axis=1)))
    stops = np.linspace(0, travelled[-1], _POINTS_COMPARED)
    return points_at(values, np.interp(stops, travelled, np.arange(len(values))))
