"""A prediction at every moment, and forecasts."""

import numpy as np
import pandas as pd
import pytest
import studies
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcore as sc
from sigcore import generators
from sigcore.evaluation.coverage import error_bounds
from sigcore.evaluation.suggestions import Typical
from sigcore.reading.windows import cut_windows
from sigcore.report.wording import next_value_sentence, spelled_time

RIDGE = {"augment": "time", "depth": 2, "windows": 1, "model": "ridge"}
START = pd.Timestamp("2024-03-01 08:00")


@pytest.fixture(scope="module")
def moments():
    recipe = RIDGE | {"augment": "interpolate-gaps,time,basepoint", "windows": 2}
    return sc.evaluate(generators.ward(100), every=6, **recipe)


@settings(max_examples=15)
@given(st.integers(0, 999), st.floats(6, 40))
def test_later_rows_never_change_an_earlier_prediction(moments, seed, until):
    random, new = np.random.default_rng(seed), generators.ward(3, seed=seed)

    def changed(stream):
        later = (stream.times > stream.times[0] + until)[:, None]
        others = random.choice([np.nan, 0, 90, 1e4], stream.values.shape)
        return sc.Stream(np.where(later, others, stream.readings), stream.times, stream.channels)

    before, after = moments.predict(new.streams), moments.predict(list(map(changed, new)))
    starts = np.array([stream.times[0] for stream in new])[before["id"] - 1]
    early = before["time"] - starts <= until
    pd.testing.assert_frame_equal(before[early], after[early], rtol=1e-9)


def test_streams_are_held_out_whole_and_take_no_part_once_ended(moments):
    study, table = moments.study, moments.held_out()
    for train, test in study.split.folds:
        assert not {study.ids[n] for n in train} & {study.ids[n] for n in test}
    lasting = {id: np.ptp(s.times) for id, s in zip(study.data.ids, study.data, strict=True)}
    assert table.groupby("id").size().to_dict() == {id: t // 6 for id, t in lasting.items()}


def test_the_score_over_time_shows_when_the_outcome_is_known(moments):
    table = moments.over_time().set_index(["model", "time"])
    ours = table.loc["signatures", "value"]
    assert ours[6] < 0.7 < 0.8 < ours[36]
    at_six = moments.held_out().groupby("id").head(1)
    assert ours[6] == (at_six["actual"] == at_six["predicted"]).mean()
    assert set(table.index.levels[0]) == {"signatures", *moments.baselines}


def dated_ward(count=40, seed=0):
    data = generators.ward(count, seed=seed)
    tables = [
        pd.DataFrame(stream.readings, columns=stream.channels).assign(
            id=name,
            label=label,
            date=START + pd.to_timedelta((stream.times - stream.times[0]).round(2), "h"),
        )
        for name, stream, label in zip(data.ids, data, data.targets, strict=True)
    ]
    return pd.concat(tables, ignore_index=True)


def test_dated_moments_are_given_and_answered_in_real_time():
    result = sc.evaluate(sc.read_streams(dated_ward()), every="12h", cutoff="1d", **RIDGE)
    assert result.study.question.startswith('Predict "label" every 12 hours up to 24 hours,')
    new = dated_ward(2, seed=1)
    answers = result.predict(sc.read_streams(new))
    assert list(answers)[:2] == ["id", "time"]
    assert answers["time"].tolist() == [START + pd.Timedelta(hours=n) for n in (12, 24)] * 2
    pd.testing.assert_frame_equal(answers, result.predict(sc.read_streams(new, time_unit="h")))
    pd.testing.assert_frame_equal(answers, result.predict(new.drop(columns="label")))


def test_a_cut_off_is_the_same_as_a_duration_and_as_a_number():
    data = sc.read_streams(dated_ward())
    by_text, by_number = (sc.evaluate(data, cutoff=c, **RIDGE) for c in ("24h", 86_400))
    assert (by_text.outputs == by_number.outputs).all()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"every": 0}, "above 0"),
        ({"every": np.nan}, "above 0"),
        ({"every": 12, "cutoff": 6}, "within any cut-off"),
        ({"every": 100}, "ended before the first prediction"),
        ({"every": 1e-6}, "moments, and the limit.* Predict less often"),
        ({"every": "6h"}, "time_unit"),
        ({"every": "soon"}, "such as"),
        ({"cutoff": 100}, "ended before the cut-off"),
    ],
)
def test_bad_moments_are_refused(options, advice):
    with pytest.raises(sc.InputError, match=advice):
        sc.evaluate(generators.ward(20), **RIDGE | options)


