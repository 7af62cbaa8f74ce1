"""Faults that show only in a whole process."""

import os
import subprocess
import sys

COPY_AND_QUIT = """
import sys
from pathlib import Path
from workbench.gui.application import open_window
window = open_window()
window.files.open(Path(sys.argv[1]))
window.commands.trigger("figure.copy_svg")
window.close()
"""


def test_help_is_written_to_a_cp1252_pipe():
    command = [sys.executable, "-m", "workbench", "radicals", "--help"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True
    )
    assert not done.stdout.decode().isascii()


def test_quitting_after_copying_a_figure(tmp_path):
    (tmp_path / "x.conllu").write_text("1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n")
    assert (
        subprocess.run([sys.executable, "-c", COPY_AND_QUIT, tmp_path / "x.conllu"], check=False).returncode
        == 0
    )


def test_the_bundled_models_parse_and_retrain_without_transformers():
    program = (
        "import sys; sys.modules['transformers'] = None; import workbench, workbench.training.retraining;"
        "workbench.Pipeline().parse('Owls hunt.')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
