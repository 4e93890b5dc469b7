"""Refusing requests that another site's page makes through a visitor's browser."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_REFUSAL = "sigcore does not answer to this address. Behind a proxy, start it with --origin."


def refusing_other_sites(app: ASGIApp) -> ASGIApp:
    """Streamlit would refuse most of these too, but only after looking up its outside address."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_welcome(Headers(scope=scope)):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send)

    return guarded


def host_name(address: str) -> str | None:
    """The name in an origin or a Host header, without its port."""
    try:
        return urlsplit(address if "//" in address else f"//{address}").hostname
    except ValueError:
        return None


def _is_welcome(headers: Headers) -> bool:
    if not st.get_option("server.enableCORS"):  # some hosted services make these checks themselves
        return True
    host, origin = headers.get("host", ""), headers.get("origin")
    proxies = st.get_option("server.corsAllowedOrigins")
    # Otherwise a web page could reach the app by pointing its own name at this machine.
    is_private = st.get_option("server.address") in LOOPBACK
    if is_private and host_name(host) not in (*LOOPBACK, *map(host_name, proxies)):
        return False
    return origin in (None, f"http://{host}", f"https://{host}", *proxies)