def load(rows=900, freq="h", seed=0):
    """A daily cycle on a rising trend, which leaves the range that any training rows had."""
    hours, random = np.arange(rows), np.random.default_rng(seed)
    values = hours / 5 + 10 * np.sin(hours * np.pi / 12) + random.normal(0, 0.5, rows)
    return pd.DataFrame({"date": pd.date_range(START, periods=rows, freq=freq), "load": values})


@pytest.fixture(scope="module")
def forecast():
    return sc.evaluate(sc.read_streams(load(), target="load", window="12h", horizon=3), **RIDGE)


def test_a_forecast_follows_a_trend_and_stands_beside_the_naive_ones(forecast):
    values, held = load().set_index("date")["load"], forecast.held_out()
    assert held["actual"].tolist() == values[held["time"]].tolist()
    for name, back in (("the last value", 3), ("the same time a day ago", 24)):
        errors = values.diff(back)[held["time"]]
        assert forecast.baselines[name].value == pytest.approx(np.sqrt(np.mean(errors**2)))
        assert forecast.score.value < forecast.baselines[name].value / 2


def test_forecasts_run_past_the_last_row_from_one_window_of_rows(forecast):
    table, coming = load(), load(903).tail(3)
    ahead = forecast.forecast()
    assert forecast.forecast(novelty=False).equals(ahead.drop(columns=["novelty", "unfamiliar"]))
    assert ahead["time"].tolist() == coming["date"].tolist()
    assert np.abs(ahead["predicted"] - coming["load"].to_numpy()).max() < 4
    assert ((ahead["low"] < ahead["predicted"]) & (ahead["predicted"] < ahead["high"])).all()
    for new in (table, table.tail(13)):
        for data in (new, sc.read_streams(new, target="load", window="12h", horizon=3)):
            last = forecast.predict(data).iloc[-1]
            assert last["time"] == ahead["time"].iloc[-1]
            assert last["predicted"] == pytest.approx(ahead["predicted"].iloc[-1])
    with pytest.raises(sc.InputError, match=r"A window is 12 hours long.* lasts 11 hours"):
        forecast.predict(table.tail(12))


def test_the_interval_is_checked_on_outcomes_that_it_has_not_seen(forecast):
    held = forecast.held_out().dropna()
    inside = held["actual"].between(held["low"], held["high"])
    assert (forecast.coverage.share, forecast.coverage.checked) == (inside.mean(), len(held))
    assert 0.84 < inside.mean() < 0.96
    table = load()
    table.loc[800:, "load"] += np.random.default_rng(1).normal(0, 9, 100)
    worse = sc.evaluate(sc.read_streams(table, target="load", window="12h", horizon=3), **RIDGE)
    assert worse.coverage.share < 0.82


@pytest.mark.parametrize("freq", ["B", "MS", "W", "15min"])
def test_the_next_time_keeps_to_the_calendar(freq):
    table = load(83, freq)
    data = sc.read_streams(table[:-2], target="load", window=4, horizon=2, step=2)
    assert sc.evaluate(data, **RIDGE).forecast()["time"].tolist() == table["date"][-2:].tolist()


@pytest.mark.parametrize("zone", [None, "Europe/London"])
def test_the_next_time_keeps_to_trading_hours_through_a_holiday_and_a_change_of_clocks(zone):
    days = pd.bdate_range("2024-03-04", "2024-04-15").drop("2024-04-01")
    dates = pd.DatetimeIndex([f"{day:%F} {hour}:30" for day in days for hour in (9, 10, 11)])
    table = load(len(dates)).assign(date=dates.tz_localize(zone))
    to_friday = sc.read_streams(table[:-3], target="load", window=4, horizon=3)
    coming = sc.evaluate(to_friday, **RIDGE).forecast()
    assert coming["time"].tolist() == table["date"][-3:].tolist()


def test_small_counts_are_forecast_as_a_quantity():
    counts = load(200).assign(load=np.random.default_rng(0).poisson(4, 200))
    assert opening_forecast(counts).score.metric == "RMSE"
    assert opening_forecast(counts.assign(load=counts["load"] % 2)).study.classes == ("0", "1")


def test_a_series_too_short_to_learn_from_is_named():
    table = pd.concat([load(120).assign(id="long"), load(4).assign(id="short")])
    study = sc.evaluate(sc.read_streams(table, target="load", window=6), **RIDGE).study
    assert 'left out 1 stream with no window to learn from ("short")' in study.summary


