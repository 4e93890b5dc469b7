"""A visitor's upload: what they asked to read, the last good result, and any refusal since."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from sigcore import Dataset
from sigcore.base.errors import InputError
from sigcore.reading import Reading, Schema, read_like, read_streams

from .. import launch, state

File = tuple[str, bytes]
MAIN = "upload"


class Pick:
    """Stands for one choice of files, however they are then read."""


@dataclass(frozen=True, eq=False)
class Request:
    """Options belong to the files that they were chosen for, so new files start with none."""

    files: list[File]
    outcomes: File | None = None
    options: dict[str, Any] = field(default_factory=dict)
    pick: Pick = field(default_factory=Pick)

    @property
    def name(self) -> str:
        more = f" and {len(self.files) - 1:,} more" if len(self.files) > 1 else ""
        return self.files[0][0] + more

    def with_options(self, **changes: Any) -> "Request":
        options = self.options | changes
        return replace(self, options={k: v for k, v in options.items() if v is not None})


@dataclass
class Upload:
    slot: str
    """Names this upload among the visitor's others, and begins the keys of its widgets."""
    latest: Request | None = None
    """The request that the controls show. It differs from `loaded` until it has been read."""
    loaded: Request | None = None
    """The request that gave `data`."""
    data: Reading | None = None
    refusal: InputError | None = None
    like: Dataset | Schema | None = None
    pickers: int = 0
    """Counts the files picked. A new widget key is the only way to empty a file picker."""

    @property
    def file(self) -> Pick | None:
        """The same object until the file is replaced."""
        return self.loaded.pick if self.loaded else None

    @property
    def is_waiting(self) -> bool:
        return self.latest is not self.loaded and self.refusal is None

    def key(self, name: str) -> str:
        return f"{self.slot}-{name}"

    def ask(self, request: Request | None) -> None:
        self.latest, self.refusal = request, None

    def change(self, **options: Any) -> None:
        if self.latest:
            self.ask(self.latest.with_options(**options))

    def follow(self, like: Dataset | Schema | None) -> None:
        """Read the file like this from now on."""
        if like != self.like:
            self.like, self.loaded, self.data, self.refusal = like, None, None, None

    def read(self) -> None:
        if (request := self.latest) is None:
            return
        read = read_streams if self.like is None else partial(read_like, model=self.like)
        try:
            data = read(request.files, outcomes=request.outcomes, **request.options)
        except InputError as refusal:
            # Tracebacks would keep every array that the reader had made.
            refusal.__cause__ = refusal.__context__ = None
            self.refusal = refusal.with_traceback(None)
            return
        if self.slot == MAIN and self.loaded and request.pick is not self.file:
            state.forget_results()
        self.data, self.loaded = data, request


def current_upload(slot: str = MAIN, of: Hashable = None) -> Upload:
    """This visitor's upload, shared by every page. It is emptied when `of` changes."""
    return state.kept(slot, partial(_opening, slot), of=of)


def _opening(slot: str) -> Upload:
    file = launch.opening_file if slot == MAIN else None
    return Upload(slot, Request([(file.name, file.read_bytes())]) if file else None)
