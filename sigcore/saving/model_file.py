"""Saving a fitted model, opening one, and saying what its file gives away."""

import io
from contextlib import nullcontext
from copy import copy
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from ..augment.chain import Step, as_transforms
from ..base.errors import InputError
from ..evaluation.predictor import Predictor
from ..models import Recipe
from ..models.bases import GaussianKernel, SignatureKernel
from ..output.export import replacing
from ..streams.stream import Stream
from .archive import Arrays, read_archive, refusing_damage, write_archive
from .records import decode, encode

ModelFile = str | PathLike[str] | IO[bytes]


def save_model(model: Predictor, target: ModelFile, *, novelty: bool = True) -> None:
    """Write a model at its chosen penalty, with or without its check for unfamiliar streams."""
    members = model.estimator.members_
    for member in members:
        _refuse_code(member.featuriser.recipe)
    estimator = copy(model.estimator).with_members(
        [member._replace(head=member.head.at(model.at)) for member in members]
    )
    kept = replace(model, estimator=estimator, at=None, novelty=model.novelty if novelty else None)
    arrays: Arrays = {}
    document = encode(kept, arrays)
    with replacing(target) if isinstance(target, str | PathLike) else nullcontext(target) as file:
        write_archive(file, document, arrays)


def load_model(source: ModelFile | tuple[str, bytes]) -> Predictor:
    """Open a model that `result.save` wrote. No code in the file is run.

    Parameters
    ----------
    source : path, open binary file, or (name, bytes)
        The model file.

    Returns
    -------
    Predictor
        Its `predict` takes new streams, or the path of a file like the training file, and gives
        what the original result's would.

    Examples
    --------
    >>> import io
    >>> import sigcore as sc
    >>> result = sc.evaluate(sc.generators.ward(40), depth=2, windows=1, model="ridge")
    >>> result.save(file := io.BytesIO())
    >>> new = sc.generators.ward(5, seed=1)
    >>> sc.load_model(file).predict(new).equals(result.predict(new))
    True
    """
    if isinstance(source, tuple):
        return _read(io.BytesIO(source[1]), source[0])
    if not isinstance(source, str | PathLike):
        return _read(source, Path(str(getattr(source, "name", "model"))).name)
    if not (path := Path(source)).is_file():
        raise InputError(f'There is no file "{path}".')
    with path.open("rb") as file:
        return _read(file, path.name)


def contents(model: Predictor, *, novelty: bool = True) -> str:
    """What the model's file would hold of the training data, to be said wherever one is saved."""
    bases = {type(member.head.basis) for member in model.estimator.members_}
    also = " and covariates" * bool(model.covariates)
    needs = {
        f"its kernel needs the paths{also} of the training streams": SignatureKernel in bases,
        f"its kernel needs terms{also} of training streams": GaussianKernel in bases,
        "its check for unfamiliar streams needs terms of training streams": (
            novelty and model.novelty is not None
        ),
    }
    if not (held := [need for need, applies in needs.items() if applies]):
        return "The file holds names, scales and weights, and no ids, rows or terms of streams."
    return (
        f"The file holds no ids{'' if SignatureKernel in bases else ' or rows'}, but "
        f"{', and '.join(held)}. Share it only as you would share those."
    )


def _refuse_code(recipe: Recipe) -> None:
    for part in (*as_transforms(recipe.augment), recipe.model):
        if not isinstance(part, Step | str):
            name = getattr(part, "__name__", type(part).__name__)
            raise InputError(
                f'A model file holds no code, so it cannot hold your "{name}". Use a built-in '
                "augmentation or model in its place, or keep your script and fit again."
            )


def _read(file: IO[bytes], name: str) -> Predictor:
    document, arrays = read_archive(file, name)
    with refusing_damage(name):
        model = decode(document, arrays)
        if not isinstance(model, Predictor):
            raise TypeError("not a model")
        _try_out(model)
    return model


def _try_out(model: Predictor) -> None:
    """Parts that do not fit together show on any stream, and would otherwise blame the user's."""
    featuriser = model.estimator.featuriser_
    streams = [Stream(np.tile(featuriser.units.centre, (2, 1)), channels=model.channels)]
    names = [covariate.name for covariate in featuriser.coding.covariates]
    model.outputs(streams, pd.DataFrame(np.nan, [0], names) if names else None)
    if model.novelty:
        model.novelty(streams)
