"""One evaluation: the score, the baselines, the verdict, and what can be asked next."""

from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from os import PathLike
from typing import IO, Any

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Floats
from ..base.caching import Caching
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..base.wording import quoted
from ..features import Streams, feature_matrix
from ..models import Recipe
from ..output.export import replacing
from ..output.tables import feature_table
from .baselines import length_warning
from .coverage import Coverage, checked_bounds, error_bounds
from .curves import shuffled_score
from .decisions import Detection, calibration_table, decide, precision_recall_table
from .explaining import NOTHING_PREDICTED, Explanation, explain
from .fitting import Fit
from .forecasts import LAST_VALUE
from .novelty import Novelty
from .predictor import Predictor, answer_table, as_written
from .printing import as_html, as_text
from .scores import BRIER, LEAST_UNITS, Score, score, scores_over_time
from .space import Space, signature_space
from .study import Study
from .verdict import Verdict, judge


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Caching):
    """What `evaluate` returns. Print it for the verdict, the score and the baselines.

    Attributes
    ----------
    study : Study
        The cases and their split. Its `question` and `summary` are sentences.
    fit : Fit
        Its `model` is the final estimator.
    baselines : dict of Score
        By name, starting with the blind guess.
    at : int, optional
        A place on the path of penalties, in place of the one that each fold chose.
    threshold, positive : optional
        As `at_threshold` set them.

    Examples
    --------
    >>> import sigcore as sc
    >>> result = sc.evaluate(sc.generators.ward(60), depth=2, windows=1, model="ridge")
    >>> result.score.metric, len(result.held_out())
    ('accuracy', 60)
    """

    study: Study
    fit: Fit
    baselines: dict[str, Score]
    at: int | None = None
    threshold: float | None = None
    positive: str | None = None

    @property
    def outputs(self) -> Floats:
        """For each held-out case, the quantity or the probability of each class."""
        if self.at is None or self.fit.path is None:
            return self.fit.outputs
        return np.asarray(self.fit.path[self.at])

    @cached_property
    def score(self) -> Score:
        """The held-out score, with its 95% interval."""
        return score(self.study, self.outputs)

    @cached_property
    def other_score(self) -> Score:
        """R² beside RMSE, or whichever of accuracy and AUC does not lead."""
        return score(self.study, self.outputs, self.study.metrics[1])

    @cached_property
    def verdict(self) -> Verdict:
        """Its `answer` is "yes", "unclear" or "no", and its `sentence` says why."""
        return judge(self.score, self.baselines, self.study.target_name)

    @cached_property
    def warnings(self) -> list[str]:
        """Reasons to read the verdict with care. They quote no id or cell."""
        study, found = self.study, list(self.fit.model.notes_)
        is_unseen = study.naive and study.target_name not in study.streams.channels
        if is_unseen and self.baselines[LAST_VALUE].beats(self.score):
            found.append(
                f'The model cannot see the last value of "{study.target_name}". '
                "To let it, name that among the channels."
            )
        if (units := study.split.held_out_units.max() + 1) < LEAST_UNITS:
            found.append(
                f"It takes {LEAST_UNITS} independent streams or groups to tell any score from "
                f"chance, and the test has {units}."
            )
        return [*filter(None, [length_warning(study)]), *found]

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments of `evaluate` that repeat this, with any defaults left out."""
        given = {**self.fit.parameters, **self.study.options, "threshold": self.threshold}
        return {name: value for name, value in given.items() if value not in (None, "auto")}

    @property
    def place(self) -> int:
        """Where the final model's penalty stands on its path."""
        return self.fit.model.head_.best if self.at is None else self.at

    @property
    def recipe(self) -> Recipe:
        """The final model's recipe, or the best of those that it averages."""
        recipe, penalties = self.fit.model.recipe_, self.fit.model.head_.penalties
        return recipe if self.at is None else replace(recipe, penalty=float(penalties[self.at]))

    def at_penalty(self, penalty: float) -> "Evaluation":
        """The same fit at the nearest penalty on its path. Nothing is fitted again."""
        if self.fit.path is None or not penalty > 0:
            raise InputError("Give a penalty above 0, and fix augment, depth, windows and model.")
        ratios = self.fit.model.head_.penalties / penalty
        return replace(self, at=int(np.argmin(np.abs(ratios - 1) / (ratios + 1))))

    def at_threshold(self, threshold: float | None, positive: str | None = None) -> "Evaluation":
        """The same fit, predicting the `positive` class from this probability on.

        That class is the rarest unless it is named. The score and the verdict do not change.
        """
        check_threshold(self.study, threshold)
        if positive not in (None, *self.study.classes):
            classes = quoted(self.study.classes)
            raise InputError(f"There is no class {positive!r}. Choose from {classes}.")
        return replace(self, threshold=threshold, positive=positive or self.positive)

    def held_out(self) -> pd.DataFrame:
        """Each held-out case, with its `actual` target and the answers that `predict` gives."""
        study, rows = self.study, self.study.split.held_out
        ids, times = [study.ids[row] for row in rows], study.times
        times = None if times is None else times[rows]
        table = answer_table(
            ids, times, self.outputs, study.classes, self._positive, self.threshold
        )
        table.insert(1 if times is None else 2, "actual", study.named(study.targets[rows]))
        if self._bounds is not None:
            table[["low", "high"]] = self.outputs[:, None] + self._bounds
        return table.iloc[rows.argsort()].reset_index(drop=True)

    def over_time(self) -> pd.DataFrame:
        """With `every`: the score of each `model` at each `time` since the streams began."""
        return scores_over_time(self.study, {"signatures": self.score} | self.baselines)

    def forecast(self, *, novelty: bool = True) -> pd.DataFrame:
        """For a forecast: the predictions for the times past the last row of each series.

        `novelty=False` leaves out the check for unfamiliar streams, which is most of the work.
        """
        data, model = self.study.data, self.predictor if novelty else self._unchecked_predictor
        return model.forecast(data.windowing.series if data.windowing else data)

    @cached_property
    def coverage(self) -> Coverage | None:
        """For a forecast of a quantity: how often its interval held the held-out outcomes."""
        return None if self._bounds is None else Coverage.of(self._errors, self._bounds)

    @cached_property
    def brier(self) -> Score:
        """For classes: the mean squared error of the held-out probabilities."""
        _check_classes(self.study, "The Brier score")
        return score(self.study, self.outputs, BRIER)

    @cached_property
    def detection(self) -> Detection:
        """For classes: how much of the positive class is found, and how many alarms are right."""
        study, (actual, _), positive = self.study, self._risks("Detection"), self._positive
        alarms = decide(self.outputs, positive, self.threshold) == positive
        counts = (int(np.sum(n)) for n in (actual & alarms, actual & ~alarms, ~actual & alarms))
        found, missed, false = counts
        name = study.classes[positive]
        return Detection(name, self.threshold, found, missed, false, study.noun, study.target_name)

    def calibration(self) -> pd.DataFrame:
        """For classes: the `predicted` risk against the share `observed`, from `low` to `high`."""
        return calibration_table(*self._risks("Calibration"))

    def precision_recall(self) -> pd.DataFrame:
        """For classes: the `precision` and `recall` of the positive class at each `threshold`."""
        return precision_recall_table(*self._risks("Precision"))

    def features(self) -> pd.DataFrame:
        """The recipe's terms for every case, in the data's own units."""
        study, recipe = self.study, self.recipe
        terms, layout = feature_matrix(study.streams, recipe.augment, recipe.depth, recipe.windows)
        table = feature_table(study.ids, terms, layout.names)
        if study.times is not None:
            table.insert(1, "predicted for", as_written(study.times), allow_duplicates=True)
        return table

    @cached_property
    def predictor(self) -> Predictor:
        """The final model, with all that it needs to predict and none of the data."""
        study, training = self.study, self.study.split.training
        streams, cases = study.streams.take(training), study.cases.take(training)
        novelty = Novelty.learn(streams, self.recipe.augment, cases)
        return replace(self._unchecked_predictor, novelty=novelty)

    @property
    def _unchecked_predictor(self) -> Predictor:
        study, shifts = self.study, self.fit.shifts
        return Predictor(
            question=study.question,
            score=str(self.score),
            target_name=study.target_name,
            classes=study.classes,
            channels=study.streams.channels,
            covariates=study.covariate_names,
            timing=study.timing,
            estimator=self.fit.model,
            at=self.at,
            positive=self._positive,
            threshold=self.threshold,
            shifts=shifts
            and (shifts[0], shifts[1][self.place if self.fit.path is not None else 0]),
            gives_change=study.offsets is not None,
            error_bounds=error_bounds(self._errors) if self.coverage else None,
            schema=getattr(study.data, "schema", None),
        )

    def predict(
        self, streams: Streams | str | PathLike[str], progress: Progress = silent
    ) -> pd.DataFrame:
        """The final model's answers for new streams or a file: see `Predictor.predict`."""
        return self.predictor.predict(streams, progress)

    @cached_property
    def space(self) -> Space:
        return signature_space(self.study, self.recipe.augment)

    def explanation(self, most: int = 20, progress: Progress = silent) -> Explanation:
        """The table of `terms`, with a `sentence` that names the recipe or says why it is empty."""
        if not self.verdict.predicts:
            return NOTHING_PREDICTED
        # Explaining may take a fit of its own, so the longest table serves every shorter one.
        known = self._explanations
        if not known or most > max(known):
            known[most] = explain(self.study, self.fit, self.baselines, most, progress).at(self.at)
        return known[max(known)].first(most)

    def terms(self, most: int = 20) -> pd.DataFrame:
        """The terms that the model leans on, or that a linear stand-in for it does.

        Parameters
        ----------
        most : int
            The most rows to give.

        Returns
        -------
        DataFrame (terms, 7)
            The surest first, and none if nothing is predicted: `term`; its `meaning`; what that
            `points to`, which is empty unless held-out cases bear it out; its `effect`, from `low`
            to `high`; and `stability`, the share of folds that push the same way.

        Examples
        --------
        >>> from sigcore import evaluate, generators
        >>> result = evaluate(generators.ward(80), augment="", depth=2, windows=1, model="ridge")
        >>> result.terms(1)[["meaning", "points to"]].values.tolist()
        [['hr moves before temp', 'order = hr first']]
        """
        return self.explanation(most).table.copy()

    def shuffled(self, progress: Progress = silent) -> Score:
        """The score of the same procedure on shuffled targets, which should be no good."""
        return shuffled_score(self.study, self.fit.parameters, progress)

    def save(self, path: str | PathLike[str] | IO[bytes], *, novelty: bool = True) -> None:
        """Write the final model to a file that `load_model` opens.

        `novelty=False` leaves out the check for unfamiliar streams, which holds terms of training
        streams. A Gaussian kernel holds such terms too, and the untruncated kernel their paths.
        """
        from ..saving import save_model  # which knows every part of a Predictor

        save_model(self.predictor, path, novelty=novelty)

    def report(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that opens offline and prints well. It quotes no id or row."""
        from ..report import report_html  # which draws figures of an Evaluation

        page = report_html(self).encode()
        with replacing(path) as file:
            file.write(page)

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)

    @property
    def _positive(self) -> int:
        classes = self.study.classes
        if self.positive is not None or not classes:
            return classes.index(self.positive) if self.positive else 0
        # Of two classes of a size the later wins, as 1 does over 0 and "yes" over "no".
        return len(classes) - 1 - int(np.bincount(self.study.targets)[::-1].argmin())

    def _risks(self, what: str) -> tuple[Flags, Floats]:
        _check_classes(self.study, what)
        actual = self.study.targets[self.study.split.held_out]
        return actual == self._positive, self.outputs[:, self._positive]

    @property
    def _errors(self) -> Floats:
        return np.asarray(self.study.targets[self.study.split.held_out] - self.outputs)

    @cached_property
    def _explanations(self) -> dict[int, Explanation]:
        return {}

    @cached_property
    def _bounds(self) -> Floats | None:
        study = self.study
        if study.design != "forecast" or study.classes:
            return None
        cases = study.cases.take(study.split.held_out)
        return checked_bounds(
            self._errors, cases if cases.spans is None else replace(cases, groups=None)
        )


def check_threshold(study: Study, threshold: float | None) -> None:
    if threshold is not None:
        _check_classes(study, "A threshold")
        if not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise InputError(f"A threshold is a probability, from 0 to 1; got {threshold!r}.")


def _check_classes(study: Study, what: str) -> None:
    if not study.classes:
        raise InputError(f'{what} is for classes, and "{study.target_name}" is a quantity.')
