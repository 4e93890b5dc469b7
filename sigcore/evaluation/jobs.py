"""Steps of an evaluation in the form that another process takes: each reports to `progress`."""

from collections.abc import Callable
from typing import TypeAlias

from ..base.progress import Progress, stretch
from .baselines import baseline_scores
from .fitting import Fit, Parameters, fit_study, rival_models
from .predictor import Predictor
from .result import Evaluation
from .scores import Score
from .study import Study

Scored: TypeAlias = tuple[Fit, dict[str, Score]]

# The shares of the work that come before the search itself.
_FIRST, _BASELINES = 0.04, 0.26


def search_with_interims(study: Study, first: Parameters, progress: Callable[..., None]) -> Scored:
    """The fit and baselines of `evaluate`'s defaults, after those of a quick `first` recipe.

    Each fit on the way goes to `progress`, after the share done and the activity. It is held out
    as honestly as the last, and comes with the baselines that are fair to it.
    """
    latest = (0.0, "")

    def report(share: float, activity: str) -> None:
        nonlocal latest
        progress(*(latest := (share, activity)))

    def show(fit: Fit) -> None:
        if len(fit.model.leaderboard_) > 1:  # the search's own first guess is no improvement
            progress(*latest, (fit, baselines))

    quick = fit_study(study, first, stretch(report, 0, _FIRST / 2))
    rivals = baseline_scores(study, quick.rivals, stretch(report, _FIRST / 2, _FIRST / 2))
    progress(*latest, (quick, rivals))
    baselines = baseline_scores(study, rival_models({}), stretch(report, _FIRST, _BASELINES))
    searching = stretch(report, _FIRST + _BASELINES, 1 - _FIRST - _BASELINES)
    return fit_study(study, {}, searching, show), baselines


def final_model(result: Evaluation, progress: Progress) -> Predictor:
    """`result.predictor`, which on first use learns what is familiar."""
    progress(0, "Learning which streams are familiar")
    return result.predictor
