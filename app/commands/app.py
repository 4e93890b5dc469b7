"""`sigcore app`: serve the app."""

import argparse
from pathlib import Path

from sigcore.base.errors import InputError
from sigcore.limits import whole_number

from .. import launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="a file of streams to open")
    parser.add_argument("--port", type=int, help="default: the first free port from 8501")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> None:
    if args.file and not args.file.is_file():
        raise InputError(f'There is no file "{args.file}".')
    if args.port is not None:
        whole_number("--port", args.port, 65535)
    launch.opening_file = args.file
    from ..server import serve  # after the checks, as Streamlit is slow to import

    serve(args.host, args.port, open_browser=not args.no_browser)
