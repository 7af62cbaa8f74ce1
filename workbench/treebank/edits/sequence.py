"""Inserting and deleting whole sentences. Results map an index to what takes that sentence's place."""

from collections.abc import Collection, Iterable, Sequence

from workbench.treebank.ids import derived_id
from workbench.treebank.markers import inherit_markers, keep_sentences, markers_of, without_markers
from workbench.treebank.sentence import Sentence


def delete_sentences(
    sentences: Sequence[Sentence], indexes: Collection[int]
) -> dict[int, tuple[Sentence, ...]]:
    """Delete sentences of one file. Their `newdoc` and `newpar` pass to the next one that remains."""
    start, stop = min(indexes), max(indexes) + 2
    kept = set(range(stop - start)) - {index - start for index in indexes}
    changes: dict[int, tuple[Sentence, ...]] = dict.fromkeys(indexes, ())
    for offset, sentence in keep_sentences(sentences[start:stop], kept):
        if sentence is not sentences[start + offset]:
            changes[start + offset] = (sentence,)
    return changes


def insert_before(sentence: Sentence, new: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """`new` and then `sentence`, in the document and paragraph that `sentence` was in."""
    markers = markers_of(sentence)
    if not markers or any(map(markers_of, new)):
        return (*new, sentence)
    return (inherit_markers(new[0], markers), *new[1:], without_markers(sentence))


def adopt(pasted: Iterable[Sentence], present: Sequence[Sentence]) -> list[Sentence]:
    """Prepare pasted sentences: make their IDs unique, and drop a repeated `newdoc` or `newpar`."""
    taken = {sentence.sent_id or "" for sentence in present}
    named_markers = {line for sentence in present for line in markers_of(sentence) if "=" in line}
    adopted = []
    for sentence in pasted:
        if sentence.sent_id and sentence.sent_id in taken:
            sentence = without_markers(sentence).with_comment("sent_id", derived_id(sentence.sent_id, taken))
        elif named_markers.intersection(markers_of(sentence)):
            sentence = without_markers(sentence)
        taken.add(sentence.sent_id or "")
        adopted.append(sentence)
    return adopted
