"""When ./run sets its environment up. A stand-in for Python records what it is asked to install."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import check_system

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="./run is a shell script")

PYTHON = """#!/bin/sh
case $2 in
venv) mkdir -p "$4/bin"; touch "$4/pyvenv.cfg"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/pip" ;;
pip)
    echo "installing $*"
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


@pytest.mark.skipif(sys.platform != "linux" or Path("/proc/driver/nvidia").exists(), reason="needs no GPU")
def test_torch_comes_from_its_cpu_index_unless_there_is_a_gpu(run, tmp_path):
    assert "--index-url https://download.pytorch.org/whl/cpu" in run("models").stderr
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh")
    (tmp_path / "nvidia-smi").chmod(0o755)
    with_gpu = run("test", PATH=f"{tmp_path}:{os.environ['PATH']}").stderr
    assert ("installing" in with_gpu, "--index-url" in with_gpu) == (True, False)


@pytest.mark.parametrize(
    ("system", "machine", "glibc", "cause"),
    [
        ("Darwin", "x86_64", "", "Intel Macs"),
        ("Linux", "x86_64", "2.31", "glibc 2.34 or newer"),
        ("Linux", "aarch64", "2.36", "glibc 2.39 or newer"),
        ("FreeBSD", "amd64", "", "no builds for FreeBSD"),
    ],
)
def test_an_unsupported_system_is_named(monkeypatch, system, machine, glibc, cause):
    assert check_system.problem() == ""
    for name, value in {"system": system, "machine": machine, "libc_ver": ("glibc", glibc)}.items():
        monkeypatch.setattr(check_system.platform, name, lambda value=value: value)
    assert cause in check_system.problem()
