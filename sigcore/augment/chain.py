"""Chains of augmentations, and how they are written: "time,lead-lag:delays=1+2:pause=no"."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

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

    def __call__(self, stream: Stream) -> Stream:
        return self.augmentation.function(stream, **dict(self.options))

    def __str__(self) -> str:
        return ":".join([self.name, *(f"{name}={_spell(value)}" for name, value in self.options)])


def parse_steps(text: str) -> tuple[Step, ...]:
    """The steps named in a comma-separated chain."""
    return tuple(Step.parse(part) for part in text.split(",") if part.strip())


def as_transforms(chain: Chain) -> tuple[Transform, ...]:
    """A chain as functions. Its items are written steps, or functions from Stream to Stream."""
    transforms: list[Transform] = []
    for item in [chain] if isinstance(chain, str) else chain or ():
        if not (callable(item) or isinstance(item, str)):
            raise InputError(f"An augmentation is a name or a function; got {item!r}.")
        transforms.extend(parse_steps(item) if isinstance(item, str) else [item])
    return tuple(transforms)


def apply_chain(stream: StreamLike, chain: Chain) -> Stream:
    """Apply augmentations in order.

    >>> apply_chain(Stream([70, 90], channels=["hr"]), "lead-lag,time").channels
    ('hr lead', 'hr lag', 'time')
    """
    path = as_stream(stream)
    for transform in as_transforms(chain):
        path = transform(path)
    return path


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
    return "+".join(map(str, value)) if isinstance(value, tuple) else str(value)
