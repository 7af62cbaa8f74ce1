"""Chinese words' pinyin and glosses, as MISC's Translit and Gloss."""

from dataclasses import replace

from workbench.hanzi.readings import Reading, is_written_as, readings_in
from workbench.treebank.attributes import attribute, with_attribute
from workbench.treebank.review import keep_review
from workbench.treebank.sentence import Sentence, Word


def glossed_nodes(sentence: Sentence, *, mend_pinyin: bool = False) -> list[Word]:
    """What MISC has stays, unless `mend_pinyin` has a Translit replaced that is not the word's reading."""
    readings = readings_in(sentence)
    return [
        _glossed(word, readings[word.id], mend_pinyin) if word.id in readings else word
        for word in sentence.nodes
    ]


def glossed(sentence: Sentence, *, mend_pinyin: bool = False) -> Sentence:
    """Nothing is pinned, and a draft stays a draft, since the parser does not write MISC."""
    nodes = glossed_nodes(sentence, mend_pinyin=mend_pinyin)
    if nodes == list(sentence.nodes):
        return sentence
    words, empty_nodes = ([node for node in nodes if bool(node.id.empty) == empty] for empty in (False, True))
    return keep_review(sentence, sentence.replace(words=words, empty_nodes=empty_nodes))


def other_pinyin(word: Word, reading: Reading) -> str | None:
    """The word's Translit, if it is not its reading."""
    written = attribute(word.misc, "Translit")
    return written if written and not is_written_as(reading.syllables, written) else None


def count_other_pinyin(sentence: Sentence) -> int:
    readings = readings_in(sentence)
    return sum(bool(other_pinyin(word, readings[word.id])) for word in sentence.nodes if word.id in readings)


def _glossed(word: Word, reading: Reading, mend_pinyin: bool) -> Word:
    misc, written = word.misc, attribute(word.misc, "Translit")
    if not written or (mend_pinyin and other_pinyin(word, reading)):
        misc = with_attribute(misc, "Translit", reading.pinyin)
        if written and attribute(misc, "LTranslit") == written:
            misc = with_attribute(misc, "LTranslit", reading.pinyin)
    if reading.gloss and not attribute(misc, "Gloss"):
        misc = with_attribute(misc, "Gloss", reading.gloss)
    return replace(word, misc=misc)
