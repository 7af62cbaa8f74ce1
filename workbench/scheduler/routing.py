"""Which models a sentence goes to, as its `# parser` and `# segmenter` comments record."""

from workbench.pipeline.spec import ADAPTED
from workbench.scheduler.eligibility import is_manual
from workbench.store.languages import default_model, language_of
from workbench.store.standards import WordStandard
from workbench.treebank.review import is_approved
from workbench.treebank.sentence import Sentence


def model_for(sentence: Sentence, preferred: str = "") -> str:
    """A draft's own model; else the preferred one, the one that drafted it, or the one for its language."""
    named = "" if is_manual(sentence) else (sentence.comment("parser") or "").removesuffix(ADAPTED)
    first, second = (preferred, named) if is_approved(sentence) else (named, preferred)
    return first or second or default_model(language_of(sentence.text))


def words_for(sentence: Sentence) -> WordStandard | None:
    return WordStandard.read(sentence.comment("segmenter"))


def with_word_standard(sentence: Sentence, source: WordStandard | None) -> Sentence:
    is_chinese = language_of(sentence.text) == "zh"
    return sentence.with_comment("segmenter", str(source) if source and is_chinese else None)
