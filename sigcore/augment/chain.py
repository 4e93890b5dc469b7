"""Chains of augmentations, and how they are written: "time,lead-lag:delays=1+2:pause=no"."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np

from ..base.errors import InputError
from ..streams.stream import Stream, StreamLike, as_stream
from .table import AUGMENTATIONS, Augmentation, Value

Transform: TypeAlias = Callable[[Stream], Stream]
Chain: TypeAlias = str | Iterable[str | Transform] | None

_SWITCH = {"yes": True, "true": True, "no": False, "false": False}


@dataclass(frozen=True)
class Step:
    """An augmentation from the table, with the options that differ from its defaults."""

    name: str
    options: tuple[tuple[str, Value], ...] = ()

    @classmethod
    def configured(cls, name: str, options: Mapping[str, Value]) -> "Step":
        defaults = AUGMENTATIONS[name].defaults
        return cls(name, tuple(item for item in options.items() if item[1] != defaults[item[0]]))

    @classmethod
    def parse(cls, text: str) -> "Step":
        name, *settings = (part.strip().lower() for part in text.split(":"))
        name = name.replace("_", "-")
        if name not in AUGMENTATIONS:
            raise InputError(
                f'There is no augmentation "{name}". Choose from {", ".join(AUGMENTATIONS)}.'
            )
        return cls.configured(name, dict(_parse_option(name, text) for text in settings))

    @property
    def augmentation(self) -> Augmentation:
        return AUGMENTATIONS[self.name]

    @property
    def reach(self) -> int | None:
        """The table's `reach`, with these options."""
        reach = self.augmentation.reach
        if not isinstance(reach, str):
            return reach
        return int(np.max({**self.augmentation.defaults, **dict(self.options)}[reach]))

    def __call__(self, stream: Stream) -> Stream:
        return self.augmentation.function(stream, **dict(self.options))

    def __str__(self) -> str:
        return ":".join([self.name, *(f"{name}={_spell(value)}" for name, value in self.options)])


def parse_steps(text: str) -> tuple[Step, ...]:
    """The steps named in a comma-separated chain."""
    return tuple(Step.parse(part) for part in text.split(",") if part.strip())


def as_transforms(chain: Chain) -> tuple[Transform, ...]:
    """A chain as functions. The table's own become Steps, whether named or passed as functions."""
    transforms: list[Transform] = []
    for item in [chain] if isinstance(chain, str) else chain or ():
        if not (callable(item) or isinstance(item, str)):
            raise InputError(f"An augmentation is a name or a function; got {item!r}.")
        transforms.extend(parse_steps(item) if isinstance(item, str) else [_recognised(item)])
    return tuple(transforms)


def properties(chain: Chain) -> list[Augmentation]:
    """The table's row for each step. Nothing is assumed of a user's own function."""
    return [
        step.augmentation if isinstance(step, Step) else Augmentation("", step, "", own_units=True)
        for step in as_transforms(chain)
    ]


def apply_chain(stream: StreamLike, chain: Chain) -> Stream:
    """Apply augmentations in order.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    chain : str, or list of str or callable, or None
        Names from `AUGMENTATIONS` between commas, with options after colons, as in
        "time,lead-lag:delays=1+2". A list may also hold functions from Stream to Stream.

    Returns
    -------
    Stream
        The augmented path. Its shape depends on the chain.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.apply_chain(sc.Stream([70, 90], channels=["hr"]), "lead-lag,time").channels
    ('hr lead', 'hr lag', 'time')
    """
    path = as_stream(stream)
    for transform in as_transforms(chain):
        path = transform(path)
    return path


def _recognised(transform: Transform) -> Transform:
    """The Step that a function of the table stands for, with any options bound by `partial`."""
    bound = transform if isinstance(transform, partial) else partial(transform)
    for name, entry in AUGMENTATIONS.items():
        if bound.func is entry.function and not bound.args:
            settings = (f"{option}={_spell(value)}" for option, value in bound.keywords.items())
            with suppress(InputError):  # An option that cannot be written, such as a function.
                return Step.parse(":".join([name, *settings]))
    return transform


def _parse_option(augmentation: str, setting: str) -> tuple[str, Value]:
    name, _, text = setting.partition("=")
    entry = AUGMENTATIONS[augmentation]
    option = next((option for option in entry.options if option.name == name), None)
    if option is None:
        known = ", ".join(entry.defaults) or "none"
        raise InputError(f'{augmentation} has no option "{name}". Its options are: {known}.')
    default = entry.defaults[name]
    if isinstance(default, bool):
        if text in _SWITCH:
            return name, _SWITCH[text]
    elif text in option.choices:
        return name, text
    elif not option.choices and all(n.isdecimal() and len(n) < 10 for n in text.split("+")):
        numbers = tuple(map(int, text.split("+")))
        if isinstance(default, tuple) or len(numbers) == 1:
            return name, numbers if isinstance(default, tuple) else numbers[0]
    example = " or ".join(option.choices) or f"something like {_spell(default)}"
    raise InputError(f'{augmentation} cannot use {name}="{text}". Write {example}.')


def _spell(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "+".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
