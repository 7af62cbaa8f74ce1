"""The models that a server offers: installed ones only, by name."""

import functools
import re
import threading
from collections.abc import Sequence
from itertools import chain

from workbench.errors import WorkbenchError
from workbench.pipeline.annotator import Annotator, Stage, segmenting
from workbench.pipeline.catalog import Kind, installed_models, language_of
from workbench.pipeline.stages import Request
from workbench.treebank.sentence import Sentence

# The time and memory that a sentence takes grow with the square of its length.
LONGEST_SENTENCE = 1000
_MOST_LOADED = 3
# How UDPipe's clients name a language, alone or at the start of a model's name such as english-ewt-ud-2.15.
_UDPIPE_NAMES = {"english": "en", "eng": "en", "chinese": "zh", "zho": "zh", "chi": "zh"}
_TREEBANK_CODE = re.compile(r"(en|zh)_[a-z]+")


class Models:
    def __init__(self, device: str | None) -> None:
        self._load = functools.lru_cache(_MOST_LOADED)(lambda name: Annotator(Request([name], device=device)))
        self._turn = threading.Lock()

    def names(self) -> list[str]:
        """A request never starts a download."""
        offered = (model for model in installed_models() if not model.problem and not model.awaits_download)
        return [model.name for model in offered if model.kind is not Kind.EMBEDDING]

    def choose(self, wanted: str, blocks: Sequence[Sentence]) -> str:
        """With no wish, the text's script decides."""
        if not wanted:
            return language_of(" ".join(block.text for block in blocks[:200]))
        names = self.names()
        start = wanted.lower().partition("-")[0]
        code = _TREEBANK_CODE.fullmatch(start)
        name = wanted if wanted in names else code[1] if code else _UDPIPE_NAMES.get(start)
        if name is None:
            raise WorkbenchError(
                f"Requested model '{wanted[:80]}' does not exist. Choose from {', '.join(names)}."
            )
        return name

    def run(self, name: str, stage: Stage, blocks: Sequence[Sentence]) -> list[Sentence]:
        """One request at a time, since each already uses every core."""
        with self._turn:
            return list(self._load(name).annotate(stage, blocks))

    def sentences(self, name: str, blocks: Sequence[Sentence]) -> list[Sentence]:
        found = self.run(name, segmenting, blocks)
        if max(chain([0], (len(sentence.words) for sentence in found))) > LONGEST_SENTENCE:
            raise WorkbenchError(f"This server takes sentences of up to {LONGEST_SENTENCE:,} words.")
        return found
