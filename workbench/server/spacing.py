"""UDPipe's record of a text's spacing: `SpacesBefore`, `SpacesAfter`, `SpacesInToken` and `TokenRange`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.treebank.attributes import attribute, with_attribute
from workbench.treebank.sentence import Sentence, Token

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_UNESCAPED = {escape: character for character, escape in _ESCAPES.items()}


def with_spacing_of(
    text: str, sentences: Sequence[Sentence], *, spaces: bool, ranges: bool
) -> list[Sentence]:
    """Record in MISC the spacing or offsets that the tokens have in `text`."""
    tokens = [token for sentence in sentences for token in sentence.tokens()]
    places = list(_token_offsets(text, tokens))
    following = [*(start for start, _ in places[1:]), len(text)]
    miscs: list[str] = []
    for token, (start, end), after in zip(tokens, places, following, strict=False):
        values: dict[str, str | None] = {"TokenRange": f"{start}:{end}"} if ranges else {}
        if spaces:
            if not miscs and start:
                values["SpacesBefore"] = _escaped(text[:start])
            if text[start:end] != token.form:
                values["SpacesInToken"] = _escaped(text[start:end])
            if end == after:
                values["SpaceAfter"] = "No"
            elif text[end:after] != " " or not token.space_after:
                values["SpacesAfter"] = _escaped(text[end:after])
        misc = token.misc
        for key, value in values.items():
            misc = with_attribute(misc, key, value)
        miscs.append(misc)
    remaining = iter(miscs)
    return [_with_token_miscs(sentence, remaining) for sentence in sentences]


def original_text(sentence: Sentence) -> str:
    return "".join(
        _stored(token, "SpacesBefore", "")
        + _stored(token, "SpacesInToken", token.form)
        + _stored(token, "SpacesAfter", token.whitespace)
        for token in sentence.tokens()
    )


def _token_offsets(text: str, tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Each token's offsets in `text`, where it may be decomposed, a ligature or hyphenated."""
    end = 0
    for token in tokens:
        wanted, start = _decomposed("".join(token.form.split())), None
        while wanted and end < len(text):
            piece = _decomposed(text[end])
            if piece and wanted.startswith(piece):
                wanted, start = wanted[len(piece) :], end if start is None else start
            elif piece and unicodedata.combining(piece[0]):
                wanted = wanted.replace(piece, "", 1)  # Normalising puts accents in another order.
            end += 1
        yield end if start is None else start, end


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", text).replace(" ", "")


def _with_token_miscs(sentence: Sentence, miscs: Iterator[str]) -> Sentence:
    words, multiwords = list(sentence.words), {token.first: token for token in sentence.multiwords}
    for token in sentence.tokens():
        first = token.words[0].id.word
        if first in multiwords:
            multiwords[first] = replace(multiwords[first], misc=next(miscs))
        else:
            words[first - 1] = replace(words[first - 1], misc=next(miscs))
    return sentence.replace(words=words, multiwords=multiwords.values())


def _escaped(spaces: str) -> str:
    return spaces.translate(str.maketrans(_ESCAPES))


def _stored(token: Token, key: str, default: str) -> str:
    value = attribute(token.misc, key)
    return (
        default if value is None else re.sub(r"\\.", lambda found: _UNESCAPED.get(found[0], found[0]), value)
    )
