"""What the benchmarks of the window share: starting it as a new process, pressing keys, and waiting."""

import json
import os
import subprocess
import sys
import tempfile
import time

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def run_child(script: str, *arguments: object) -> dict[str, float]:
    """What the script prints as JSON, with new settings. With no display, Qt paints off screen."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"WORKBENCH_HOME": home}
        if not environment.get("DISPLAY"):
            environment.setdefault("QT_QPA_PLATFORM", "offscreen")
        command = [sys.executable, script, *map(str, arguments), "--launched", str(time.time())]
        return json.loads(subprocess.check_output(command, env=environment))


class _Paints(QObject):
    seen = False

    def eventFilter(self, watched, event):
        self.seen |= event.type() == QEvent.Type.Paint
        return False


def wait_until(condition) -> None:
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def until_painted(widget, act=lambda: None) -> float:
    paints, start = _Paints(), time.perf_counter()
    widget.installEventFilter(paints)
    act()
    wait_until(lambda: paints.seen)
    return time.perf_counter() - start


def press(key, modifier=Qt.KeyboardModifier.NoModifier) -> None:
    QTest.keyClick(QApplication.focusWidget(), key, modifier)


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
