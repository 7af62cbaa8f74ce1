"""`workbench launcher`."""

from typing import Annotated

import typer

from workbench.cli.options import warn


def launcher(remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False) -> None:
    """Put the window among this user's applications, with its name and icon."""
    from workbench.gui.launcher import add_launcher, remove_launcher

    warn(f"removed {remove_launcher()}" if remove else f"added {add_launcher()}")
