"""`workbench train`."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.options import Device, write_output
from workbench.cli.progress import show_progress
from workbench.errors import WorkbenchError

_TEMPLATES = (
    "treebank",
    "adapter",
    "lstm",
    "tagger",
    "transitions",
    "arc-factored-mlp",
    "character-based",
    "word-based",
    "embedding",
)


def _print_template(kind: str | None) -> None:
    if kind is not None:
        from workbench.locations import RESOURCES

        if kind not in _TEMPLATES:
            raise WorkbenchError(f"There is no template {kind}. Choose from {', '.join(_TEMPLATES)}.")
        write_output([(RESOURCES / "configs" / f"{kind}.ini").read_bytes()], None)
        raise typer.Exit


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
    device: Device = None,
    _: Annotated[
        str | None,
        typer.Option(
            "--template",
            metavar="KIND",
            is_eager=True,
            callback=_print_template,
            help=f"Print a commented config: {', '.join(_TEMPLATES)}.",
        ),
    ] = None,
) -> None:
    """Train a model from an INI file."""
    from workbench.training.ini import read_config

    folder = output or Path(read_config(config).model.name)

    from workbench.neural.device import using_device
    from workbench.training import run

    with using_device(device):
        show_progress(run.train(config, folder, data or config.parent, resume))
