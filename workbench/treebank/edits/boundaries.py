"""Re-segmenting a sentence into given words."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from workbench.treebank.edits.words import join_words, split_word
from workbench.treebank.errors import EditError
from workbench.treebank.sentence import Sentence
from workbench.treebank.spacing import without_spaces


def word_ends(forms: Iterable[str]) -> list[int]:
    """Each word's end offset, not counting white space."""
    return list(accumulate(len(without_spaces(form)) for form in forms))


def set_words(sentence: Sentence, forms: Sequence[str]) -> Sentence:
    """Split and join words until they are these. Words that stay whole keep their annotation."""
    if without_spaces("".join(forms)) != without_spaces("".join(sentence.forms)):
        raise EditError("These words do not spell the words of the sentence.")
    wanted = word_ends(forms)
    for cut in sorted(set(wanted).difference(word_ends(sentence.forms))):
        ends = word_ends(sentence.forms)
        index = next(index for index, end in enumerate(ends) if end > cut)
        letters = [offset for offset, letter in enumerate(sentence.words[index].form) if not letter.isspace()]
        sentence = split_word(sentence, index + 1, letters[cut - ends[index]])
    numbers = {end: number for number, end in enumerate(word_ends(sentence.forms), 1)}
    lasts = [numbers[end] for end in wanted]
    for before, last in reversed(list(zip([0, *lasts], lasts, strict=False))):
        if last > before + 1:
            sentence = join_words(sentence, before + 1, last)
    return sentence
