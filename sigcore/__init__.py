"""Path signatures, from a file or a drawing to an explained fit."""

from importlib import import_module
from typing import TYPE_CHECKING

from .augment.chain import apply_chain
from .augment.channels import (
    add_counts,
    add_time,
    add_time_difference,
    cumulative_sum,
    map_rows,
    rescale,
    time_by_length,
)
from .augment.interpolation import cubic_spline, interpolate_gaps, rectilinear
from .augment.lead_lag import lead_lag
from .augment.resets import (
    add_basepoint,
    invisibility_reset,
    measurement_loop,
    undo_measurement_loop,
)
from .augment.table import AUGMENTATIONS
from .base.counting import term_count
from .base.errors import InputError, LimitError
from .exploring.inversion import recover_path
from .features.rolling import rolling_signatures
from .signatures.kernels import gram_matrix, signature_kernel
from .signatures.signature import (
    LogSignature,
    Signature,
    log_signature,
    prefix_signatures,
    signature,
)
from .signatures.words import shuffle_product
from .streams.dataset import Dataset
from .streams.intervals import between
from .streams.stream import Stream, from_increments, increments, stream_norm

# These are slow to import, mostly for scikit-learn and SciPy, so they load on first use.
_LAZY = {
    "GroupComparison": ".discovery",
    "Recipe": ".models",
    "SignatureClassifier": ".models",
    "SignatureRegressor": ".models",
    "SignatureFeatures": ".features.transformer",
    "compare_groups": ".discovery",
    "evaluate": ".evaluation",
    "find_leads": ".discovery",
    "find_unusual": ".discovery",
    "load_model": ".saving",
    "read_streams": ".reading",
}
_MODULES = ("gallery", "generators", "limits", "plots")

if TYPE_CHECKING:
    from .discovery import GroupComparison, compare_groups, find_leads, find_unusual
    from .evaluation import evaluate
    from .features.transformer import SignatureFeatures
    from .models import Recipe, SignatureClassifier, SignatureRegressor
    from .reading import read_streams
    from .saving import load_model

__all__ = [
    "AUGMENTATIONS",
    "Dataset",
    "GroupComparison",
    "InputError",
    "LimitError",
    "LogSignature",
    "Recipe",
    "Signature",
    "SignatureClassifier",
    "SignatureFeatures",
    "SignatureRegressor",
    "Stream",
    "add_basepoint",
    "add_counts",
    "add_time",
    "add_time_difference",
    "apply_chain",
    "between",
    "compare_groups",
    "cubic_spline",
    "cumulative_sum",
    "evaluate",
    "find_leads",
    "find_unusual",
    "from_increments",
    "gram_matrix",
    "increments",
    "interpolate_gaps",
    "invisibility_reset",
    "lead_lag",
    "load_model",
    "log_signature",
    "map_rows",
    "measurement_loop",
    "prefix_signatures",
    "read_streams",
    "recover_path",
    "rectilinear",
    "rescale",
    "rolling_signatures",
    "shuffle_product",
    "signature",
    "signature_kernel",
    "stream_norm",
    "term_count",
    "time_by_length",
    "undo_measurement_loop",
]


def __dir__() -> list[str]:
    return sorted([*__all__, *_MODULES])


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return import_module(f".{name}", __name__)
    if name not in _LAZY:
        raise AttributeError(f"module 'sigcore' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)
