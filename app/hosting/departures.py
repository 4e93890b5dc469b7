"""Dropping a visitor's data once they have left, and keeping it while they are only cut off."""

import asyncio
import gc
from collections.abc import Coroutine
from typing import Any

import pyarrow as pa
import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .origins import LOOPBACK, host_name

# How long a visitor on this machine may be cut off, as when a laptop sleeps, and lose nothing.
LOCAL_PATIENCE_SECONDS = 3600
# The websocket's closing codes for a tab that has gone, and for a server that is stopping.
_GOODBYES = (1001, 1012)


class Departures:
    """ASGI middleware that decides when Streamlit hears that a connection has ended."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._tasks: set[asyncio.Task[None]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self._app(scope, receive, send)
        # The session may outlast its connection, and a server that is stopping must not wait.
        closed = asyncio.Event()
        self._start(self._serve(scope, receive, send, closed))
        await closed.wait()
        return None

    async def _serve(
        self, scope: Scope, receive: Receive, send: Send, closed: asyncio.Event
    ) -> None:
        began, ended = asyncio.Event(), asyncio.Event()

        async def receive_patiently() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not began.is_set():
                began.set()
                self._start(self._follow(scope, ended))
            elif message["type"] == "websocket.disconnect":
                closed.set()
                if message["code"] not in _GOODBYES and _is_local(scope):
                    await asyncio.sleep(LOCAL_PATIENCE_SECONDS)
            return message

        async def send_while_open(message: Message) -> None:
            if not closed.is_set():
                await send(message)

        try:
            await self._app(dict(scope), receive_patiently, send_while_open)
        finally:
            closed.set()
            ended.set()

    async def _follow(self, scope: Scope, ended: asyncio.Event) -> None:
        """Hold an empty session from just after a visitor's begins until theirs has expired.

        Streamlit has no timer. It drops expired sessions only when another one ends, and it holds
        on to whichever began last.
        """
        opening = [{"type": "websocket.connect"}]

        async def receive() -> Message:
            if opening:
                return opening.pop()
            await ended.wait()
            await asyncio.sleep(st.get_option("server.disconnectedSessionTTL") + 1)
            return {"type": "websocket.disconnect", "code": 1001}

        async def send(message: Message) -> None:
            pass

        headers = [(name, value) for name, value in scope["headers"] if name == b"host"]
        await self._app({**scope, "headers": headers}, receive, send)
        gc.collect()  # a session refers to itself, and lets go of its uploads only when collected
        pa.default_memory_pool().release_unused()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)


def _is_local(scope: Scope) -> bool:
    """Whether the browser is on this machine. A proxy is too, but passes on a public name."""
    address = (scope.get("client") or [None])[0]
    return address in LOOPBACK and host_name(Headers(scope=scope).get("host", "")) in LOOPBACK
