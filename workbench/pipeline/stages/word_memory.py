"""Word boundaries and multiword tokens that a person has corrected, and applying them to other sentences."""

from collections.abc import Iterator, Mapping, Sequence

from workbench.pipeline.models.multiwords import Expander, lookup_form
from workbench.treebank import edits
from workbench.treebank.edits.boundaries import word_ends
from workbench.treebank.sentence import Sentence, Token

Segmentation = list[list[str]]
"""For each token, its form and then, if it is a multiword token, its words."""

_MOST_TOKENS = 6


def corrected_segmentations(gold: Sentence, predicted: Sentence) -> dict[str, Segmentation]:
    """The shortest stretches, between boundaries that both have, which they divide differently."""
    gold_tokens, predicted_tokens = gold.tokens(), predicted.tokens()
    ends, predicted_ends = (word_ends(t.form for t in tokens) for tokens in (gold_tokens, predicted_tokens))
    counts = {end: count for count, end in enumerate(predicted_ends, 1)}
    found, start, predicted_start = {}, 0, 0
    for stop, end in enumerate(ends, 1):
        if end in counts:
            stretch = gold_tokens[start:stop]
            if _segmentation(stretch) != _segmentation(predicted_tokens[predicted_start : counts[end]]):
                found[_key(stretch)] = _segmentation(stretch)
            start, predicted_start = stop, counts[end]
    return found


def segmentations_in(sentence: Sentence, known: Mapping[str, Segmentation]) -> dict[str, Segmentation]:
    """How a sentence divides whichever of the known stretches it has."""
    return {_key(run): _segmentation(run) for run in _runs(sentence.tokens()) if _key(run) in known}


def with_remembered_words(sentence: Sentence, known: Mapping[str, Segmentation]) -> Sentence:
    """A stretch is divided again only where the sentence has a token boundary at both of its ends."""
    chosen: list[Sequence[Token]] = []
    for run in _runs(sentence.tokens()):
        if _key(run) in known and not (chosen and run[0].words[0].id <= chosen[-1][-1].words[-1].id):
            chosen.append(run)
    for run in reversed(chosen):
        if _segmentation(run) != known[_key(run)]:
            sentence = _divided(sentence, run, known[_key(run)])
    return sentence


def _divided(sentence: Sentence, run: Sequence[Token], segmentation: Segmentation) -> Sentence:
    first, last = run[0].words[0].id.word, run[-1].words[-1].id.word
    if first < last:
        sentence = edits.join_words(sentence, first, last)
    for number, (form, *_) in enumerate(segmentation[:-1], first):
        sentence = edits.split_word(sentence, number, len(form))
    for number, (form, *words) in reversed(list(enumerate(segmentation, first))):
        if words:
            cased = Expander({form: words}).expand(sentence.words[number - 1].form)
            sentence = edits.expand_word(sentence, number, cased) if len(cased) > 1 else sentence
    return sentence


def _runs(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """From left to right, and the longest first."""
    for start in range(len(tokens)):
        for stop in range(min(start + _MOST_TOKENS, len(tokens)), start, -1):
            yield tokens[start:stop]


def _key(tokens: Sequence[Token]) -> str:
    return lookup_form("".join(token.form + token.whitespace for token in tokens).rstrip())


def _segmentation(tokens: Sequence[Token]) -> Segmentation:
    return [
        [lookup_form(token.form), *(lookup_form(word.form) for word in token.words if len(token.words) > 1)]
        for token in tokens
    ]
