"""A seeded division into training, development and test sentences."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from workbench.errors import WorkbenchError
from workbench.treebank.markers import starts_document
from workbench.treebank.sentence import Sentence


@dataclass(frozen=True)
class Split:
    """`dev` and `test` are shares of the sentences.

    Sentences with the same text, or else those of one document, stay together, so that no model is
    tested on what it was trained on.
    """

    seed: int
    dev: float = 0.1
    test: float = 0.1
    whole_documents: bool = False

    @property
    def parts(self) -> list[str]:
        """The names of the parts. One with no share is left out."""
        return ["train", *(name for name, share in (("dev", self.dev), ("test", self.test)) if share)]

    def divide(self, sentences: Sequence[Sentence], indexes: Iterable[int]) -> list[list[int]]:
        """The indexes of each of `parts`, in file order. None is empty."""
        if min(self.dev, self.test) < 0 or self.dev + self.test >= 1:
            raise WorkbenchError("The dev and test shares must leave something to train on.")
        groups = self._shuffled_groups(sentences, indexes)
        if len(groups) < len(self.parts):
            unit = "documents" if self.whole_documents else "different sentences"
            raise WorkbenchError(f"This split needs at least {len(self.parts)} {unit}, not {len(groups)}.")
        total = sum(map(len, groups))
        train, *held_out = (groups.pop() for _ in self.parts)
        for part, share in zip(held_out, filter(None, (self.dev, self.test)), strict=True):
            while groups and len(part) + len(groups[-1]) / 2 < share * total:
                part.extend(groups.pop())
        train.extend(index for group in groups for index in group)
        return [sorted(part) for part in (train, *held_out)]

    def _shuffled_groups(self, sentences: Sequence[Sentence], indexes: Iterable[int]) -> list[list[int]]:
        documents = list(accumulate(map(starts_document, sentences))) if self.whole_documents else []
        groups = defaultdict(list)
        for index in indexes:
            key = documents[index] if self.whole_documents else sentences[index].text
            # A hash gives the same order on every version of Python, which a shuffle does not promise.
            groups[hashlib.sha256(f"{self.seed} {key}".encode()).digest()].append(index)
        return [groups[digest] for digest in sorted(groups)]
