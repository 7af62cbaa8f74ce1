"""The `workbench` command: one table of commands, and one place where errors become a line of text."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.annotate import parse, segment, tag
from workbench.cli.convert import convert
from workbench.cli.evaluate import evaluate
from workbench.cli.examples import examples_of
from workbench.cli.launcher import launcher
from workbench.cli.models import models
from workbench.cli.radicals import radicals
from workbench.cli.retrain import retrain
from workbench.cli.search import search
from workbench.cli.serve import serve
from workbench.cli.train import train
from workbench.cli.transitions import transitions
from workbench.cli.validate import validate
from workbench.errors import WorkbenchError

_INTERRUPTED = 130
_HELP = {"help_option_names": ["-h", "--help"]}


def window(
    file: Annotated[Path | None, typer.Argument(help="A treebank, a folder, or raw text.")] = None,
) -> None:
    """Open the window. The word `window` may be left out."""
    from workbench.gui.app import run

    if file is not None and not file.exists():
        raise WorkbenchError(f"{file}: there is no such file or command. See workbench --help.")
    sys.exit(run(file))


_COMMANDS: tuple[Callable[..., None], ...] = (
    window,
    segment,
    tag,
    parse,
    convert,
    validate,
    search,
    evaluate,
    train,
    retrain,
    radicals,
    transitions,
    models,
    serve,
    launcher,
)


def _app_of(*commands: Callable[..., None]) -> typer.Typer:
    made = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for command in commands:
        made.command(epilog=examples_of(command.__name__), context_settings=_HELP)(command)
    return made


app = _app_of(*_COMMANDS)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Parse Workbench {version('parse-workbench')}")
        raise typer.Exit


@app.callback(context_settings=_HELP, epilog=examples_of(""))
def _workbench(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Draft, correct and export dependency treebanks. With a FILE or with nothing, opens the window."""


def main() -> None:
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
    """Reading any value costs typer a tenth of a second, which the window and a command's help are spared."""
    first, *rest = arguments or [""]
    if command := next((command for command in _COMMANDS if command.__name__ == first), None):
        _app_of(command)(rest, prog_name=f"workbench {first}")
    elif first.startswith("-"):
        app(arguments, prog_name="workbench")
    elif rest:
        _app_of(window)(arguments, prog_name="workbench")
    else:
        window(Path(first) if first else None)


def _end_by(number: int | None) -> None:
    """As other tools do, so that a shell's loop stops too. Work that is under way is not waited for."""
    if number and sys.platform != "win32":
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(_INTERRUPTED if number else 1)
