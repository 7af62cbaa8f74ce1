"""`workbench train`."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.progress import show_progress


def train(
    config: Annotated[Path, typer.Argument(help="An INI file, such as a model folder's config.ini.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The new model's folder.  [default: its name]")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="Where the config's treebanks are.  [default: beside the config]")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from an interrupted run's last epoch.")
    ] = False,
) -> None:
    """Train a model from an INI file."""
    from workbench.training.ini import read_config

    folder = output or Path(read_config(config).model.name)

    from workbench.training import run

    show_progress(run.train(config, folder, data or config.parent, resume))
