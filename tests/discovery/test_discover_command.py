import json

import numpy as np
import pandas as pd
import pytest
from planted import delayed_copy, walks

from sigcore_app.cli import main


@pytest.fixture
def logger(tmp_path):
    """An hourly series with a lead, a wild day, and a step up at the start of February."""
    table = delayed_copy("slow noise, 0.9", 0)
    table.insert(0, "time", pd.date_range("2024-01-01", periods=len(table), freq="h"))
    table.loc[300:315, "other"] *= 12
    table.loc[744:, "other"] += 4
    table.to_csv(tmp_path / "logger.csv", index=False)
    return str(tmp_path / "logger.csv")


def write_walks(path, values, **columns):
    count, rows, _ = values.shape
    table = pd.DataFrame(values.reshape(count * rows, -1)).add_prefix("c")
    table.insert(0, "id", np.arange(count).repeat(rows))
    known = {name: np.repeat(cells, rows) for name, cells in columns.items()}
    table.assign(time=np.tile(np.arange(rows), count), **known).to_csv(path, index=False)
    return str(path)


def answers(capsys, *arguments):
    assert main(["discover", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_all_three_questions_are_answered_with_no_options(logger, capsys):
    found = answers(capsys, logger)
    event, lead = found["unusual"]["table"][0], found["leads"]["table"][0]
    assert event["start"] < "2024-01-13 18:00" < event["end"]
    assert (lead["leader"], lead["follower"]) == ("call", "echo")
    assert found["groups"]["p_value"] < 0.05
    assert main(["discover", logger, "--window", "12h", "--at", "2024-02-01"]) == 0
    text = capsys.readouterr().out
    for words in ("stretches of 12h", "Leading is not causing", "→ from 1 Feb 2024 on"):
        assert words in text


def test_groups_come_from_a_column_or_a_second_file(tmp_path, capsys):
    sites = np.resize(["a", "b", "c"], 60)
    values = walks(60, 0) + 10 * (sites == "c")[:, None, None]
    path = write_walks(tmp_path / "sites.csv", values, site=sites)
    assert not answers(capsys, path, "--by", "site")["groups"]["found"]
    assert answers(capsys, path, "--by", "site=a,c")["groups"]["found"]
    usual = write_walks(tmp_path / "usual.csv", walks(100, 1))
    table = answers(capsys, path, "--reference", usual, "--most", "20")["unusual"]["table"]
    assert np.mean([sites[int(row["id"])] == "c" for row in table]) > 0.8


def test_a_question_that_the_data_cannot_answer_leaves_the_others(tmp_path, capsys):
    found = answers(capsys, write_walks(tmp_path / "one.csv", walks(30, 0, channels=1)))
    assert [answer["found"] for answer in found.values()] == [False, None, None]
    assert "two channels" in found["leads"]["sentence"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--at", "2030-01-01"], "No stream lies"),
        (["--at", "soon"], "soon"),
        (["--by", "nothing"], "nothing"),
        (["--augment", "nothing"], "no augmentation"),
        (["--most", "0"], "1 or more"),
    ],
)
def test_a_bad_option_gets_one_line(logger, capsys, options, message):
    assert main(["discover", logger, *options]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert message in error
