"""When ./run sets its environment up. A stand-in for Python records what it is asked to install."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="./run is a shell script")

PYTHON = """#!/bin/sh
case $2 in
venv) mkdir -p "$4/bin"; touch "$4/pyvenv.cfg"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/pip" ;;
pip)
    echo "installing $5"
    printf '#!/bin/sh\\necho "workbench $*"; cat' >"${0%/*}/workbench"; chmod +x "${0%/*}/workbench"
    [ -z "$INTERRUPT" ] ;;
pytest) echo "$*" ;;
esac
"""


@pytest.fixture
def run(pytestconfig, tmp_path):
    checkout = tmp_path / "my checkout"
    checkout.mkdir()
    shutil.copy(pytestconfig.rootpath / "run", checkout)
    (checkout / "pyproject.toml").write_text("version = 1")
    (tmp_path / "python").write_text(PYTHON)
    (tmp_path / "python").chmod(0o755)

    def run(*arguments, **variables):
        environment = {"PATH": os.environ["PATH"], "PYTHON": str(tmp_path / "python"), **variables}
        command = [checkout / "run", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, input="piped", capture_output=True, text=True
        )

    return run


def test_set_up_happens_once_and_keeps_out_of_a_pipe(run):
    first, second = run("parse", "-"), run("parse", "-")
    assert first.stdout == second.stdout == "workbench parse -\npiped"
    assert ("installing" in first.stderr, second.stderr) == (True, "")


def test_a_changed_pyproject_is_noticed(run, tmp_path):
    run("models")
    (tmp_path / "my checkout" / "pyproject.toml").write_text("version = 2")
    assert "installing" in run("models").stderr


def test_a_half_finished_set_up_is_done_again(run):
    interrupted = run("models", INTERRUPT="yes")
    assert (interrupted.returncode, interrupted.stdout) == (1, "")
    assert "installing" in run("models").stderr


def test_the_tests_bring_their_own_tools(run):
    run("models")
    result = run("test", "-k", "save")
    assert "my checkout[dev]" in result.stderr
    assert result.stdout == "-m pytest -k save\n"


def test_a_folder_that_is_no_environment_is_left_alone(run, tmp_path):
    result = run("models", WORKBENCH_VENV="my checkout")
    assert "Name another folder" in result.stderr
    assert (tmp_path / "my checkout" / "pyproject.toml").exists()
