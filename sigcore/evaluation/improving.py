"""The automatic search, for someone who is watching: a verdict at once, and better ones after."""

from collections.abc import Callable
from typing import TypeAlias

from ..base.progress import stretch
from ..models import Recipe
from .baselines import baseline_scores
from .fitting import Fit, fit_study, rival_models
from .scores import Score
from .study import Study

Scored: TypeAlias = tuple[Fit, dict[str, Score]]

_FIRST, _BASELINES = 0.05, 0.15


def search_with_interims(study: Study, progress: Callable[..., None]) -> Scored:
    """The fit and baselines of `evaluate`'s defaults.

    Each better fit on the way goes to `progress`, after the share done and the activity. It is
    held out as honestly as the last, and comes with the baselines that are fair to it.
    """
    latest = (_FIRST, "")

    def report(share: float, activity: str) -> None:
        nonlocal latest
        progress(*(latest := (share, activity)))

    plain = fit_study(study, Recipe().parameters, stretch(report, 0, _FIRST / 2))
    baselines = baseline_scores(study, plain.rivals, stretch(report, _FIRST / 2, _FIRST / 2))
    progress(*latest, (plain, baselines))
    baselines = baseline_scores(study, rival_models({}), stretch(report, _FIRST, _BASELINES))
    searching = stretch(report, _FIRST + _BASELINES, 1 - _FIRST - _BASELINES)
    best = fit_study(study, {}, searching, lambda fit: progress(*latest, (fit, baselines)))
    return best, baselines
