"""Waiting for a worker process from a page, with a progress bar."""

import time
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

import streamlit as st

from . import state
from .text import plain
from .workers import Job

T = TypeVar("T")

_QUIET_SECONDS = 0.4


def remember_heavy(
    stage: str, inputs: Hashable, work: Callable[..., T], *, public: bool = False
) -> T:
    """Like `state.remember`, but `work(progress=...)` runs in a worker process.

    `work` must pickle: a `functools.partial` of a function in `sigcore`. It carries on through
    reruns with the same inputs, and stops when they change or the visitor leaves.
    """
    # The slot is there whether or not it is used, so the elements after it are not remounted.
    slot = st.empty()

    def wait() -> T:
        job, started = _job(stage, inputs, work), time.monotonic()
        while not job.wait():
            # Streamlit can interrupt a script only when it draws something.
            if time.monotonic() - started > _QUIET_SECONDS:
                share, activity = job.progress
                slot.progress(min(max(share, 0.0), 1.0), plain(activity))
            else:
                slot.empty()
        slot.empty()
        state.visitor().jobs.pop(stage, None)
        return cast(T, job.result())

    return state.remember(stage, inputs, wait, public=public)


def _job(stage: str, inputs: Hashable, work: Callable[..., object]) -> Job:
    jobs = state.visitor().jobs
    if stage in jobs:
        earlier_inputs, job = jobs[stage]
        if earlier_inputs == inputs and not job.abandoned:
            return job
        job.abandoned = True
    jobs[stage] = (inputs, Job(work))
    return jobs[stage][1]
