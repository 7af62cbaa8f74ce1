"""What is remembered after one example: a word's lemma, a multiword token, and a word boundary."""

from dataclasses import replace

from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.stages.word_memory import corrected_segmentations, segmentations_in
from workbench.treebank.sentence import Sentence


def remember_words(vocabulary: Vocabulary, gold: Sentence, predicted: Sentence) -> Vocabulary:
    """`predicted` has the base model's words for the same text. The latest sentence has the last word."""
    known = vocabulary.segmentations
    segmentations = known | segmentations_in(gold, known) | corrected_segmentations(gold, predicted)
    return replace(vocabulary, lemmas=_with_lemmas(vocabulary.lemmas, gold), segmentations=segmentations)


def _with_lemmas(known: dict[str, dict[str, list[str]]], gold: Sentence) -> dict[str, dict[str, list[str]]]:
    lemmas = dict(known)
    for word in gold.words:
        seen = lemmas.get(word.upos, {}).get(word.form)
        own = [] if word.lemma == word.form else [word.lemma]
        # Among several known lemmas, as of `saw`, the network goes on choosing by the context.
        is_ambiguous = seen is not None and len(seen) > 1 and word.lemma in seen
        if word.lemma != "_" and seen != own and not is_ambiguous:
            lemmas[word.upos] = lemmas.get(word.upos, {}) | {word.form: own}
    return lemmas
