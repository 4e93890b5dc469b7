"""A cache that is bounded in bytes.

Streamlit's own caches are shared between visitors, and hash only a sample of a large array.
"""

import pickle
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Memory:
    """Keeps the latest result of every stage, and earlier ones while there is room to spare."""

    def __init__(self, spare_bytes: int, spare_results: int) -> None:
        self._spare_bytes, self._spare_results = spare_bytes, spare_results
        self._results: dict[tuple[str, Hashable], tuple[Any, int]] = {}  # oldest first
        self._lock = threading.Lock()

    def recall(self, stage: str, inputs: Hashable, compute: Callable[[], T]) -> T:
        key = (stage, inputs)
        with self._lock:
            if key in self._results:
                self._results[key] = self._results.pop(key)
                return cast(T, self._results[key][0])
        result = compute()
        size = _size(result)
        with self._lock:
            self._results[key] = (result, size)
            self._make_room()
        return result

    def holds(self, stage: str, inputs: Hashable) -> bool:
        return (stage, inputs) in self._results

    def _make_room(self) -> None:
        stages: set[str] = set()
        spare_bytes, spare_results = self._spare_bytes, self._spare_results
        for key, (_, size) in reversed(list(self._results.items())):
            if key[0] not in stages:
                stages.add(key[0])
            elif size <= spare_bytes and spare_results:
                spare_bytes, spare_results = spare_bytes - size, spare_results - 1
            else:
                del self._results[key]


def _size(result: object) -> int:
    # Protocol 5 hands over arrays without copying them.
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(result, protocol=5, buffer_callback=arrays.append)
    return len(rest) + sum(memoryview(array).nbytes for array in arrays)
