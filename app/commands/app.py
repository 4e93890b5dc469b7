"""`sigcore app`: serve the app."""

import argparse
import re
from pathlib import Path

from sigcore.base.errors import InputError
from sigcore.limits import whole_number

from .. import launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="a file of streams to open")
    parser.add_argument("--port", type=int, help="default: the first free port from 8501")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
    parser.add_argument(
        "--origin",
        action="append",
        default=[],
        type=_origin,
        help="behind a proxy, its address: https://hub.example.org",
    )
    parser.add_argument("--base-path", help="behind a proxy, the path that it passes on: /sigcore")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> None:
    if args.file and not args.file.is_file():
        raise InputError(f'There is no file "{args.file}".')
    if args.port is not None:
        whole_number("--port", args.port, 65535)
    launch.opening_file, launch.opens_browser = args.file, not args.no_browser
    from ..server import serve  # after the checks, as Streamlit is slow to import

    settings = {
        "server.address": args.host,
        "server.port": args.port,
        "server.baseUrlPath": args.base_path,
        "server.corsAllowedOrigins": args.origin,
    }
    serve({name: value for name, value in settings.items() if value})


def _origin(address: str) -> str:
    if not re.fullmatch(r"https?://[^/]+/?", address):
        raise argparse.ArgumentTypeError(
            "give a scheme and a host, such as https://hub.example.org, and any path as --base-path"
        )
    return address.rstrip("/").lower()
