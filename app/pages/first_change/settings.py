"""First change's settings, as they appear in its links."""

from sigcore.first_change.race import SIZES
from sigcore.first_change.stress import NOISES, STRIDES

from ...settings import Setting, Settings

_LENGTHS = (4, 6, 12, 30, 100, 360, 1_000, 3_600, 10_000, 36_000, 100_000)
_FEWEST, _MOST = _LENGTHS[0], _LENGTHS[-1]

MOST_FITTED = 60

SETTINGS = Settings("first-change")
PART = SETTINGS.choice("part", "play", ["play", "fit", "race", "break"])
ROWS = SETTINGS.number("rows", 3_600, _FEWEST, _MOST)
HR = SETTINGS.number("hr", 1_200, 0, _MOST)
TEMP = SETTINGS.number("temp", 2_400, 0, _MOST)
BASEPOINT = SETTINGS.switch("basepoint", True)
FITTED = SETTINGS.number("streams", 36, 2, MOST_FITTED)
SEED = SETTINGS.number("seed", 0, 0, 10**9)
SIZE = SETTINGS.choice("size", 20, SIZES)
NOISE = SETTINGS.choice("noise", 0.0, NOISES)
EVERY = SETTINGS.choice("every", 1, STRIDES)
IRREGULAR = SETTINGS.switch("irregular", False)
CHANNELS = SETTINGS.number("channels", 2, 2, 4)
DEPTH = SETTINGS.number("depth", 2, 1, 4)
# None tests on streams as long as the training streams.
TEST_ROWS: Setting[int | None] = SETTINGS.choice("test", None, _LENGTHS)


def lengths(*also: int) -> list[int]:
    """The lengths on offer. A link may bring any other between them."""
    return sorted({*_LENGTHS, *also})


def changes() -> list[int]:
    """The two changes. One past the end never happens."""
    return [min(setting.value, ROWS.value) for setting in (HR, TEMP)]


def move(moved: list[int]) -> None:
    for setting, change in zip((HR, TEMP), moved, strict=True):
        setting.set(change)
