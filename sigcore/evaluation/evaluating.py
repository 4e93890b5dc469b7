"""`evaluate`: a study, its baselines and its fit, in one call."""

from collections.abc import Callable
from typing import Any

from ..augment.chain import Chain
from ..base.progress import Progress, silent, stretch
from ..streams.clock import Duration
from ..streams.dataset import Dataset
from .baselines import baseline_scores
from .fitting import Fit, fit_study, rival_models
from .result import Evaluation, check_threshold
from .study import TargetKind, prepare

_BASELINES_SHARE = 0.15


def evaluate(
    data: Dataset,
    *,
    depth: int | str = "auto",
    augment: Chain = "auto",
    windows: int | str = "auto",
    model: Any = "auto",
    penalty: float | str = "auto",
    kind: TargetKind | None = None,
    cutoff: float | Duration | None = None,
    every: float | Duration | None = None,
    threshold: float | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
    progress: Progress = silent,
    preview: Callable[[Evaluation], None] | None = None,
) -> Evaluation:
    """Say whether signatures predict the data's target, by held-out scores against baselines.

    No held-out case shares a group, a row or, in a forecast, a future with a training case.

    Parameters
    ----------
    data : Dataset
        Streams with targets. Sliding windows from `read_streams(window=...)` make a forecast.
    depth, augment, windows, penalty : optional
        As for `SignatureClassifier`. Each "auto" is chosen from each fold's training cases.
    model : str or scikit-learn estimator, optional
        One of `sigcore.models.MODELS`, or an estimator, which the baselines then get too.
    kind : {"classes", "quantity"}, optional
        What the target is. It is inferred by default.
    cutoff : number or duration, optional
        Use this much of each stream, such as "24h". A number is in the units of the times.
        Streams that had ended by then are left out.
    every : number or duration, optional
        Predict at each such moment, such as "6h", from the stream as it then stood.
    threshold : float, optional
        Predict the rarest class from this probability on, in place of the likeliest class.
    seed : int
        Deals the folds.
    n_jobs : int, optional
        Processes for computing signatures, as in scikit-learn.
    progress : callable, optional
        Called with the share done and what is happening.
    preview : callable, optional
        Called with the best `Evaluation` so far while a search goes on.

    Returns
    -------
    Evaluation
        Print it for the verdict, the score and the baselines.

    Examples
    --------
    >>> import sigcore as sc
    >>> data = sc.generators.signed_area()
    >>> sc.evaluate(data, augment="", depth=2, windows=1, model="ridge").verdict.answer
    'yes'
    """
    progress(0, "Setting up the study")
    study = prepare(data, kind=kind, cutoff=cutoff, every=every, seed=seed)
    check_threshold(study, threshold)
    parameters = {"augment": augment, "depth": depth, "windows": windows, "model": model}
    parameters |= {"penalty": penalty, "n_jobs": n_jobs}
    baselines: dict[str, Any] = {}

    # The fit starts first, so that what cannot be fitted is refused before any work is done.
    def result(fit: Fit, report: Progress = silent) -> Evaluation:
        if not baselines:
            baselines.update(baseline_scores(study, rival_models(parameters), report))
        return Evaluation(study, fit, baselines, threshold=threshold)

    show = None if preview is None else lambda fit: preview(result(fit))
    fit = fit_study(study, parameters, stretch(progress, 0, 1 - _BASELINES_SHARE), show)
    return result(fit, stretch(progress, 1 - _BASELINES_SHARE, _BASELINES_SHARE))
