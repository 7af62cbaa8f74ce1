"""The real command between real pipes."""

import shlex
import signal
import subprocess
import sys
import time

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from workbench.cli.commands import app

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def started(*arguments):
    command = [sys.executable, "-m", "workbench", *map(str, arguments), "--model", "en-lstm"]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
    )


def test_it_answers_while_its_input_is_open_and_ends_quietly_when_the_reader_leaves():
    with started("tag") as command:
        for line, answer in ((b"We run.\n", b"We/PRON"), (b"They sit.\n", b"They/PRON")):
            command.stdin.write(line)
            assert command.stdout.readline().startswith(answer)
        command.stdout.close()
        command.stdin.write(b"Nobody listens.\n")
        assert (command.wait(), command.stderr.read()) == (-signal.SIGPIPE, b"")


def test_ctrl_c_ends_it_quietly_and_leaves_the_old_output(tmp_path):
    (output := tmp_path / "trees.conllu").write_text("earlier work")
    with started("parse", "-o", output) as command:
        command.stdin.write(b"We run.\n")
        while len(list(tmp_path.iterdir())) == 1 and command.poll() is None:  # Until it has begun to write.
            time.sleep(0.05)
        command.send_signal(signal.SIGINT)
        assert (command.wait(), command.stderr.read()) == (-signal.SIGINT, b"")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier work"]


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "workbench", "parse", "--help"]
    imported = {
        line.split()[-1]
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "typer" in imported
    assert not imported & {"torch", "numpy", "PySide6", "pydantic", "flask", "regex"}


@pytest.mark.parametrize("name", get_command(app).commands)
def test_each_commands_help_has_examples_whose_options_exist(name):
    text, _, examples = CliRunner().invoke(app, [name, "--help"]).stdout.partition("Examples:")
    words = shlex.split(examples)
    assert words[0] == "workbench"
    assert all(word in text for word in words if word.startswith("--"))
