"""The models that a server offers: installed ones only, by name."""

import functools
import threading
from collections.abc import Sequence
from itertools import chain

from iso639 import Lang, is_language

from workbench.errors import WorkbenchError
from workbench.pipeline.annotator import Annotator, Task, segmenting
from workbench.pipeline.spec import PipelineSpec
from workbench.store.catalog import Kind, installed_models
from workbench.store.languages import default_model, default_models, language_of
from workbench.treebank.sentence import Sentence

# The time and memory that a sentence takes grow with the square of its length.
LONGEST_SENTENCE = 1000
_MOST_LOADED = 3


class Models:
    def __init__(self, device: str | None) -> None:
        self._load = functools.lru_cache(_MOST_LOADED)(
            lambda name: Annotator(PipelineSpec.of([name], device=device))
        )
        self._turn = threading.Lock()

    def names(self) -> list[str]:
        """A request never starts a download."""
        offered = (model for model in installed_models() if not model.problem and not model.awaits_download)
        return [model.name for model in offered if model.kind is not Kind.EMBEDDING]

    def choose(self, wanted: str, blocks: Sequence[Sentence]) -> str:
        """With no wish, the text's script decides."""
        if not wanted:
            return default_model(language_of(" ".join(block.text for block in blocks[:200])))
        names = self.names()
        name = wanted if wanted in names else default_models().get(_language_in(wanted))
        if name is None:
            raise WorkbenchError(
                f"Requested model '{wanted[:80]}' does not exist. Choose from {', '.join(names)}."
            )
        return name

    def run(self, name: str, task: Task, blocks: Sequence[Sentence]) -> list[Sentence]:
        """One request at a time, since each already uses every core."""
        with self._turn:
            return list(self._load(name).annotate(task, blocks))

    def sentences(self, name: str, blocks: Sequence[Sentence]) -> list[Sentence]:
        found = self.run(name, segmenting, blocks)
        if max(chain([0], (len(sentence.words) for sentence in found))) > LONGEST_SENTENCE:
            raise WorkbenchError(f"This server takes sentences of up to {LONGEST_SENTENCE:,} words.")
        return found


def _language_in(udpipe_name: str) -> str:
    """UDPipe's clients ask for `english-ewt-ud-2.15`, `eng` or `en_gum`. `en-lstn` is only a typing error."""
    start, hyphen, _ = udpipe_name.lower().partition("-")
    if hyphen and start in default_models():
        return ""
    code = start.partition("_")[0]
    for name in filter(is_language, (code, start.replace("_", " ").title())):
        return Lang(name).pt1 or Lang(name).pt3
    return code
