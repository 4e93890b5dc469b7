"""Which data the page asks its questions of, and the second file that it may be set against."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from streamlit.delta_generator import DeltaGenerator

from sigcore import Dataset, gallery

from ...background import remember_heavy
from ...controls.upload import upload_panel
from ...controls.upload_state import current_upload
from ...settings import tie
from .settings import DATA, EXAMPLES, OF_THE_DATA, TITLES

T = TypeVar("T")


@dataclass(frozen=True)
class Source:
    data: Dataset
    credit: str = ""
    public: bool = False

    def work_out(self, work: Callable[..., T], *inputs: Hashable) -> T:
        """`work(data, *inputs)`, done in a worker process and remembered."""
        public = self.public and not any(isinstance(given, Dataset) for given in inputs)
        job = partial(work, self.data, *inputs)
        return remember_heavy(f"discover {work.__name__}", (self.data, *inputs), job, public=public)


def choose_data(row: DeltaGenerator) -> Source | None:
    row.selectbox("Data", list(TITLES), format_func=TITLES.__getitem__, width=200, **DATA.bind())
    if DATA.value != "upload":
        return Source(gallery.load(DATA.value), EXAMPLES[DATA.value].credit, public=True)
    data, upload = upload_panel(line=row), current_upload()
    if data is None or upload.refusal:
        return None
    tie(data, *OF_THE_DATA)
    return Source(data)


def second_file(source: Source) -> Dataset | None:
    return upload_panel("reference", like=source.data, of=source.data, label="The second file")
