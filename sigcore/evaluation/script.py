"""Python, or a command, that repeats an evaluation. Names are always quoted, so they stay text."""

import shlex
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from ..reading import Reading
from .result import Evaluation

_IMPORTS = (
    ("sigcore", "gallery"),
    ("sigcore", "generators"),
    ("sigcore.reading.windows", "cut_windows"),
    ("sigcore.reading", "read_typed"),
)
_LINE = 80


def call(function: str, *arguments: object, **options: object) -> str:
    """A call as source code."""
    return _call(function, [*map(repr, arguments)], options)


def reading_call(data: Reading) -> str:
    """The call that reads this data again. Pasted cells have no file, so it holds them."""
    outcomes = {"outcomes": data.outcomes_file} if data.outcomes_file else {}
    if data.typed is not None:
        return call("read_typed", data.typed, **outcomes, **data.options)
    files = list(data.files) if len(data.files) > 1 else data.files[0]
    return call("sc.read_streams", files, **outcomes, **data.options)


def evaluation_script(result: Evaluation, loading: str, windows: Mapping[str, Any]) -> str:
    """A script that prints the result.

    `loading` is the code that gives the data, such as `call("sc.read_streams", "ward.csv")`.
    `windows` are the arguments of `cut_windows`, if the data was cut after it was read.
    """
    steps = [loading, *[_call("cut_windows", ["data"], windows)] * bool(windows)]
    imports = [
        f"from {module} import {name}"
        for module, name in _IMPORTS
        if any(step.startswith(name) for step in steps)
    ]
    shown = {"moments": ["over_time()"], "forecast": ["forecast()"]}.get(result.study.design, [])
    lines = [
        "import sigcore as sc",
        *imports,
        "",
        *(f"data = {step}" for step in steps),
        evaluation_call(result),
        f"print(result)  # {result.score.metric} {result.score.value:.6g}",
        *(f"print(result.{table}.to_string())" for table in [*shown, "terms(10)"]),
    ]
    return "\n".join([*lines, ""])


def evaluation_call(result: Evaluation) -> str:
    """The statement that gives `result` from `data`."""
    options = {name: value for name, value in _options(result).items() if name != "threshold"}
    written = _call("result = sc.evaluate", ["data"], options)
    if result.at is not None:
        written += call(".at_penalty", result.recipe.penalty)
    if result.threshold is not None or result.positive is not None:
        written += call(".at_threshold", result.threshold, result.detection.positive)
    return written


def fit_command(result: Evaluation) -> list[str] | None:
    """The words of the `sigcore fit` that gives this result, if a command can say it.

    It is for handing on, so it names no folder, and a file that is named for an id is just FILE.
    """
    data, options = result.study.data, _options(result)
    is_plain = all(isinstance(value, str | int | float) for value in options.values())
    if not (isinstance(data, Reading) and data.files and is_plain) or result.positive:
        return None
    reading = dict(data.options)
    if (cut := data.windowing) and "window" not in reading:
        reading |= {"window": cut.window, "step": cut.step, "horizon": cut.horizon}
        reading |= {"target": data.target_name, "channels": data.channels}
    if result.at is not None:
        options["penalty"] = result.recipe.penalty
    if data.outcomes_file:
        reading["outcomes"] = PurePath(data.outcomes_file).name
    file, ids = PurePath(data.files[0]), (cut.series if cut else data).ids
    name = "FILE" if len(data.files) > 1 or file.stem in ids else file.name
    flags = (word for option in (reading | options).items() for word in _flag(*option))
    return ["sigcore", "fit", *map(shlex.quote, ["./" * name.startswith("-") + name, *flags])]


def _flag(name: str, value: object) -> list[str]:
    flag = name.replace("_", "-")
    if isinstance(value, bool):
        return [f"--{flag}" if value else f"--no-{flag}"]
    text = ",".join(value) if isinstance(value, list | tuple) else str(value)
    return [f"--{flag}={text}"] if text.startswith("-") else [f"--{flag}", text]


def _options(result: Evaluation) -> dict[str, Any]:
    return {name: value for name, value in result.options.items() if (name, value) != ("seed", 0)}


def _call(function: str, arguments: list[str], options: Mapping[str, object]) -> str:
    """On one line if that is short, and otherwise with a line for each argument."""
    written = [*arguments, *(f"{name}={value!r}" for name, value in options.items())]
    if len(line := f"{function}({', '.join(written)})") <= _LINE or len(written) < 2:
        return line
    return "\n".join([f"{function}(", *(f"    {argument}," for argument in written), ")"])
