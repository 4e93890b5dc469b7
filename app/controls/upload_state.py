"""A visitor's upload: what they asked to read, the last good result, and any refusal since."""

from dataclasses import dataclass, field, replace
from typing import Any

from sigcore.base.errors import InputError
from sigcore.reading import Reading, read_streams

from .. import launch, state

File = tuple[str, bytes]


@dataclass(frozen=True, eq=False)
class Request:
    files: list[File]
    outcomes: File | None = None
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        more = f" and {len(self.files) - 1:,} more" if len(self.files) > 1 else ""
        return self.files[0][0] + more

    def with_options(self, **changes: Any) -> "Request":
        options = self.options | changes
        return replace(self, options={k: v for k, v in options.items() if v is not None})


@dataclass
class Upload:
    data: Reading | None = None
    loaded: Request | None = None
    """The request that gave `data`."""
    latest: Request | None = None
    """The request that the controls show. It differs from `loaded` until it has been read."""
    refusal: InputError | None = None
    pickers: int = 0
    """Counts the files picked. A new widget key is the only way to empty a file picker."""

    @property
    def is_waiting(self) -> bool:
        return self.latest is not self.loaded and self.refusal is None

    def ask(self, request: Request | None) -> None:
        self.latest, self.refusal = request, None

    def change(self, **options: Any) -> None:
        if self.latest:
            self.ask(self.latest.with_options(**options))

    def read(self) -> None:
        if request := self.latest:
            try:
                self.data = read_streams(
                    request.files, outcomes=request.outcomes, **request.options
                )
                self.loaded = request
            except InputError as refusal:
                self.refusal = refusal.with_traceback(None)


def current_upload() -> Upload:
    """This visitor's upload, shared by every page."""
    return state.kept("upload", _opening)


def _opening() -> Upload:
    file = launch.opening_file
    return Upload(latest=Request([(file.name, file.read_bytes())]) if file else None)
