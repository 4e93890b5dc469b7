import json
import re
import shlex
from base64 import b64decode
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from plotly.offline import get_plotlyjs
from sklearn.linear_model import Ridge

import sigcore as sc
from sigcore import generators, plots
from sigcore.reading.windows import cut_windows
from sigcore.report import report_html
from sigcore_app import cli

RECIPE = sc.Recipe().parameters
HOSTILE = '</script><img src="http://x.invalid/a" onerror=alert(1)>'
OTHER = '<a href="http://x.invalid">$b$</a> %{y}'


class Report(HTMLParser):
    """What a report holds, apart from its copy of Plotly."""

    def __init__(self, result):
        super().__init__()
        self.source = report_html(result).replace(get_plotlyjs(), "")
        self.tags, self.figures, self.text = set(), {}, ""
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if "data-figure" in (found := dict(attributes)):
            self.figures[found["aria-label"]] = json.loads(found["data-figure"])
        self.text += "\n" * (tag in ("p", "pre", "li", "h1", "h2", "footer"))

    def handle_data(self, text):
        self.text += text

    @property
    def command(self):
        return re.search("^sigcore fit.*", self.text, re.M)[0]


def write_table(path, names=("hr", "bp")):
    """Shuffled rows with telling ids, a wild cell, a gap and a stream that has no target."""
    data, random = generators.signed_area(60, 12), np.random.default_rng(0)
    tables = [
        pd.DataFrame(stream.values + 5, columns=names).assign(
            id=f"secret{n}", time=np.arange(12), target=target if n != 9 else np.nan
        )
        for n, (stream, target) in enumerate(zip(data, data.targets, strict=True))
    ]
    table = pd.concat(tables, ignore_index=True).round(5)
    table.iloc[[30, 50], 0] = 987654.0, np.nan
    table.iloc[random.permutation(len(table))].to_csv(path, index=False)
    return table


def test_it_tells_everything_in_reading_order(tmp_path):
    write_table(tmp_path / "table.csv")
    result = sc.evaluate(sc.read_streams(tmp_path / "table.csv"), **RECIPE)
    parts = [
        result.study.question,
        result.verdict.sentence,
        "5-fold cross-validation",
        "1 wild cell",
        "summary statistics",
        "Predicted against actual",
        result.explanation().sentence,
        f"The recipe is {result.recipe}",
        "Sorted the rows",
        "sigcore fit table.csv",
    ]
    assert re.search(".*".join(map(re.escape, parts)), Report(result).text, re.S)


def test_it_quotes_no_id_folder_or_cell(tmp_path):
    table = write_table(tmp_path / "table.csv")
    result = sc.evaluate(sc.read_streams(tmp_path / "table.csv"), **RECIPE)
    assert "secret2" in result.study.summary
    report = Report(result)
    assert not re.search(f"secret|987,?654|{re.escape(tmp_path.name)}", report.source)

    points = report.figures["Predicted against actual."]["data"][1]
    drawn = np.frombuffer(b64decode(points["x"]["bdata"]), points["x"]["dtype"])
    targets = np.sort(table.drop_duplicates("id")["target"].dropna())
    assert drawn == pytest.approx(targets, abs=np.ptp(targets) / 100)
    assert np.abs(drawn[:, None] - targets).min() > 1e-6
    assert set(points) <= {"x", "y", "hoverinfo", "marker", "mode", "type"}


def test_a_file_named_for_its_stream_is_not_named(tmp_path):
    walk = np.random.default_rng(0).normal(size=200).cumsum()
    pd.DataFrame({"id": "secret", "x": walk}).to_csv(tmp_path / "secret.csv", index=False)
    data = sc.read_streams(tmp_path / "secret.csv", channels="x", target="x", window=5)
    report = Report(sc.evaluate(data, **RECIPE))
    assert "secret" not in report.source
    assert "The forecast for time 200" in report.text


def test_its_figures_are_the_pages():
    result = sc.evaluate(generators.deterioration(60), every="12h", threshold=0.3, **RECIPE)
    report = Report(result)
    drawn = [[trace.get("y") for trace in figure["data"]] for figure in report.figures.values()]
    for name in ("baselines", "over_time", "confusion", "roc", "precision_recall", "calibration"):
        figure = json.loads(getattr(plots, f"{name}_figure")(result).to_json())
        assert [trace.get("y") for trace in figure["data"]] in drawn
    assert "A threshold of 0.3 finds" in report.text


@pytest.mark.parametrize("forecast", [False, True])
def test_its_command_repeats_it(forecast, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_table("it's -here.csv", ["-a b", "$c"])
    data = sc.read_streams("it's -here.csv", split="")
    if forecast:
        result = sc.evaluate(cut_windows(data, 4, horizon=2, target="-a b"), **RECIPE)
    else:
        result = sc.evaluate(data, cutoff=8, seed=3, **RECIPE).at_penalty(10)
    cli.main([*shlex.split(Report(result).command)[1:], "--json"])
    assert json.loads(capsys.readouterr().out)["score"]["value"] == pytest.approx(
        result.score.value
    )


def test_what_no_command_can_say_is_given_in_python():
    result = sc.evaluate(generators.signed_area(40), **RECIPE | {"model": Ridge(alpha=2)})
    assert "model=Ridge(alpha=2)" in Report(result).text


def test_it_opens_offline_prints_and_shows_names_as_text(browser, tmp_path):
    write_table(tmp_path / "table.csv", [HOSTILE, OTHER])
    result = sc.evaluate(sc.read_streams(tmp_path / "table.csv"), **RECIPE)
    assert not Report(result).tags & {"img", "a"}
    result.report(file := tmp_path / "report.html")
    context, events = browser.new_context(offline=True), []
    page = context.new_page()
    page.on("request", lambda request: events.append(request.url))
    for kind in ("pageerror", "console", "dialog"):
        page.on(kind, lambda event: events.append(event))
    page.goto(file.as_uri())
    assert page.locator(".js-plotly-plot").count() == page.locator("figure").count() == 4
    assert HOSTILE in page.get_by_role("heading", level=1).inner_text()
    assert "</script><img" in page.locator("figure svg").filter(has_text="area of").text_content()
    assert page.locator("a, img").count() == 0
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) in (2, 3)
    assert events == [file.as_uri()]
    context.close()
