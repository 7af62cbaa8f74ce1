"""The order in which drafts would teach the most: greedy coverage of the text's frequent words and pairs.

The parser's doubt is a worse guide. It favours odd sentences, and misses conventions that it is sure of.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from workbench.treebank.sentence import Sentence

# What a word or a pair still counts for, each time that it has been taught.
_DISCOUNT = 0.5
# Reading and approving a sentence costs about as much as checking this many words.
_OVERHEAD = 2

Feature = str | tuple[str, str]


def teaching_order(drafts: Sequence[Sentence], taught: Iterable[Sentence] = ()) -> Iterator[int]:
    """Indexes of `drafts`. Each is the one with the most to teach per word, after those before it."""
    features = list(map(_features, drafts))
    others = Counter(feature for each in features for feature in each)
    worth = {feature: count - 1.0 for feature, count in others.items()}

    def cover(taught: set[Feature]) -> None:
        for feature in taught & worth.keys():
            worth[feature] *= _DISCOUNT

    def entry(index: int) -> tuple[float, int]:
        return -round(sum(map(worth.__getitem__, features[index])), 6) / (
            len(drafts[index].words) + _OVERHEAD
        ), index

    for sentence in taught:
        cover(_features(sentence))
    # Worth only falls, so an entry needs working out again only when it comes to the top.
    heap = sorted(map(entry, range(len(drafts))))
    while heap:
        index = heapq.heappop(heap)[1]
        if heap and (present := entry(index)) > heap[0]:
            heapq.heappush(heap, present)
        else:
            cover(features[index])
            yield index


def _features(sentence: Sentence) -> set[Feature]:
    forms = [form.lower() for form in sentence.forms]
    return {*forms, *pairwise(["", *forms, ""])}
