"""The `sigcore` command."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from sigcore.base.errors import OUT_OF_MEMORY, InputError

COMMANDS = {
    "app": "open the app in a browser (the default)",
    "features": "print the signature terms of each stream in a file, as CSV",
    "fit": "say whether signatures predict a file's target",
    "predict": "apply a saved model to new files",
    "discover": "find what is unusual, what leads what, and whether two groups differ",
}


class OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_output()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "app")
    parser = OneLineParser(prog="sigcore", description="Explore, teach and fit path signatures.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported: `features` must not wait for Streamlit.
        if name == words[0]:
            module = _imported(name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _close_output()
    except (InputError, OSError) as error:
        print("sigcore:", *str(error).splitlines(), file=sys.stderr)
        _close_output()
        return 1
    except MemoryError:
        print("sigcore:", OUT_OF_MEMORY, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _prepare_output() -> None:
    # Unbuffered output, as under PYTHONUNBUFFERED, writes what fits and reports no error.
    raw = getattr(sys.stdout, "buffer", None)
    if isinstance(raw, io.FileIO) and raw.fileno() == 1:
        unowned = io.FileIO(raw.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(unowned), "utf-8", line_buffering=True)
    # A redirected stream takes the system's code page, which may lack a minus sign.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _close_output() -> None:
    """Drop what cannot be written. Python's own last flush would complain of it again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@cache
def _imported(command: str) -> ModuleType:
    # Modules are never garbage, and searching them, now and on exit, takes up to half a second.
    gc.disable()
    try:
        return import_module(f".commands.{command}", __package__)
    finally:
        gc.freeze()
        gc.enable()
