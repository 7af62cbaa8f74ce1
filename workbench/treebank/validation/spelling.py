"""File-level format errors, such as CRLF, that our reader accepts and the official validator rejects."""

import codecs
from collections.abc import Iterator
from itertools import zip_longest

from workbench.treebank.conllu import TreebankFile, format_sentence
from workbench.treebank.validation.problem import Finding, Problem

_CAUSES = {
    "byte-order-mark": "The file starts with a byte order mark.",
    "non-unix-newline": "Lines must end in LF alone, without CR.",
    "extra-empty-line": "There is a blank line too many.",
    "pseudo-empty-line": "A line looks blank but holds spaces or tabs.",
    "missing-empty-line": "The last sentence must be followed by a blank line.",
    "number-of-columns": "A word line must have 10 columns, separated by tabs.",
    "stray-characters": "A line has stray spaces, tabs or quotation marks.",
}
_REMEDY = "Export, or convert --clean, writes a copy without this."


class SpellingCheck:
    """Each kind of fault is reported once, where it first occurs."""

    def __init__(self, file: TreebankFile) -> None:
        self._file = file
        self._first: dict[str, Finding] = {}

    def steps(self) -> Iterator[None]:
        """Looks at one sentence at each step."""
        file = self._file
        preamble = file.data[: file.offsets[0]]
        if preamble.startswith(codecs.BOM_UTF8):
            self._note("byte-order-mark", 0, 0)
        if preamble.removeprefix(codecs.BOM_UTF8) and not file.layout.declared:
            self._note("extra-empty-line", 0, 0)
        for position, sentence in enumerate(file.sentences):
            written = file.data[file.offsets[position] : file.offsets[position + 1]].decode()
            if file.layout.declared:
                clean = "\n".join(
                    line and file.layout.write_line(line) for line in sentence.source.split("\n")
                )
            else:
                clean = format_sentence(sentence)
            if written != clean:
                self._compare(position, written, clean)
            yield

    @property
    def findings(self) -> list[Finding]:
        return list(self._first.values()) if self._file.sentences else []

    def _compare(self, position: int, written: str, clean: str) -> None:
        if "\r" in written:
            self._note("non-unix-newline", position, written.count("\n", 0, written.index("\r")))
            written = written.replace("\r\n", "\n").replace("\r", "\n")
        lines = zip_longest(written.removesuffix("\n").split("\n"), clean.split("\n")[:-1])
        for number, (line, wanted) in enumerate(lines):
            if line == wanted:
                continue
            if line is None:
                self._note("missing-empty-line", position, number - 1)
            elif not wanted:
                self._note("pseudo-empty-line" if line else "extra-empty-line", position, number)
            elif line.count("\t") != wanted.count("\t") and not wanted.startswith("#"):
                self._note("number-of-columns", position, number)
            else:
                self._note("stray-characters", position, number)

    def _note(self, code: str, position: int, line: int) -> None:
        if code not in self._first:
            self._first[code] = Finding(position, Problem(code, f"{_CAUSES[code]} {_REMEDY}", line))
