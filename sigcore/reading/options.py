"""What a caller can tell the reader, and what the reader may have to ask."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..base.errors import InputError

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
    layout: str | None = None
    window: int | None = None
    step: int = 1
    horizon: int = 1
    header: bool | None = None
    sheet: str | None = None
    dates: str | None = None
    decimal: str | None = None
    time_unit: str = "s"

    def __post_init__(self) -> None:
        for option, allowed in CHOICES.items():
            if (given := getattr(self, option)) is not None and given not in allowed:
                raise InputError(f'{option} must be one of {quoted(allowed)}; got "{given}".')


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


def quoted(names: Sequence[object], most: int = 8) -> str:
    """Names for a message, cut short if there are many or they are long."""
    shown = ", ".join(f'"{str(name)[:60]}"' for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
