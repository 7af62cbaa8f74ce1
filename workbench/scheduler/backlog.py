"""The sentences that wait for one kind of job, and how they are cut into batches."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby

from workbench.treebank.sentence import Sentence

# Text is measured in UTF-8 bytes, which come to about five a word in English and in Chinese alike.
BATCH_BYTES = 5_000


class Backlog:
    """An ordered set of sentences, by identity: an edit makes a new object, and duplicates are distinct."""

    def __init__(self) -> None:
        self._sentences: dict[int, Sentence] = {}
        self.bytes = 0

    def __len__(self) -> int:
        return len(self._sentences)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self._sentences.values())

    def __contains__(self, sentence: Sentence) -> bool:
        return id(sentence) in self._sentences

    def add(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            if sentence not in self:
                self._sentences[id(sentence)] = sentence
                self.bytes += size_of(sentence)

    def clear(self) -> None:
        self._sentences.clear()
        self.bytes = 0

    def remove(self, sentences: Iterable[Sentence]) -> bool:
        """Returns whether any of them was waiting."""
        removed = [sentence for sentence in sentences if self._sentences.pop(id(sentence), None)]
        self.bytes -= sum(map(size_of, removed))
        return bool(removed)


def first_batch(
    sentences: Iterable[Sentence], limit: int, key: Callable[[Sentence], Hashable]
) -> list[Sentence]:
    """The first sentence, and those after it that have the same `key` and fit into `limit` bytes."""
    batch: list[Sentence] = []
    _, alike = next(groupby(sentences, key), (None, ()))
    for sentence in alike:
        limit -= size_of(sentence)
        if batch and limit < 0:
            break
        batch.append(sentence)
    return batch


def size_of(sentence: Sentence) -> int:
    return len(sentence.text.encode()) + 1
