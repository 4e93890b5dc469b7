"""From the chosen stream to everything that the page shows of it, redoing only what changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

import sigcore as sc
from sigcore.exploring.pieces import WHOLE, Shares, piece
from sigcore.exploring.playback import MOST_FOLLOWED, Playback, is_among, play
from sigcore.exploring.sliding import FEWEST_ROWS
from sigcore.exploring.term import Term
from sigcore.limits import check_live_size

from ...background import remember_heavy
from ...controls.chain import Steps
from ...state import remember
from .settings import DEPTH, LOG, TERM, WINDOW, steps
from .sliding import Sliding, slide_along
from .source import Source

# Rows times terms that the server computes itself: a few hundredths of a second.
_LIGHT_WORK = 5_000_000


@dataclass(frozen=True)
class Exploration:
    stream: sc.Stream
    steps: Steps
    whole: sc.Stream
    """The augmented path, before the time window is applied."""
    shares: Shares
    """The time window."""
    playback: Playback
    term: Term
    sliding: Sliding | None
    """For a long stream. If one of its windows is chosen, that window is `stream`."""

    @property
    def path(self) -> sc.Stream:
        return self.playback.path

    @property
    def windowed(self) -> bool:
        return self.path is not self.whole


def explore(source: Source) -> Exploration:
    stream, chain, depth, log = source.stream, steps(), DEPTH.value, LOG.value
    sliding = slide_along(stream) if not source.pad and len(stream) >= FEWEST_ROWS else None
    shares = WINDOW.value
    if sliding and sliding.chosen:
        stream, shares = sliding.chosen, WHOLE
    whole = stream
    if chain:
        whole = remember("path", (stream, chain), lambda: sc.apply_chain(stream, chain))
    path = whole
    if shares != WHOLE:
        path = remember("piece", (whole, shares), lambda: piece(whole, shares))
    channels = len(path.channels)
    check_live_size(len(path), channels, depth)

    term = TERM.value
    if term is None or not is_among(term, channels, depth, log=log):
        if source.is_settled:
            TERM.does_not_apply()
        term = Term.opening(path.channels, depth, log=log)
    include = term if sc.term_count(channels, depth, log=log) > MOST_FOLLOWED else None
    work = partial(play, path, depth, log=log, include=include)
    playback = recall_for(path, depth)("playback", (path, depth, log, include), work)
    return Exploration(stream, chain, whole, shares, playback, term, sliding)


def recall_for(path: sc.Stream, depth: int) -> Callable[..., Any]:
    """`remember` if the path's signature is light work, and otherwise `remember_heavy`."""
    if len(path) * sc.term_count(len(path.channels), depth) >= _LIGHT_WORK:
        return remember_heavy
    st.empty()  # where the progress bar would be, so that what follows is not remounted
    return remember
