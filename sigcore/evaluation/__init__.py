"""Do signatures predict the target, and why? The Fit page and `sigcore fit` both ask here."""

from .evaluating import evaluate
from .predictor import Predictor
from .result import Evaluation

__all__ = ["Evaluation", "Predictor", "evaluate"]
