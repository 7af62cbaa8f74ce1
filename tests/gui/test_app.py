import os
import subprocess
import sys

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


def python(*arguments, **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | variables
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, timeout=60
    )


@linux_only
@pytest.mark.parametrize("variables", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
def test_with_no_display_one_line_points_to_the_commands(pytestconfig, variables):
    result = python(pytestconfig.rootpath / "main.py", **variables)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "workbench --help" in line


def test_the_window_starts_without_the_heavy_libraries():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; application = QApplication([]);"
        "from workbench.gui.main_window import MainWindow; window = MainWindow();"
        "print(*sorted({'torch', 'numpy', 'udtools', 'matplotlib', 'networkx'} & set(sys.modules)), end='.')"
    )
    assert python("-c", script, QT_QPA_PLATFORM="offscreen").stdout == "."
