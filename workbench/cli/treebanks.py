"""Reading the treebanks that a command is given: files, folders or standard input."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.options import name_of, read_input
from workbench.errors import WorkbenchError

if TYPE_CHECKING:
    from workbench.treebank.conllu import TreebankFile

Files = Annotated[
    list[Path], typer.Argument(help="Files or folders, or - for standard input.", show_default=False)
]


def read_treebanks(paths: Iterable[Path]) -> Iterator[tuple[str, "TreebankFile"]]:
    """Each file's name and content. A file that cannot be read is an error, even in a folder."""
    from workbench.document.file import read_folder
    from workbench.treebank.conllu import parse_treebank

    for path in paths:
        if path.is_dir():
            files, refusals = read_folder(path)
            if refusals:
                raise WorkbenchError(refusals[0].removeprefix("Left out "))
            yield from ((str(file.path), file.origin) for file in files)
        else:
            yield name_of(path), parse_treebank(read_input(path), name_of(path))
