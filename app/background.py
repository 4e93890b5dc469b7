"""Waiting for a worker process from a page, with a progress bar."""

import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from . import state
from .text import plain
from .workers import Job, WorkerStopped

T = TypeVar("T")

_QUIET_SECONDS = 0.4
_POLL_SECONDS = 0.3


def remember_heavy(
    stage: str, inputs: Hashable, work: Callable[..., T], *, public: bool = False
) -> T:
    """Like `state.remember`, but `work(progress=...)` runs in a worker process.

    `work` must pickle: a `functools.partial` of a function in `sigcore`. It carries on through
    reruns with the same inputs, and stops when they change or the visitor leaves.
    """
    # The slot is there whether or not it is used, so the elements after it are not remounted.
    finish = partial(_finish, stage, inputs, work, st.empty())
    return state.remember(stage, inputs, finish, public=public)


def remember_improving(
    stage: str,
    inputs: Hashable,
    work: Callable[..., T],
    first: Callable[[], T],
    *,
    public: bool = False,
) -> tuple[T, bool]:
    """Like `remember_heavy`, for work that calls `progress(share, activity, result_so_far)`.

    It gives the latest such result, or else `first()`, and whether that is final. Until then a
    progress bar stands here, and reruns the page for each better one.
    """
    slot = st.empty()
    if not state.memory(public=public).holds(stage, inputs):
        with slot:
            opening = first()
        if not (job := _job(stage, inputs, work)).wait(0):
            with slot:
                _watch(job, shown := job.interim)
            return opening if shown is None else shown, False
    finish = partial(_finish, stage, inputs, work, slot)
    return state.remember(stage, inputs, finish, public=public), True


@st.fragment(run_every=_POLL_SECONDS)
def _watch(job: Job, shown: object) -> None:
    state.visitor().doubted.clear()  # Like a view's report, the timer brings stale values along.
    if job.wait(0) or job.interim is not shown:
        st.rerun()
    _show_progress(job, st.empty())


def _show_progress(job: Job, slot: DeltaGenerator) -> None:
    share, activity = job.progress
    slot.progress(min(max(share, 0.0), 1.0), plain(activity))


def _finish(stage: str, inputs: Hashable, work: Callable[..., T], slot: DeltaGenerator) -> T:
    job, started = _job(stage, inputs, work), time.monotonic()
    while not job.wait():
        # Streamlit can interrupt a script only when it draws something.
        if time.monotonic() - started > _QUIET_SECONDS:
            _show_progress(job, slot)
        else:
            slot.empty()
    slot.empty()
    state.visitor().jobs.pop(stage, None)
    try:
        return cast(T, job.result())
    except WorkerStopped as stopped:
        stopped.stage = stage
        raise


def _job(stage: str, inputs: Hashable, work: Callable[..., object]) -> Job:
    jobs = state.visitor().jobs
    if stage in jobs:
        earlier_inputs, job = jobs[stage]
        if earlier_inputs == inputs and not job.abandoned:
            return job
        job.abandoned = True
    jobs[stage] = (inputs, Job(work))
    return jobs[stage][1]
