"""Which sentences are learnt. Nothing here loads torch."""

from collections.abc import Sequence
from hashlib import blake2b

from workbench.treebank.review import is_approved
from workbench.treebank.sentence import Sentence
from workbench.treebank.trees import has_whole_tree

LONGEST_LEARNT = 150
MOST_AT_ONCE = 400
# Splitting all of a large treebank into words would take seconds, and double its memory.
_MOST_INSPECTED = 2000


def key_of(sentence: Sentence) -> str:
    """Comments teach nothing, so a new ID or note leaves the key as it is."""
    return blake2b(sentence.body.encode(errors="replace"), digest_size=8).hexdigest()


def is_learnable(sentence: Sentence) -> bool:
    return is_approved(sentence) and len(sentence.words) <= LONGEST_LEARNT and has_whole_tree(sentence)


def choose(sentences: Sequence[Sentence], near: int) -> list[int]:
    """At most MOST_AT_ONCE indexes, in the order to learn them in.

    Up to half are from all over, each with a label or a construction that the ones before it lack. The rest
    are those nearest to `near`, which are likely to be of the same genre as what comes next.
    """
    if len(sentences) <= MOST_AT_ONCE:
        return list(range(len(sentences)))
    varied: list[int] = []
    seen: set[tuple[str, ...]] = set()
    for index in range(0, len(sentences), len(sentences) // _MOST_INSPECTED + 1):
        if len(varied) < MOST_AT_ONCE // 2 and (new := _constructions(sentences[index]) - seen):
            seen |= new
            varied.append(index)
    others = sorted(set(range(len(sentences))).difference(varied), key=lambda index: abs(index - near))
    return varied + others[: MOST_AT_ONCE - len(varied)][::-1]


def _constructions(sentence: Sentence) -> set[tuple[str, ...]]:
    words = sentence.words
    return {(word.upos, word.deprel) for word in words} | {
        (word.upos, word.xpos, word.feats) for word in words
    }
