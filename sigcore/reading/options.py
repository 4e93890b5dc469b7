"""What a caller can tell the reader, and what the reader may have to ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..base.errors import InputError
from .notes import counted as counted
from .notes import quoted as quoted

CHOICES = {
    "layout": ("long", "wide"),
    "dates": ("day-first", "month-first", "serial", "none"),
    "decimal": (".", ","),
    "time_unit": ("s", "min", "h", "D"),
}


@dataclass(frozen=True)
class Options:
    """The keyword arguments of `read_streams`. None means infer; "" means no such column."""

    id: str | Sequence[str] | None = None
    time: str | Sequence[str] | None = None
    channels: str | Sequence[str] | None = None
    target: str | None = None
    split: str | None = None
    variable: str | None = None
    value: str | None = None
    group: str | None = None
    covariates: str | Sequence[str] | None = None
    join: str | Sequence[str] | None = None
    layout: str | None = None
    window: int | str | None = None
    step: int | str | None = None
    horizon: int | str | None = None
    header: bool | None = None
    sheet: str | None = None
    outcomes_sheet: str | None = None
    dates: str | None = None
    decimal: str | None = None
    time_unit: str | None = None

    def __post_init__(self) -> None:
        for option, allowed in CHOICES.items():
            if (given := getattr(self, option)) is not None and given not in allowed:
                raise InputError(f'{option} must be one of {quoted(allowed)}; got "{given}".')

    @property
    def given(self) -> dict[str, Any]:
        return {option: value for option, value in vars(self).items() if value is not None}


class AmbiguityError(InputError):
    """A file can be read in two ways. `choices` maps each value of `option` to its meaning."""

    def __init__(self, question: str, option: str, choices: dict[str, str]) -> None:
        super().__init__(question, option, choices)
        self.question, self.option, self.choices = question, option, choices

    def spelled(self, setting: str) -> str:
        """The message, with each answer written as `setting` formats an option and a value."""
        answers = (
            f"{setting.format(self.option, value)} ({meaning})"
            for value, meaning in self.choices.items()
        )
        return f"{self.question} Use {' or '.join(answers)}."

    def __str__(self) -> str:
        return self.spelled('{}="{}"')


def rows_or_time(text: str) -> int | str:
    """A typed length: a whole number is rows, and anything else a duration such as "6h"."""
    try:
        return int(text)
    except ValueError:
        return text.strip()
