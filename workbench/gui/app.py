"""Opens the window, or says why it cannot. Qt is imported only once there is a display for it."""

import os
import sys
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.gui import USE_THE_COMMANDS


def run(path: Path | None) -> int:
    """Shows the window, with `path` open, and returns its exit status."""
    if not _has_display():
        raise WorkbenchError(f"There is no display to open the window on. {USE_THE_COMMANDS}")
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        os.environ["QT_IM_MODULE"] = "ibus"  # PySide6 has no plugin for fcitx, which also answers as ibus.
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise WorkbenchError(f"The window needs a system library: {error}. {USE_THE_COMMANDS}") from error
    from workbench.gui.application import run_window

    return run_window(path)


def _has_display() -> bool:
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, variables))
