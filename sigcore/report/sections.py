"""What the report says, in reading order. It quotes no id and no cell of the data."""

from collections.abc import Iterator
from datetime import date
from importlib.metadata import version
from xml.etree.ElementTree import Element

from ..evaluation.explaining import TERMS_SHOWN, Explanation
from ..evaluation.result import Evaluation
from ..evaluation.scores import shown
from ..evaluation.script import evaluation_call, fit_command
from ..plots.baselines import baselines_figure
from ..plots.fit_reasons import terms_figure
from ..plots.fit_scores import (
    calibration_figure,
    confusion_figure,
    precision_recall_figure,
    predicted_figure,
    roc_figure,
)
from ..plots.fit_time import over_time_figure
from ..reading import Reading
from .document import bullets, document, element, picture, section, table
from .wording import brier_sentence, next_value_sentence, recipe_sentence


def report_html(result: Evaluation, explanation: Explanation | None = None) -> str:
    """The whole report, as one page that needs no other file and makes no request.

    `explanation` saves working out the result's own, for a caller who has it already.
    """
    study, verdict = result.study, result.verdict
    made = f"Made by sigcore {version('sigcore')} on {date.today():%Y-%m-%d}."
    parts = [
        element("p.aside", "Do path signatures predict the outcome?"),
        element("h1", study.question),
        element(f"p.{verdict.answer}", verdict.sentence),
        section("How the score was held out", *_method(result)),
        section("Against the baselines", *_baselines(result)),
        section("The held-out predictions", *_predictions(result)),
        section("The reasons", *_reasons(result, explanation or result.explanation(TERMS_SHOWN))),
        section("The recipe", *_recipe(result)),
        *_reading(result),
        section("To repeat it", *_repetition(result)),
        element("footer.aside", f"{made} It quotes no id and no row of the data."),
    ]
    return document(f"sigcore report: {study.target_name}", parts)


def _method(result: Evaluation) -> Iterator[Element]:
    yield element("p", result.study.discreet_summary)
    yield from (element("p.caution", warning) for warning in result.warnings)


def _baselines(result: Evaluation) -> Iterator[Element]:
    scores = {"signatures": result.score} | result.baselines
    yield element("p", f"Signatures score {result.score}, and {result.other_score}.")
    caption = "Each line is a 95% interval. Every baseline is held out in the same way."
    yield picture(baselines_figure.spec(result), caption, 30 * len(scores) + 24)
    rows = [(name, shown(score.value), score.interval) for name, score in scores.items()]
    yield element("noscript", [table(["", result.score.direction, "95% interval"], rows)])


def _predictions(result: Evaluation) -> Iterator[Element]:
    study = result.study
    if study.design == "moments":
        caption = "The score at each moment, among the streams still running, with its interval."
        yield picture(over_time_figure.spec(result), caption)
    if study.classes:
        yield element("p", f"{result.detection} {brier_sentence(result)}")
        figures = {
            "Counts by actual and predicted class.": confusion_figure.spec(result),
            "ROC. The dashed line is chance.": roc_figure.spec(result),
            "Every threshold. The ring is the one in use.": precision_recall_figure.spec(result),
            "Calibration. True risks lie on the dashed line.": calibration_figure.spec(result),
        }
    else:
        if study.design == "forecast":
            yield element("p", _forecast(result))
        figures = {
            "Predicted against actual.": predicted_figure.spec(result),
            "The errors against the predictions.": predicted_figure.spec(result, True),
        }
    yield element("div.gallery", (picture(figure, words, 290) for words, figure in figures.items()))


def _forecast(result: Evaluation) -> str:
    name, *others = set(result.study.ids)
    sentences = [
        "" if others else next_value_sentence(result, name),
        str(result.coverage or ""),
        "The series itself is not drawn, since that would quote its rows.",
    ]
    return " ".join(filter(None, sentences))


def _reasons(result: Evaluation, explanation: Explanation) -> Iterator[Element]:
    yield element("p", explanation.sentence)
    if len(explanation.table):
        figure = terms_figure.spec(result.study, explanation.table)
        caption = (
            "Lines are 95% intervals, and a direction is given only where held-out cases bear it "
            "out. Terms overlap, and none shows a cause."
        )
        yield picture(figure, caption, figure["layout"]["height"])


def _recipe(result: Evaluation) -> Iterator[Element]:
    given = [name for name in ("augment", "depth", "windows", "model") if name in result.options]
    chosen = "" if len(given) == 4 else " Each fold chose its own, from its training streams alone."
    yield element("p", recipe_sentence(result) + chosen)
    if len(result.fit.model.members_) > 1:
        used = result.fit.model.leaderboard_.query("used")
        cells = used[["weight", "model", "augment", "depth", "windows"]].astype(str)
        cells["weight"] = used["weight"].map("{:.0%}".format)
        yield table(list(cells.columns), cells.replace("", "none").to_numpy().tolist())


def _reading(result: Evaluation) -> Iterator[Element]:
    if isinstance(data := result.study.data, Reading):
        yield section("What the reader did", bullets([data.summary, *data.discreet_notes]))


def _repetition(result: Evaluation) -> Iterator[Element]:
    if command := fit_command(result):
        # A line must not break at the hyphens of a flag.
        block = element("pre", (element("span", word) for word in command[3:]))
        block.text = " ".join([*command[:3], ""])
        for word in block[:-1]:
            word.tail = " "
        yield block
    else:
        yield element("p", "In Python, with sigcore imported as sc and the same data:")
        yield element("pre", evaluation_call(result))
