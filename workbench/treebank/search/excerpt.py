"""A sentence's text, and where some of its words stand in it."""

from collections.abc import Collection
from typing import NamedTuple

from workbench.treebank.sentence import NodeId, Sentence


class Excerpt(NamedTuple):
    text: str
    spans: tuple[tuple[int, int], ...] = ()  # from the first character to just after the last


def excerpt(sentence: Sentence, nodes: Collection[NodeId], lead: int | None = None) -> Excerpt:
    """With `lead`, the text starts about that many characters before the first of `nodes`."""
    text, starts, spans = "", [0], []
    for token in Sentence.from_source(sentence.source).tokens():
        starts.append(len(text))
        if "".join(word.form for word in token.words) == token.form:
            parts = [(word.form, word.id in nodes) for word in token.words]
        else:
            parts = [(token.form, any(word.id in nodes for word in token.words))]
        for form, is_marked in parts:
            if is_marked:
                spans.append((len(text), len(text) + len(form)))
            text += form
        text += token.whitespace
    text = text.removesuffix(" ")
    if lead is None or not spans or spans[0][0] <= lead:
        return Excerpt(text, tuple(spans))
    cut = next((start for start in starts if spans[0][0] - lead <= start <= spans[0][0]), spans[0][0])
    return Excerpt("…" + text[cut:], tuple((start - cut + 1, end - cut + 1) for start, end in spans))
