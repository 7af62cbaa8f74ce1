"""The public names. torch is loaded with the first model, and Qt never."""

from workbench.api.pipeline import Pipeline
from workbench.api.sentence import Sentence, Word
from workbench.api.stages import Parser, Segmenter, Tagger
from workbench.api.treebank import Treebank
from workbench.errors import WorkbenchError

__all__ = ["Parser", "Pipeline", "Segmenter", "Sentence", "Tagger", "Treebank", "Word", "WorkbenchError"]
