"""Arguments that several commands share, and reading and writing what they name."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from workbench.treebank.atomic import SaveError, write_atomically

STANDARD_INPUT = Path("-")

File = Annotated[Path, typer.Argument(help="A file, or - for standard input.", show_default=False)]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here instead of to standard output.")
]


def name_of(file: Path) -> str:
    return "standard input" if file == STANDARD_INPUT else str(file)


def read_input(file: Path) -> bytes:
    """At most a byte more than any reader accepts, so that an endless input is refused too."""
    from workbench.treebank.limits import MAX_TREEBANK_BYTES

    if file == STANDARD_INPUT:
        return sys.stdin.buffer.read(MAX_TREEBANK_BYTES + 1)
    with file.open("rb") as stream:
        return stream.read(MAX_TREEBANK_BYTES + 1)


def write_output(parts: Iterable[str | bytes], output: Path | None) -> None:
    """Standard output gets each part as it comes, in UTF-8. A file gets all or nothing."""
    encoded = (part.encode() if isinstance(part, str) else part for part in parts)
    if output is None or output == STANDARD_INPUT:
        for part in encoded:
            sys.stdout.buffer.write(part)
        sys.stdout.buffer.flush()
        return
    # Said now, and not after minutes of parsing.
    if not output.exists() and not os.access(output.parent, os.W_OK):
        cause = "is read-only" if output.parent.is_dir() else "does not exist"
        raise SaveError(f"{output}: not written: its folder {cause}. Choose another with -o.")
    write_atomically(output, b"".join(encoded))


def warn(text: str) -> None:
    print(f"workbench: {text}", file=sys.stderr)
