"""Do signatures predict the target, and why? The Fit page and `sigcore fit` both ask here."""

from .result import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
