"""The `workbench` command: one table of commands, and one place where errors become a line of text."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.annotate import parse, segment, tag
from workbench.cli.convert import convert
from workbench.cli.evaluate import evaluate
from workbench.cli.models import models
from workbench.cli.radicals import radicals
from workbench.cli.retrain import retrain
from workbench.cli.search import search
from workbench.cli.train import train
from workbench.cli.transitions import transitions
from workbench.cli.validate import validate
from workbench.errors import WorkbenchError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Parse Workbench {version('parse-workbench')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _workbench(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Draft, correct and export dependency treebanks. With a FILE or with nothing, opens the window."""


def window(
    file: Annotated[Path | None, typer.Argument(help="A treebank, a folder, or raw text.")] = None,
) -> None:
    """Open the window. The word `window` may be left out."""
    from workbench.gui.app import run

    if file is not None and not file.exists():
        raise WorkbenchError(f"{file}: there is no such file or command. See workbench --help.")
    raise typer.Exit(run(file))


_COMMANDS = (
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
)
for _command in _COMMANDS:
    app.command()(_command)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or not (arguments[0].startswith("-") or arguments[0] in (c.__name__ for c in _COMMANDS)):
        arguments.insert(0, window.__name__)
    try:
        app(arguments, prog_name="workbench")
    except WorkbenchError as error:
        sys.exit(f"workbench: {error}")
    except OSError as error:
        sys.exit(f"workbench: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
