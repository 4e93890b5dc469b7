"""Do two groups differ? A permutation test on their expected signatures."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..augment.chain import Chain
from ..base.arrays import Flags, Floats
from ..base.progress import Progress, silent, stretch
from ..evaluation.facts import Facts, centred_ranks, sample_for_facts
from ..features import as_batches
from ..limits import whole_number
from ..streams.stream import Stream
from ..streams.windows import Extent
from .inputs import AUGMENT, Data, as_dataset
from .members import WANDERING, Members, members_of
from .permutations import Test, permutation_test
from .sides import Sides
from .wording import LEVEL, member_text, p_value_text

_MOST_TERMS = 20
_MOST_MEASURED = 600


@dataclass(frozen=True, eq=False, repr=False)
class GroupComparison:
    """Whether two groups of streams differ, and how.

    Attributes
    ----------
    p_value : float
        How often groups that are alike would differ this much. It is never under 0.001.
    names : (str, str)
        What the groups are called.
    typical : two (label, Stream)
        The member of each group that is nearest to its expected signature.
    channels : list of str
        The channels in which the groups differ most, or all of them if no term is sure.
    notes : list of str
        How the streams were permuted, where that was not one by one.
    table : DataFrame
        All that `terms` can give.

    Examples
    --------
    >>> import numpy as np
    >>> import sigcore as sc
    >>> noise = np.random.default_rng(0).normal(size=(2, 30, 20, 1))
    >>> sc.compare_groups(noise[0], noise[1] + 1).differ
    True
    """

    p_value: float
    names: tuple[str, str]
    typical: list[tuple[str, Stream]]
    channels: list[str]
    notes: list[str]
    table: pd.DataFrame

    @property
    def differ(self) -> bool:
        """Whether `p_value` is under 0.05."""
        return self.p_value < LEVEL

    def terms(self, most: int = _MOST_TERMS) -> pd.DataFrame:
        """The terms in which the groups differ most.

        Parameters
        ----------
        most : int
            The most rows to give, up to 20.

        Returns
        -------
        DataFrame (terms, 5)
            The surest first: `term`; its `meaning`; the group that has `more` of that; the
            `difference` between the means, in standard deviations; and a `p_value` that allows
            for all the terms. Where that is 0.05 or more, `more` is empty.

        Examples
        --------
        >>> import numpy as np
        >>> import sigcore as sc
        >>> noise = np.random.default_rng(0).normal(size=(2, 30, 20, 1))
        >>> terms = sc.compare_groups(noise[0], noise[1] + 1).terms(1)
        >>> terms[["meaning", "more"]].values.tolist()
        [['x is high on average', 'the second group']]
        """
        return self.table.head(whole_number("most", most, _MOST_TERMS)).copy()

    @property
    def sentence(self) -> str:
        """The answer in words."""
        p_value = p_value_text(self.p_value)
        if not self.differ:
            what = "the channels' moves" if WANDERING in self.notes else "the groups"
            return f"Nothing found: {what} differ no more than by chance ({p_value})."
        top = self.table.iloc[0]
        where = f'The surest sign is the term "{top["term"]}": {top["meaning"]} → {top["more"]}.'
        spread = "No single term shows it: the difference is spread over many."
        return f"The groups differ ({p_value}). {where if top['more'] else spread}"

    def __repr__(self) -> str:
        return " ".join([self.sentence, *self.notes])


def compare_groups(
    data_a: Data,
    data_b: Data,
    *,
    window: int | str | None = None,
    augment: Chain = AUGMENT,
    seed: int = 0,
    progress: Progress = silent,
) -> GroupComparison:
    """Test whether two groups of streams differ, in their values or only in their order.

    The groups' mean signatures are compared with those of 999 random regroupings. Streams that
    share an entry in `Dataset.groups` move together, and so do neighbouring stretches of a series.

    Parameters
    ----------
    data_a, data_b : Dataset, streams, array (streams, length, channels), Stream or DataFrame
        The two groups, with the same channels. A Stream or a DataFrame is one long series.
    window : int or str, optional
        Compare stretches of so many rows, or of a duration such as "6h". With fewer than 4 streams
        in a group, a window is chosen for you.
    augment : str or list
        The augmentations to apply.
    seed : int
        Seeds the regroupings.
    progress : callable, optional
        Called with the share done and what is happening.

    Returns
    -------
    GroupComparison
        With `.p_value`, `.terms()`, `.typical` and `.sentence`.

    Examples
    --------
    >>> import numpy as np
    >>> import sigcore as sc
    >>> values = np.random.default_rng(0).normal(size=(40, 12, 1))
    >>> sc.compare_groups(values[:20], np.sort(values[20:], axis=1)).p_value
    0.001
    """
    first, second = (as_dataset(d, tables_are_series=window is not None) for d in (data_a, data_b))
    sides = Sides(first, second, ("the first group", "the second group"))
    return compare_sides(sides, window, augment, seed, progress)


def compare_sides(
    sides: Sides,
    window: Extent | None = None,
    augment: Chain = AUGMENT,
    seed: int = 0,
    progress: Progress = silent,
) -> GroupComparison:
    seed = whole_number("seed", seed, 2**64, 0)
    members = members_of(sides, window, augment, stretch(progress, 0, 0.7))
    progress(0.7, "Regrouping at random")
    test = permutation_test(members.points, members.in_first, members.units, seed)
    progress(0.9, "Describing the terms")
    table, channels = _terms(members, test, sides.names)
    both = (members.in_first, ~members.in_first)
    typical = [_typical(members, side, np.abs(test.scores)) for side in both]
    return GroupComparison(test.p_value, sides.names, typical, channels, list(members.notes), table)


def _terms(members: Members, test: Test, names: tuple[str, str]) -> tuple[pd.DataFrame, list[str]]:
    """The terms with the largest scores, and the channels that the first of them is made from."""
    traits, points, in_first = members.traits, members.points, members.in_first
    sample = sample_for_facts(as_batches(members.streams).lengths, _MOST_MEASURED)
    facts = Facts([members.streams[int(place)] for place in sample])
    labels, letters, columns = traits.names, traits.channels, traits.featuriser.layout.columns
    top, rows = np.argsort(-np.abs(test.scores).round(6), kind="stable")[:_MOST_TERMS], []
    for trait in top:
        values, lean = points[:, trait], np.sign(test.scores[trait])
        meaning, path_channels = traits.literal_meaning(trait), traits.featuriser.layout.channels
        is_term = trait < len(columns)
        found = facts.meanings(values[sample], columns[trait], path_channels) if is_term else []
        # The plain fact is what a reader would check, so it must lean the way that the term does.
        for fact, sign in found:
            if _lean(fact.values, in_first[sample]) == lean * sign:
                meaning, lean = fact.high, lean * sign
                break
        more = names[int(lean < 0)] if test.p_values[trait] < LEVEL else ""
        gap = abs(values[in_first].mean() - values[~in_first].mean()) / (values.std() or 1)
        rows.append((labels[trait], meaning, more, gap, test.p_values[trait]))
    table = pd.DataFrame(rows, columns=["term", "meaning", "more", "difference", "p_value"])
    is_sure = test.p_values[top[0]] < LEVEL
    return table, facts.sources(letters[top[0]] if is_sure else ()) or list(facts.channels)


def _lean(values: Floats, in_first: Flags) -> int:
    return int(np.sign(centred_ranks(values[:, None])[in_first].sum()))


def _typical(members: Members, side: Flags, weights: Floats) -> tuple[str, Stream]:
    """The member nearest to its group's mean, above all in the traits that tell them apart."""
    points = members.points[side]
    place = int(np.flatnonzero(side)[((points - points.mean(axis=0)) ** 2 @ weights**2).argmin()])
    return member_text(members.streams, members.ids, place), members.streams[place]
