"""What a caller can tell the reader, and what the reader may have to ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..base.errors import InputError
from ..base.wording import quoted
from ..streams.clock import TIME_UNITS

CHOICES = {
    "layout": ("long", "wide"),
    "dates": ("day-first", "month-first", "year-first", "serial", "none"),
    "decimal": (".", ","),
    "time_unit": TIME_UNITS,
    "id_spelling": ("exact", "loose"),
}
_NAMES = ("target", "split", "variable", "value", "group", "sheet", "outcomes_sheet")
_LISTS = ("id", "time", "channels", "covariates", "join")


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
    id_spelling: str | None = None

    def __post_init__(self) -> None:
        for option, value in self.given.items():
            if option in CHOICES and value not in CHOICES[option]:
                allowed = quoted(CHOICES[option])
                raise InputError(f'{option} must be one of {allowed}; got "{value}".')
            # A DataFrame's columns may be numbers.
            if option in _LISTS and not isinstance(value, str):
                object.__setattr__(self, option, [str(name) for name in value])
            elif option in _NAMES:
                object.__setattr__(self, option, str(value))

    @property
    def given(self) -> dict[str, Any]:
        """The options that are not left to be inferred."""
        return {option: value for option, value in vars(self).items() if value is not None}


class AmbiguityError(InputError):
    """A file can be read in several ways. `choices` maps each value of `option` to its meaning."""

    def __init__(self, question: str, option: str, choices: dict[str, str]) -> None:
        super().__init__(question, option, choices)
        self.option, self.choices = option, choices

    @property
    def question(self) -> str:
        return str(self.args[0])

    def spelled(self, setting: Callable[[str, str], str]) -> str:
        """The message, with each answer as `setting` writes an option and a value."""
        answers = (
            f"{setting(self.option, value)} ({meaning})" for value, meaning in self.choices.items()
        )
        return f"{self.question} Use {' or '.join(answers)}."

    def __str__(self) -> str:
        return self.spelled('{}="{}"'.format)


class ChangingTargetError(InputError):
    """The target has a value for each row, so only sliding windows can predict it."""


def rows_or_time(text: str) -> int | str:
    """A typed length: a whole number is rows, and anything else a duration such as "6h"."""
    try:
        return int(text)
    except ValueError:
        return text.strip()
