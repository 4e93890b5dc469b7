"""The web server: Streamlit's settings, the files it serves, and what it says on start."""

import asyncio
import gc
import logging
import socket
import threading
import traceback
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from sigcore.limits import MAX_FILE_BYTES

from . import launch, shell, workers
from .theme import THEME

LOOPBACK = ["127.0.0.1", "localhost", "::1"]

CONFIG = {
    # Headless skips the e-mail prompt, and the welcome message looks up the outside address.
    "server.headless": True,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "browser.gatherUsageStats": False,
    # Tracebacks can quote a visitor's data, and their links would send it to outside sites.
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "server.maxUploadSize": MAX_FILE_BYTES // 1_000_000,
    "client.toolbarMode": "viewer",
    # Together these halve the time of a rerun.
    "runner.postScriptGC": False,
    "server.fileWatcherType": "none",
    **THEME,
}


def serve(host: str, port: int | None, *, open_browser: bool) -> None:
    """Run the app until interrupted."""

    @asynccontextmanager
    async def lifespan(app: st.App) -> AsyncIterator[None]:
        url = _announce(host, st.get_option("server.port"))
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        # Otherwise a rerun now and then waits 60 ms while all that was imported is searched.
        gc.freeze()
        # After the first page has had the processor.
        asyncio.get_running_loop().call_later(2, workers.warm_up)
        yield

    config = {**CONFIG, "server.address": host}
    if port is not None:
        config["server.port"] = port
    if host in LOOPBACK:
        # Otherwise a web page could reach the app by pointing its own name at this machine.
        config["server.allowedHosts"] = LOOPBACK
    app = st.App(_visit, routes=_routes(), lifespan=lifespan)
    app.run(config=config)


def _routes() -> list[Mount]:
    plotly = find_spec("plotly")
    assert plotly is not None and plotly.origin is not None
    return [
        Mount("/plotly", StaticFiles(directory=Path(plotly.origin).with_name("package_data"))),
        Mount("/components", StaticFiles(directory=Path(__file__).with_name("components"))),
    ]


def _announce(host: str, port: int) -> str:
    everywhere = host in ("0.0.0.0", "::")
    address = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    url = f"http://{address}:{port}"
    print(f"sigcore is at {url} (Ctrl+C stops it).", flush=True)
    if host not in LOOPBACK:
        name = socket.gethostname() if everywhere else address
        shared = f", and can read {launch.opening_file.name}" if launch.opening_file else ""
        print(f"Anyone on the network can connect, at http://{name}:{port}{shared}.", flush=True)
    return url


def _visit() -> None:
    try:
        shell.render()
    except Exception as error:
        # Streamlit would log the error's message, which may quote the visitor's data.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger("sigcore").error("%s\n%s", type(error).__name__, frames)
        st.error("sigcore failed here, through no fault of your data. Try another setting.")
