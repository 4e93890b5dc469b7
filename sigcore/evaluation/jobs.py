"""Steps of an evaluation in the form that another process takes: each reports to `progress`."""

from collections.abc import Callable
from typing import TypeAlias

from ..base.progress import Progress, stretch
from .baselines import baseline_scores
from .fitting import Fit, fit_study, rival_models
from .predictor import Predictor
from .result import Evaluation
from .scores import Score
from .study import Study

Scored: TypeAlias = tuple[Fit, dict[str, Score]]

_BASELINES_SHARE = 0.3


def search_with_interims(study: Study, progress: Callable[..., None]) -> Scored:
    """The fit and baselines of `evaluate`'s defaults.

    Each fit on the way goes to `progress`, after the share done and the activity. It is held out
    as honestly as the last, and comes with the baselines.
    """
    latest = (0.0, "")

    def report(share: float, activity: str) -> None:
        nonlocal latest
        progress(*(latest := (share, activity)))

    def show(fit: Fit) -> None:
        if len(fit.model.leaderboard_) > 1:  # the search's own first guess is no improvement
            progress(*latest, (fit, baselines))

    baselines = baseline_scores(study, rival_models({}), stretch(report, 0, _BASELINES_SHARE))
    searching = stretch(report, _BASELINES_SHARE, 1 - _BASELINES_SHARE)
    return fit_study(study, {}, searching, show), baselines


def final_model(result: Evaluation, progress: Progress) -> Predictor:
    """`result.predictor`, which on first use learns what is familiar."""
    progress(0, "Learning which streams are familiar")
    return result.predictor
