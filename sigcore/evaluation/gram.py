"""A look at a kernel's Gram matrix."""

import numpy as np

from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.progress import Progress, silent
from ..models import MODELS, Recipe, kernel_matrix
from .study import Study

KERNELS = [name for name in MODELS if name.endswith("-kernel")]

_MOST_SHOWN = 80


def gram_sample(
    study: Study, recipe: Recipe, progress: Progress = silent
) -> tuple[Indices, Floats]:
    """Some training streams in order of their target, and the kernel between them as cosines."""
    rows = study.split.training
    rows = rows[np.argsort(study.targets[rows], kind="stable")]
    rows = rows[evenly_spaced(len(rows), _MOST_SHOWN)]
    streams = study.streams.take(rows)
    gram = kernel_matrix(streams, recipe, progress)
    sizes = np.sqrt(gram.diagonal())
    return rows, gram / sizes / sizes[:, None]
