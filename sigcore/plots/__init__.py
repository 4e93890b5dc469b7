"""Figure builders. Each returns a Plotly figure; its `.spec(...)` returns the plain dictionary."""

from importlib import import_module
from typing import Any

from .paths import overlay_figure, path_figure, recovery_figure, stream_figure
from .terms import bars_figure, decay_figure, matrix_figure, term_figure

# These need scikit-learn, which is slow to import, so they load on first use.
_LAZY = {
    "discovery": (
        "differences_figure",
        "lead_example_figure",
        "leads_figure",
        "typical_figure",
        "unusual_example_figure",
        "unusual_figure",
    ),
    "examples": ("examples_figure",),
    "baselines": ("baselines_figure",),
    "fit_scores": (
        "calibration_figure",
        "confusion_figure",
        "precision_recall_figure",
        "predicted_figure",
        "roc_figure",
    ),
    "fit_time": ("forecast_figure", "over_time_figure", "risk_figure"),
}
_MODULE_OF = {name: module for module, names in _LAZY.items() for name in names}

__all__ = [
    "bars_figure",
    "decay_figure",
    "matrix_figure",
    "overlay_figure",
    "path_figure",
    "recovery_figure",
    "stream_figure",
    "term_figure",
]
__all__ += _MODULE_OF


def __dir__() -> list[str]:
    return sorted(__all__)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'sigcore.plots' has no attribute {name!r}")
    return getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)
