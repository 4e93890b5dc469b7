"""Small studies whose true answer is known. Each design has nothing to find, unless `planted`.

A design returns its table, the options that read it, and the options that evaluate it.
"""

import numpy as np
import pandas as pd

import sigcore as sc


def table_of(paths, channels=("hr", "bp"), **columns):
    """A long table. Each of `columns` has a value for each stream."""
    columns = columns if "stay" in columns else {"id": np.arange(len(paths))} | columns
    lengths = [len(path) for path in paths]
    table = pd.DataFrame({name: np.repeat(values, lengths) for name, values in columns.items()})
    table["time"] = np.concatenate([np.arange(length) for length in lengths])
    return table.join(pd.DataFrame(np.concatenate(paths), columns=list(channels)))


def walks(random, count, rows=12, channels=2):
    return random.normal(size=(count, rows, channels)).cumsum(axis=1)


def turning(random, labels, rows=12):
    """Noisy loops of any size, place and phase. Only the label decides which way each turns."""
    count = len(labels)
    turns = random.uniform(1, 3, (count, 1)) * np.linspace(0, 2 * np.pi, rows)
    angles = random.uniform(0, 2 * np.pi, (count, 1)) + turns * (2 * labels[:, None] - 1)
    loops = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return loops + random.normal(0, 0.15, loops.shape) + random.normal(size=(count, 1, 2))


def areas(paths):
    x, y = np.moveaxis(paths - paths[:, :1], -1, 0)
    return (x[:, :-1] * y[:, 1:] - x[:, 1:] * y[:, :-1]).sum(axis=1) / 2


def coins(random, count, share=0.5):
    return random.permutation(np.arange(count) < share * count).astype(int)


def plain(random, planted=False, count=100):
    paths = walks(random, count)
    targets = random.normal(size=count) + planted * areas(paths)
    return table_of(paths, target=targets), {}, {}


def rare_class(random, planted=False):
    labels = coins(random, 120, 0.2)
    paths = turning(random, labels if planted else coins(random, 120))
    return table_of(paths, label=labels), {}, {}


def repeat_stays(random, planted=False, patients=30, stays=4):
    patient = np.arange(patients).repeat(stays)
    outcomes = coins(random, len(patient)) if planted else coins(random, patients)[patient]
    paths = walks(random, patients)[patient] + random.normal(0, 0.05, (len(patient), 12, 2))
    paths = paths / 10 + turning(random, outcomes) if planted else paths
    stay = np.tile(np.arange(stays), patients)
    table = table_of(paths, patient=patient, stay=stay, outcome=outcomes)
    return table, {"id": "patient,stay"}, {}


def few_subjects(random, planted=False):
    table = repeat_stays(random, planted, patients=6, stays=20)[0]
    table.insert(0, "id", table["patient"] * 100 + table.pop("stay"))
    return table.rename(columns={"patient": "subject"}), {}, {}


def entered_twice(random, planted=False):
    labels = coins(random, 60)
    paths = turning(random, labels) if planted else walks(random, 60)
    return table_of([*paths, *paths], outcome=[*labels, *labels]), {}, {}


def ended_early(random, planted=False):
    labels = coins(random, 140)
    paths = turning(random, labels, 24) if planted else random.normal(size=(140, 24, 2))
    is_short = random.random(140) < np.where(labels, 0.6, 0.05)
    lengths = np.where(is_short, random.integers(3, 12, 140), 24)
    paths = [path[:length] for path, length in zip(paths, lengths, strict=True)]
    return table_of(paths, outcome=labels), {}, {"cutoff": 16}


def as_time_passes(random, planted=False):
    return ended_early(random, planted)[0], {}, {"every": 5}


def with_covariates(random, planted=False):
    """Age tells something of the outcome whether or not the streams do."""
    labels = coins(random, 120)
    paths = turning(random, labels if planted else coins(random, 120))
    ages, sexes = 60 + 10 * labels + random.normal(0, 8, 120), random.choice(["F", "M"], 120)
    return table_of(paths, outcome=labels, age=ages, sex=sexes), {"covariates": "age,sex"}, {}


def _swept(series, window):
    """The area of each row's last `window` rows, moved on to the next row and standardised."""
    swept = areas(np.lib.stride_tricks.sliding_window_view(series, window, axis=0).swapaxes(1, 2))
    return np.r_[np.zeros(window), swept[:-1] / swept.std()]


def shared_dates(random, planted=False, days=120):
    market, tables = random.normal(size=days), []
    for ticker in "abcdef":
        flows = walks(random, 1, days)[0]
        returns = market + random.normal(0, 0.3, days) + 2 * planted * _swept(flows, 6)
        columns = {"ticker": ticker, "date": pd.bdate_range("2023-01-02", periods=days)}
        extra = {"buys": flows[:, 0], "sells": flows[:, 1]} if planted else {}
        tables.append(pd.DataFrame(columns | {"ret": returns} | extra))
    channels = "ret,buys,sells" if planted else "ret"
    return pd.concat(tables), {"target": "ret", "channels": channels, "window": 6}, {}


def shared_day_numbers(random, planted=False):
    table, reading, _ = shared_dates(random, planted)
    table["date"] = pd.factorize(table["date"])[0]
    return table.rename(columns={"date": "day"}), reading | {"id": "ticker", "time": "day"}, {}


def shared_weeks(random, planted=False):
    """Whole streams, six to a week, that share the week's path and its outcome."""
    week = np.arange(30).repeat(6)
    paths = walks(random, 30, 7)[week] + random.normal(0, 0.6 if planted else 0.1, (180, 7, 2))
    table = table_of(paths, target=random.normal(size=30)[week] + planted * areas(paths))
    days = week.repeat(7) * 7 + table.pop("time")
    return table.assign(date=pd.Timestamp("2023-01-02") + pd.to_timedelta(days, "D")), {}, {}


def random_walk(random, planted=False, rows=400):
    flows = walks(random, 1, rows)[0]
    steps = random.normal(0.05, 1, rows) + 2 * planted * _swept(flows, 6)
    table = pd.DataFrame({"time": range(rows), "price": 100 + steps.cumsum()})
    table[["buys", "sells"]] = flows
    return table, {"target": "price", "channels": "price,buys,sells", "window": 6}, {}


DESIGNS = (
    plain,
    rare_class,
    repeat_stays,
    few_subjects,
    entered_twice,
    ended_early,
    as_time_passes,
    with_covariates,
    shared_dates,
    shared_day_numbers,
    shared_weeks,
    random_walk,
)


def run(design, seed=0, planted=False, **recipe):
    table, reading, options = design(np.random.default_rng(seed), planted)
    return sc.evaluate(sc.read_streams(table, **reading), **options | recipe)
