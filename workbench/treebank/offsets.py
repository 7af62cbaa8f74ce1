"""Where each word stands in its sentence's text."""

import re
from itertools import accumulate

from workbench.treebank.sentence import Sentence, Token
from workbench.treebank.spacing import without_spaces

Span = tuple[int, int]


def word_offsets(sentence: Sentence) -> tuple[str, list[Span]]:
    """The text, and each word's start and end in it. A `# text` that the tokens do not spell is ignored.

    The words of a multiword token divide it if they spell it (*do*, *n't*), and else share it (*de*, *le*).
    """
    tokens, text = sentence.tokens(), sentence.text
    if tokens and without_spaces(text) != without_spaces("".join(token.form for token in tokens)):
        text = sentence.surface_text()
    letters = [match.start() for match in re.finditer(r"\S", text)]
    spans, done = [], 0
    for token in tokens:
        for start, end in _within(token):
            spans.append((letters[done + start], letters[done + end - 1] + 1) if end > start else (0, 0))
        done += len(without_spaces(token.form))
    return text, spans


def _within(token: Token) -> list[Span]:
    """Each word's place in the token, not counting spaces."""
    whole, forms = without_spaces(token.form), [without_spaces(word.form) for word in token.words]
    if "".join(forms) != whole:
        return [(0, len(whole))] * len(forms)
    return [(end - len(form), end) for form, end in zip(forms, accumulate(map(len, forms)), strict=True)]
