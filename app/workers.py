"""Heavy work, each piece in a process of its own.

iisignature holds the GIL, so in the server's process it would stall every visitor. A process can
also be stopped in the middle of a call, and takes its memory and its visitor's data with it.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from threadpoolctl import threadpool_limits

from sigcore.base.errors import OUT_OF_MEMORY, InputError
from sigcore.base.progress import Progress

if sys.platform == "win32":
    _PROCESSES = multiprocessing.get_context("spawn")
else:
    # Forking from a process that has made the slow imports takes milliseconds.
    _PROCESSES = multiprocessing.get_context("forkserver")
    _PROCESSES.set_forkserver_preload([__name__, "sigcore.models", "sigcore.evaluation"])

_PLACES = threading.Semaphore(max(4, os.cpu_count() or 1))
_PATIENCE = 3.0  # seconds that a job runs on with nobody watching it
_TICK = 0.05


class WorkerStopped(InputError):
    """A worker died. The same work may well succeed next time."""

    stage = ""


class Job:
    """Runs `work(progress=...)` for as long as somebody keeps calling `wait`.

    The work may give `progress` a third argument, its result so far, which becomes `interim`.
    """

    def __init__(self, work: Callable[..., Any]) -> None:
        self.progress = (0.0, "Starting")
        self.interim: Any = None
        self.abandoned = False
        self._watched = time.monotonic()
        self._outcome: tuple[str, Any] = ("failed", InputError("The work was stopped."))
        self._thread = threading.Thread(target=self._supervise, args=(work,), daemon=True)
        self._thread.start()

    def wait(self, seconds: float = _TICK) -> bool:
        """Wait a moment, and say whether the job has ended."""
        self._watched = time.monotonic()
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> Any:
        kind, value = self._outcome
        if kind == "failed":
            raise value
        return value

    def _wanted(self) -> bool:
        self.abandoned |= time.monotonic() - self._watched > _PATIENCE
        return not self.abandoned

    def _supervise(self, work: Callable[..., Any]) -> None:
        while not _PLACES.acquire(timeout=_TICK):
            self.progress = (0.0, "Waiting for other visitors' work to finish")
            if not self._wanted():
                return
        try:
            self._outcome = self._run(work) or self._outcome
        except (EOFError, OSError):
            died = "The worker process stopped, perhaps for lack of memory."
            self._outcome = ("failed", WorkerStopped(died))
        except Exception as error:
            self._outcome = ("failed", error)
        finally:
            _PLACES.release()

    def _run(self, work: Callable[..., Any]) -> tuple[str, Any] | None:
        receiver, sender = _PROCESSES.Pipe(duplex=False)
        arguments = (pickle.dumps(work, protocol=5), sender)
        process = _PROCESSES.Process(target=_work, args=arguments, daemon=True)
        with receiver:
            with sender:
                process.start()
            try:
                while self._wanted():
                    if receiver.poll(_TICK):
                        kind, value = receiver.recv()
                        if kind != "progress":
                            return kind, value
                        self.progress = value[:2]
                        if len(value) > 2:
                            self.interim = value[2]
            finally:
                process.kill()
        return None


def warm_up() -> Job:
    """Make the workers' slow imports now, so that the first fit does not wait for them."""
    return Job(_nothing)


def _nothing(progress: Progress) -> None:
    pass


def _work(pickled: bytes, sender: Connection) -> None:
    # Ctrl+C is the server's to handle. One thread at low priority leaves room for other visitors.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1)
    if sys.platform != "win32":
        os.nice(15)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    outcome: tuple[str, Any]
    try:
        # Thousands of streams would set off search after search of all that was imported.
        gc.disable()
        work = pickle.loads(pickled)
        gc.freeze()
        gc.enable()
        outcome = ("done", work(progress=lambda *report: sender.send(("progress", report))))
    except MemoryError:
        outcome = ("failed", InputError(OUT_OF_MEMORY))
    except Exception as error:
        outcome = ("failed", error)
    with suppress(BrokenPipeError):
        sender.send(outcome)


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
