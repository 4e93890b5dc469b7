"""The wait from a file to each answer, through the library, the command line and the browser.

    python tests/benchmarks/interfaces.py [WORD]

All three read the file. The command's time includes Python's start, and the browser's the upload.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from browser import SIGCORE, chromium, open_page, running_app
from scipy.signal import lfilter

import sigcore as sc

SEARCHED = "text=Each fold chose afresh"
ANSWERED = "text=Open in Explore"


def ward(stays):
    """Dated stays of 10 to 60 rows, with gaps, two covariates and a rare outcome."""
    random = np.random.default_rng(stays)
    lengths = random.integers(10, 61, stays)
    stay = np.arange(stays).repeat(lengths)
    row = np.arange(len(stay)) - (lengths.cumsum() - lengths)[stay]
    outcome, age = random.random(stays) < 0.15, random.integers(20, 95, stays)
    values = lfilter([1], [1, -0.8], random.normal(size=(3, len(stay)))).T
    values[:, 0] += 0.06 * row * outcome[stay]
    values[random.random(values.shape) < 0.1] = np.nan
    minutes = random.integers(500_000, size=stays)[stay] + 60 * row
    return pd.DataFrame(values.round(2), columns=["hr", "bp", "temp"]).assign(
        patient=stay,
        time=pd.Timestamp("2024-01-01") + pd.to_timedelta(minutes, "min"),
        age=age[stay],
        sex=np.array(["F", "M"])[stay % 2],
        outcome=outcome[stay].astype(int),
    )


def logger(rows):
    """Four channels every ten minutes. The first follows the second, and has a daily round."""
    values = lfilter([1], [1, -0.9], np.random.default_rng(rows).normal(size=(4, rows)))
    values[0] += np.roll(values[1], 3) + 3 * np.sin(np.arange(rows) * np.pi / 72)
    table = pd.DataFrame(values.T.round(3), columns=["load", "heat", "wind", "flow"])
    return table.assign(time=pd.date_range("2015-01-01", periods=rows, freq="10min"))


def rolled(file):
    sc.rolling_signatures(sc.read_streams(file).streams[0], "1d")


def discovered(file):
    data = sc.read_streams(file)
    sc.find_unusual(data), sc.find_leads(data)


def fitted(file, every=None, **reading):
    result = sc.evaluate(sc.read_streams(file, **reading), every=every)
    result.terms()
    return result


def kept(file):
    result = fitted(file)
    result.save(file.with_suffix(".sigcore")), result.report(file.with_suffix(".html"))


def predicted(file):
    sc.load_model(file.with_suffix(".sigcore")).predict(file)


KEEPING = "--save {0}.sigcore --report {0}.html"
FORECAST = {"target": "load", "window": "1d", "channels": ["load", "heat", "wind", "flow"]}
# The data, the call, the command, and the page with what it shows last.
FEATURES = {
    "fit": (ward, fitted, "fit", "/fit?data=upload&auto=yes", SEARCHED),
    "fit, save and report": (
        *(ward, kept, f"fit {KEEPING}"),
        *("/fit?data=upload&auto=yes&tab=export", "text=One page to hand on"),
    ),
    "predict": (ward, predicted, "predict {0}.sigcore", "/fit?data=model", "text=Predictions"),
    "every 6 hours": (
        *(ward, lambda file: fitted(file, "6h"), "fit --every 6h"),
        *("/fit?data=upload&auto=yes&every=6h", SEARCHED),
    ),
    "discover, in streams": (ward, discovered, "discover", "/discover?data=upload", ANSWERED),
    "rolling terms": (
        logger,
        rolled,
        "features --window 1d",
        "/?source=upload",
        ".sc-chart .trace",
    ),
    "forecast": (
        logger,
        lambda file: fitted(file, **FORECAST),
        "fit --target load --window 1d --channels load,heat,wind,flow",
        *("/fit?data=upload&auto=yes&window=1d", SEARCHED),
    ),
    "discover, in a series": (logger, discovered, "discover", "/discover?data=upload", ANSWERED),
}
SIZES = {ward: (200, 20_000), logger: (2_000, 300_000)}


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def in_browser(browser, url, file, last):
    page = open_page(browser, url)
    picker, start = page.locator("input[type=file]"), time.perf_counter()
    if "data=model" in url:
        picker.set_input_files(file.with_suffix(".sigcore"))
        page.get_by_text("It needs the columns").wait_for()
    picker.set_input_files(file)
    page.locator(last).first.wait_for(timeout=150_000)
    taken = time.perf_counter() - start
    page.context.close()
    return taken


def main(word, folder, browser, url):
    sc.evaluate(sc.generators.ward(30))  # for the imports
    print(f"{'':<24}{'size':>8}{'library':>9}{'command':>9}{'browser':>9}")
    for name, (make, call, command, path, last) in FEATURES.items():
        for size in SIZES[make] if word in name else ():
            if not (file := folder / f"{make.__name__}{size}.csv").exists():
                make(size).to_csv(file, index=False)
            words = [SIGCORE, *command.format(file.with_suffix("")).split(), file]
            times = (
                seconds(call, file),
                seconds(subprocess.run, words, check=True, capture_output=True),
                in_browser(browser, url + path, file, last),
            )
            print(f"{name:<24}{size:8,}{''.join(f'{t:9.1f}' for t in times)}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, running_app() as app:
        main("".join(sys.argv[1:]), Path(folder), browser, app.url)