@pytest.mark.parametrize(("row", "is_doubted"), [(199, True), (100, False)])
def test_a_forecast_is_doubted_if_its_series_ends_on_a_wild_value(row, is_doubted):
    table = load(200)
    table.loc[row, "load"] = 1_000
    result = opening_forecast(table)
    assert ("Do not rely" in next_value_sentence(result, result.study.ids[0])) == is_doubted


def test_a_time_in_utc_says_so():
    times = pd.date_range("2024-04-05 22:00", periods=2, freq="h", tz="UTC")
    assert spelled_time(times[1], times) == "2024-04-05 23:00 UTC"


def opening_forecast(table):
    series = sc.read_streams(table)
    typical = Typical(series)
    data = cut_windows(series, typical.window, horizon=typical.horizon, target="load")
    return sc.evaluate(data, **RIDGE)


def test_the_suggested_forecast_of_working_days_includes_mondays():
    table = load(250, "B")
    friday = table.index[table["date"].dt.day_name() == "Friday"][-1]
    result = opening_forecast(table[: friday + 1])
    assert result.forecast()["time"].dt.day_name().tolist() == ["Monday"]
    assert set(result.held_out()["time"].dt.day_of_week) == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("freq", ["MS", "D", "B"])
@pytest.mark.parametrize("rows", [20, 30, 48, 60, 100])
def test_the_suggested_window_leaves_a_short_series_enough_to_hold_out(rows, freq):
    assert len(opening_forecast(load(rows, freq)).held_out()) >= rows / 8


def test_a_forecast_lies_in_its_interval_though_every_error_falls_one_way():
    assert error_bounds(np.arange(1.0, 40)) == (0, 38)
    assert error_bounds(-np.arange(1.0, 40)) == (-38, 0)


def test_a_horizon_in_hours_skips_windows_whose_target_is_missing():
    table = load(120).drop(index=range(50, 60))
    data = sc.read_streams(table, target="load", window=3, horizon="2h")
    study, values = sc.evaluate(data, **RIDGE).study, table.set_index("date")["load"]
    assert (study.times - data.streams.index[~np.isnan(data.targets)] == pd.Timedelta("2h")).all()
    assert 'left out 2 windows with no "load"' in study.summary
    assert study.targets.tolist() == values[study.times].tolist()


def test_classes_are_forecast_against_the_last_one():
    table = load(300).assign(state=np.where(np.arange(300) % 24 < 12, "day", "night"))
    result = sc.evaluate(sc.read_streams(table, target="state", window=6), **RIDGE)
    assert result.baselines["the last value"].value == pytest.approx(11 / 12, abs=0.01)
    assert result.baselines["the same time a day ago"].value == 1
    assert result.verdict.answer != "yes"


def test_long_windows_copy_no_rows():
    data = sc.read_streams(load(200_000, "min"), target="load", window=100_000)
    assert (len(data), len(data[-1])) == (100_000, 100_000)


def test_the_mean_risk_is_right_early_as_well_as_late():
    result = sc.evaluate(generators.deterioration(400), every="8h", **sc.Recipe().parameters)
    new = generators.deterioration(1_000, seed=1)
    for table in (result.held_out(), result.predict(new)):
        risks = table.groupby(table.groupby("id").cumcount())["P(yes)"].mean()
        assert np.abs(risks - np.mean(result.study.data.targets == "yes")).max() < 0.025


def test_a_guess_from_the_time_alone_ranks_no_stream_at_any_one_moment():
    table = studies.ended_early(np.random.default_rng(0))[0]
    table = table[(table["outcome"] == 0) | (table["id"] < 70)]
    scores = sc.evaluate(sc.read_streams(table), every=5, **RIDGE).over_time()
    assert scores.query("model == 'the time so far'")["value"].tolist() == [0.5] * 4


def test_a_selection_of_windows_gets_just_their_forecasts(forecast):
    data = forecast.study.data
    some, every = forecast.predict(data[100:105]), forecast.predict(data)
    assert len(every) == len(data) + 3
    pd.testing.assert_frame_equal(some, every[100:105].reset_index(drop=True))


def test_a_short_series_is_walked_from_where_there_is_enough_to_learn():
    result = sc.evaluate(sc.read_streams(load(60), target="load", window=10), **RIDGE)
    assert 10 <= len(result.outputs) < 25


def test_new_rows_may_have_their_channels_in_another_order():
    table, reading, _ = studies.random_walk(np.random.default_rng(0))
    result = sc.evaluate(sc.read_streams(table, **reading), **RIDGE)
    turned = sc.read_streams(table, channels="sells,buys,price", target="")
    pd.testing.assert_frame_equal(result.predict(turned), result.predict(table))
