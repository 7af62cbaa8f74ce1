"""Which models a sentence goes to, as its `# parser` and `# segmenter` comments record."""

from workbench.pipeline.catalog import language_of
from workbench.pipeline.stages import WordSource
from workbench.scheduler.eligibility import is_manual
from workbench.treebank.review import is_approved
from workbench.treebank.sentence import Sentence


def model_for(sentence: Sentence, preferred: str = "") -> str:
    """A draft's own model; else the preferred one, the one that drafted it, or the one for its script."""
    named = "" if is_manual(sentence) else sentence.comment("parser")
    first, second = (preferred, named) if is_approved(sentence) else (named, preferred)
    return first or second or language_of(sentence.text)


def words_for(sentence: Sentence) -> WordSource | None:
    return WordSource.read(sentence.comment("segmenter"))


def with_word_source(sentence: Sentence, source: WordSource | None) -> Sentence:
    is_chinese = language_of(sentence.text) == "zh"
    return sentence.with_comment("segmenter", str(source) if source and is_chinese else None)
