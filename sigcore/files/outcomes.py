"""Targets from a separate file, joined to the streams by id."""

from dataclasses import replace

import numpy as np

from ..dataset import Dataset
from ..errors import InputError
from .grouping import Groups, as_targets, held_out_rows, holds_split, outcome_values
from .table import Options, Table, counted, listed
from .vocabulary import names_a_target, names_an_id, phrase


def with_outcomes(data: Dataset, table: Table, id_name: str | None, options: Options) -> Dataset:
    names = list(table.columns)
    alike = [name for name in names if id_name and phrase(name) == phrase(id_name)]
    key = (alike or list(filter(names_an_id, names)) or names)[0]
    splits = [name for name in names if holds_split(table.columns[name])]
    others = [name for name in names if name != key and name not in splits]
    targets = (
        [table.find(options.target)] if options.target else list(filter(names_a_target, others))
    )
    if len(targets or others) != 1:
        raise InputError(f"Name the target among the outcomes' columns: {listed(others or names)}.")
    (target,) = targets or others

    groups = Groups.by(table, [key], options)
    values, labels = outcome_values(table, target, options)
    outcomes, differing = groups.single_values(values)
    if differing is not None:
        id_ = groups.ids[groups.owner[differing]]
        raise InputError(f'{table.place(differing, target)}: "{id_}" already has another outcome.')
    place = {id_: n for n, id_ in enumerate(groups.ids)}
    ids = data.sources or data.ids
    matches = np.array([place.get(id_, -1) for id_ in ids])
    if (matches < 0).all():
        raise InputError(
            f"No id matches. The streams have {listed(ids, 3)}; the outcomes, {listed(groups.ids, 3)}."
        )
    known = set(ids)
    for unmatched, lack in (
        (list(dict.fromkeys(id_ for id_ in ids if id_ not in place)), "outcome"),
        ([id_ for id_ in groups.ids if id_ not in known], "stream"),
    ):
        if unmatched:
            options.note(
                f"Found no {lack} for {counted(len(unmatched), 'id')}: {listed(unmatched)}."
            )
    is_test = data.is_test
    if splits and is_test is None:
        sides = groups.single_values(held_out_rows(table, splits[0], options).astype(np.float64))[0]
        is_test = np.append(sides, 0)[matches] == 1
    joined = as_targets(np.append(outcomes, np.nan)[matches], labels)
    return replace(data, targets=joined, target_name=target, is_test=is_test)
