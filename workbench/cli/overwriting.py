"""Stops a command from writing its output over one of its inputs."""

import os
import stat
import sys
from pathlib import Path
from typing import TextIO

from workbench.cli.options import STANDARD_INPUT
from workbench.errors import WorkbenchError

_SAMPLE_BYTES = 200_000


def protect_inputs(output: Path | None, *inputs: Path | None, keeps_treebank: bool = False) -> None:
    """Refuse an output that is one of the inputs, under any name, link or redirection.

    An input folder stands for the treebanks in it. With `keeps_treebank`, the command prints
    the whole of a CoNLL-U input again, so `-o` may replace that.
    """
    output = output or STANDARD_INPUT
    target = _regular_file(output, sys.stdout)
    if target is None:
        return
    for file in (file for path in inputs if path for file in _files_in(path)):
        if _regular_file(file, sys.stdin) != target:
            continue
        if output == STANDARD_INPUT:
            raise WorkbenchError("Nothing was written, because standard output goes to the input. Use -o.")
        if not (keeps_treebank and _is_treebank(output)):
            alias = "" if file in (output, STANDARD_INPUT) else f" {file}"
            raise WorkbenchError(
                f"{output}: not written, because it is the input{alias}. Choose another name with -o."
            )


def _regular_file(path: Path, stream: TextIO) -> tuple[int, int] | None:
    """The file's device and inode, where `-` is `stream`. None for a pipe, a terminal or no file."""
    try:
        status = os.fstat(stream.fileno()) if path == STANDARD_INPUT else path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _files_in(path: Path) -> list[Path]:
    if path == STANDARD_INPUT or not path.is_dir():
        return [path]
    from workbench.document.file import treebank_paths

    return treebank_paths(path)


def _is_treebank(path: Path) -> bool:
    from workbench.treebank.conllu import looks_like_treebank

    with path.open("rb") as stream:
        return looks_like_treebank(stream.read(_SAMPLE_BYTES))
