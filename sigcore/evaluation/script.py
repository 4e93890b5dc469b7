"""Python that reproduces an evaluation. Names go in through `repr`, so they stay text."""

from collections.abc import Mapping
from typing import Any

from .result import Evaluation


def call(function: str, *arguments: object, **options: object) -> str:
    """A call as source code."""
    written = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in options.items())]
    return f"{function}({', '.join(written)})"


def evaluation_script(result: Evaluation, loading: str) -> str:
    """`loading` is the code that gives the data, such as `call("sc.read_streams", "ward.csv")`."""
    study = result.study
    options: Mapping[str, Any] = {
        **result.fit.parameters,
        "kind": study.kind,
        "cutoff": study.cutoff,
        "seed": study.seed,
    }
    chosen = [
        f"    {name}={value!r}," for name, value in options.items() if value not in (None, "auto")
    ]
    penalty = "" if result.at is None else call(".at_penalty", result.recipe.penalty)
    return "\n".join(
        [
            "import sigcore as sc",
            *(
                f"from sigcore import {name}"
                for name in ("gallery", "generators")
                if loading.startswith(name)
            ),
            "",
            f"data = {loading}",
            "result = sc.evaluate(",
            "    data,",
            *chosen,
            f"){penalty}",
            f"print(result)  # {result.score.metric} {result.score.value:.6g}",
            "print(result.terms(10).to_string())",
            "",
        ]
    )
