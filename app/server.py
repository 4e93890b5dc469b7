"""The web server: the files it serves, what guards it, and what it says on start."""

import asyncio
import gc
import logging
import os
import socket
import threading
import tomllib
import traceback
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from threadpoolctl import threadpool_limits

from . import launch, shell, workers
from .hosting.departures import Departures
from .hosting.origins import LOOPBACK, refusing_other_sites

_FOLDERS = {
    "plotly": str(files("plotly") / "package_data"),
    "components": str(Path(__file__).with_name("components")),
}
# Streamlit puts its own routes under a base path, but not ours.
ROUTES = [
    Mount(f"{base}/{name}", StaticFiles(directory=folder))
    for name, folder in _FOLDERS.items()
    for base in ("", "/{base:path}")
]
MIDDLEWARE = [Middleware(refusing_other_sites), Middleware(Departures)]


def serve(overrides: dict[str, Any]) -> None:
    """Run the app until interrupted, with these of Streamlit's settings changed."""
    # Started from a console script, Streamlit does not find this file by itself.
    settings = tomllib.loads((Path(__file__).parent / ".streamlit/config.toml").read_text("utf-8"))
    app = st.App(visit, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
    app.run(config=dict(_dotted(settings)) | overrides)


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    url = _announce()
    if launch.opens_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    # A rerun's matrices are small, and idle BLAS threads would spin on the browser's cores. The
    # variable reaches the libraries that are not loaded yet.
    os.environ["OMP_NUM_THREADS"] = "1"
    threadpool_limits(1)
    # Otherwise a rerun now and then waits 60 ms while all that was imported is searched.
    gc.freeze()
    # After the first page has had the processor.
    asyncio.get_running_loop().call_later(2, workers.warm_up)
    yield


def visit() -> None:
    try:
        shell.render()
    except Exception as error:
        # Streamlit would log the error's message, which may quote the visitor's data.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger("sigcore").error("%s\n%s", type(error).__name__, frames)
        st.error("sigcore failed here, through no fault of your data. Try another setting.")


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _announce() -> str:
    host, port, base = (st.get_option(f"server.{n}") for n in ("address", "port", "baseUrlPath"))
    everywhere = host in ("0.0.0.0", "::")
    address = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    path = f"/{base.strip('/')}".rstrip("/")
    url = f"http://{address}:{port}{path}"
    print(f"sigcore is at {url} (Ctrl+C stops it).", flush=True)
    if host not in LOOPBACK:
        public = f"http://{socket.gethostname() if everywhere else address}:{port}{path}"
        shared = f", and can read {launch.opening_file.name}" if launch.opening_file else ""
        print(f"Anyone on the network can connect, at {public}{shared}.", flush=True)
    return url
