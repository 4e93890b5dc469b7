"""Sending the browser only what a rerun changed.

Streamlit sends every element again on each rerun, and each costs the browser about a millisecond.
So a quick rerun is held back until it ends. If it removes nothing, only its changes are sent, and
without the message that starts a run. The browser takes them as part of the run that it already
shows, and so keeps the rest. Any other rerun is sent whole.
"""

import asyncio
from contextlib import suppress
from itertools import filterfalse
from typing import TypeAlias

from starlette.types import ASGIApp, Message, Send
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

# An element's path in the page's tree, or the hash of a part of the page's frame.
Place: TypeAlias = tuple[int | str, ...]
# The hashes of all that a run drew at each place.
Outline: TypeAlias = dict[Place, list[str]]

_FRAME = {"navigation", "logo", "page_config_changed"}
# A slower rerun is sent as it comes, since it may have progress to show.
_PATIENCE_SECONDS = 0.06
# Rewriting the address takes the browser as long as a redraw, so it waits for the paint.
_PAINTING_SECONDS = 0.03


def amending(app: ASGIApp) -> ASGIApp:
    """ASGI middleware that puts a `Relay` on each of Streamlit's websockets."""
    return lambda scope, receive, send: app(scope, receive, _Sender(send))


class _Sender:
    def __init__(self, send: Send) -> None:
        self._send, self._relay, self._in_order = send, Relay(), asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None

    async def __call__(self, event: Message) -> None:
        if event["type"] != "websocket.send":
            await self._send(event)
            return
        message = ForwardMsg.FromString(event["bytes"])
        if message.HasField("new_session"):
            if self._timer:
                self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._give_up)
        await self._deliver(self._relay.pass_on(message))

    def _give_up(self) -> None:
        async def release() -> None:
            with suppress(OSError, RuntimeError):  # The visitor has left.
                await self._deliver(self._relay.release())

        self._releasing = asyncio.create_task(release())  # kept, or it might be collected

    async def _deliver(self, messages: list[ForwardMsg]) -> None:
        async with self._in_order:
            for message in messages:
                if _is_address(message):
                    await asyncio.sleep(_PAINTING_SECONDS)
                await self._send({"type": "websocket.send", "bytes": message.SerializeToString()})


class Relay:
    """Knows what one browser shows, and holds back the run that is under way."""

    def __init__(self) -> None:
        self._shown: Outline = {}
        self._drawn: Outline = {}
        self._is_whole = False
        self._held: list[ForwardMsg] = []

    def pass_on(self, message: ForwardMsg) -> list[ForwardMsg]:
        """What to send, now that this message has come."""
        if message.HasField("new_session"):
            self._shown = self._drawn if self._is_whole else {}
            interrupted = self.release()
            self._drawn, self._is_whole, self._held = {}, False, [message]
            return interrupted
        if place := _place(message):
            self._drawn.setdefault(place, []).append(message.hash)
        if message.HasField("script_finished"):
            self._is_whole = message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
        if not self._held:
            return [message]
        self._held.append(message)
        if not _is_status(message) or message.session_status_changed.script_is_running:
            return []
        if self._is_whole and self._shown and self._shown.keys() <= self._drawn.keys():
            self._held = self._changes(self._held[1:])
        return self.release()

    def release(self) -> list[ForwardMsg]:
        """All that is held. The rest of the run then passes straight on."""
        held, self._held = self._held, []
        addresses = list(filter(_is_address, held))
        # Side by side, "running" and "not running" cancel before the page is restyled for either.
        return [*sorted(filterfalse(_is_address, held), key=_is_status), *addresses[-1:]]

    def _changes(self, run: list[ForwardMsg]) -> list[ForwardMsg]:
        changed = {
            place for place, hashes in self._drawn.items() if hashes != self._shown.get(place)
        }
        # Overruling what the visitor entered, for one, may need doing twice in a row.
        changed |= {_place(one) for one in run if one.delta.new_element.has_one_shot_effect}

        def is_news(place: Place) -> bool:
            # A container that is replaced may lose its contents.
            return not place or any(place[: n + 1] in changed for n in range(len(place)))

        return [message for message in run if is_news(_place(message))]


def _place(message: ForwardMsg) -> Place:
    if message.WhichOneof("type") in _FRAME:
        return (message.hash,)
    return tuple(message.metadata.delta_path)


def _is_status(message: ForwardMsg) -> bool:
    return message.HasField("session_status_changed")


def _is_address(message: ForwardMsg) -> bool:
    return message.HasField("page_info_changed")
