"""Running one of the product's own commands in a child process."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import QProcess, QProcessEnvironment

from workbench.locations import IMPORT_ROOT


def start_command(process: QProcess, arguments: Sequence[str]) -> None:
    environment = QProcessEnvironment.systemEnvironment()
    environment.insert("PYTHONUTF8", "1")
    process.setProcessEnvironment(environment)
    process.setWorkingDirectory(str(IMPORT_ROOT))
    process.start(sys.executable, ["-m", "workbench", *arguments])


def last_words(report: str) -> str:
    """The line in which a command that failed gave the cause."""
    return report.strip().rpartition("\n")[2].removeprefix("workbench: ")
