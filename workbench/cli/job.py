"""One run of the models over a command's input, which may be endless."""

import atexit
import gc
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import cast

from tqdm import tqdm

from workbench.cli.options import STANDARD_INPUT, name_of, open_input, warn
from workbench.pipeline.annotator import Annotator, Done, Task, drafting
from workbench.pipeline.spec import PipelineSpec
from workbench.treebank.conllu import TREEBANK_SUFFIXES, looks_like_treebank
from workbench.treebank.errors import EncodingError, FormatError
from workbench.treebank.rawtext import TextLayout
from workbench.treebank.review import words_only
from workbench.treebank.sentence import Sentence
from workbench.treebank.streaming import (
    Chunk,
    Stretch,
    as_plain_text,
    chunks_of,
    text_stretches,
    treebank_stretches,
)


class Job:
    def __init__(
        self,
        file: Path,
        layout: str | None,
        encoding: str | None,
        spec: PipelineSpec,
        overwrite: bool = False,
    ) -> None:
        self._file, self._name = file, name_of(file)
        self._layout, self._encoding, self._overwrite = layout, encoding, overwrite
        self._annotator = Annotator(spec)

    def portions(self, task: Task) -> Iterator[list[Sentence]]:
        """Without any sentences that cannot be read."""
        return ([sentence for sentence in done.sentences if sentence.words] for done in self._run(task))

    def parsed(self) -> Iterator[bytes]:
        held: list[Sentence] = []
        for done in self._run(drafting):
            held += done.sentences
            if self._layout != "conllu":
                yield "".join(sentence.source for sentence in held).encode()
                held = []
            elif done.closes and done.closes.treebank:
                yield done.closes.treebank.to_bytes(held)
                held = []

    def _run(self, task: Task) -> Iterator[Done]:
        _tune_the_interpreter()
        hidden = True if sys.stdout.isatty() else None
        with tqdm(unit=" words", unit_scale=True, disable=hidden, leave=False, delay=5) as bar:
            for done in self._annotator.run(task, self._stretches()):
                bar.update(sum(len(sentence.words) for sentence in done.sentences))
                yield done

    def _stretches(self) -> Iterator[Stretch]:
        is_empty = True
        for stretch in self._read():
            is_empty &= not stretch.blocks
            self._warn_of_problems(stretch)
            yield (
                stretch._replace(blocks=list(map(words_only, stretch.blocks))) if self._overwrite else stretch
            )
        if is_empty:
            warn(f"{self._name} has no text")

    def _read(self) -> Iterator[Stretch]:
        with open_input(self._file) as stream:
            chunks: Iterator[Chunk] = chunks_of(stream)
            first = next(chunks)
            is_treebank = self._file.suffix.lower() in TREEBANK_SUFFIXES or looks_like_treebank(first.data)
            self._layout = self._layout or ("conllu" if is_treebank else "text")
            chunks = chain([first], chunks)
            if self._layout == "conllu":
                yield from treebank_stretches(chunks, self._name)
            else:
                prefix = "stdin" if self._file == STANDARD_INPUT else self._file.stem
                layout = cast(TextLayout, self._layout)
                try:
                    chunks, encoding = as_plain_text(chunks, self._name, self._encoding, self._say)
                    yield from text_stretches(
                        chunks, self._name, prefix=prefix, layout=layout, encoding=encoding, say=self._say
                    )
                except EncodingError as error:
                    raise FormatError(f"{error} with --encoding") from None

    def _say(self, remark: str) -> None:
        warn(f"{self._name}: {remark}")

    def _warn_of_problems(self, stretch: Stretch) -> None:
        if stretch.treebank and any(sentence.problem for sentence in stretch.blocks):
            for sentence, line in zip(stretch.blocks, stretch.treebank.first_lines(), strict=True):
                if sentence.problem:
                    line += stretch.first_line - 1 + sentence.problem_line
                    warn(f"{self._name}, line {line}: {sentence.problem}; it is not parsed")


def _tune_the_interpreter() -> None:
    # A thread that returns from torch waits this long for the interpreter, thousands of times a second.
    sys.setswitchinterval(0.0001)
    # Words form no cycles, and going through torch's objects takes a tenth of a second each time.
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
