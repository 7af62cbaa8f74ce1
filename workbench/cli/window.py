"""Opening the window from the command line."""

import sys
from pathlib import Path

from workbench.errors import WorkbenchError


def open_window(file: Path | None) -> None:
    from workbench.gui.app import run

    if file is not None and not file.exists():
        raise WorkbenchError(f"{file}: there is no such file or command. See workbench --help.")
    sys.exit(run(file))
