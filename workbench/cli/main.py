"""The `workbench` command: the one place where errors become a line of text."""

import io
import logging
import os
import signal
import sys
from pathlib import Path

from workbench.cli.window import open_window
from workbench.errors import WorkbenchError

_INTERRUPTED = 130


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Help has Chinese in it, and a pipe on Windows is cp1252.
        sys.stdout.reconfigure(encoding="utf-8")
    notes = logging.StreamHandler()
    notes.setFormatter(logging.Formatter("workbench: %(message)s"))
    logging.getLogger("workbench").addHandler(notes)
    try:
        _dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        _end_by(signal.SIGINT)
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            _end_by(signal.SIGINT)
        if isinstance(ending.__context__, BrokenPipeError):
            _end_by(getattr(signal, "SIGPIPE", None))
        raise
    except WorkbenchError as error:
        sys.exit(f"workbench: {error}")
    except OSError as error:
        sys.exit(f"workbench: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")


def _dispatch(arguments: list[str]) -> None:
    """What can only mean the window is spared the time that typer takes to load."""
    match arguments:
        case [] | [""]:
            open_window(None)
        case [name] if not (name.isalpha() or name.startswith("-")):
            open_window(Path(name))
        case _:
            from workbench.cli.commands import dispatch

            dispatch(arguments)


def _end_by(number: int | None) -> None:
    """As other tools do, so that a shell's loop stops too. Work that is under way is not waited for."""
    if number and sys.platform != "win32":
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(_INTERRUPTED if number else 1)
