"""Pre-tokenization into atoms, the smallest stretches of text between which a word may end."""

import regex

_ATOM = regex.compile(
    r"""
      (?:https?://|www\.)[!#-;=?-~]*[A-Za-z0-9/=\#_]                       # a web address
    | [A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*   # an e-mail address
    | \p{LC}[\p{LC}\p{M}\N{SOFT HYPHEN}]*                                  # letters of a script that has case
    | \d+(?!\p{M})
    | \X                                                                   # one character as a reader sees it
    """,
    regex.VERBOSE,
)
_CHUNK = regex.compile(r"[^\s\x1c-\x1f]+")
_STRAIGHT_QUOTES = str.maketrans("‘’“”„´", "''\"\"\"'")

_EMOJI = regex.compile(r"(?:(?=\p{Emoji_Presentation}|.\N{VARIATION SELECTOR-16})\X)+")

SHAPES = ("other", "lower", "title", "upper", "mixed", "number", "caseless")


def atom_spans(text: str) -> list[tuple[int, int]]:
    """Pre-tokenizes a text. Every character that is not white space lies in exactly one span."""
    return [atom.span() for chunk in _CHUNK.finditer(text) for atom in _ATOM.finditer(text, *chunk.span())]


def atoms_of(text: str) -> list[str]:
    return [text[start:end] for start, end in atom_spans(text)]


def straighten(text: str) -> str:
    """Replaces curly quotes, which treebanks seldom have, with straight ones. The length is unchanged."""
    return text.translate(_STRAIGHT_QUOTES)


def is_emoji(text: str) -> bool:
    return not text.isascii() and bool(_EMOJI.fullmatch(text))


def stand_in(text: str) -> str:
    """Normalises a token for the encoder: an emoji becomes an emoticon, and an address a placeholder."""
    if is_emoji(text):
        return ":)"
    return "http://www.example.com" if text.startswith(("http://", "https://", "www.")) else straighten(text)


def shape_of(text: str) -> int:
    """The capitalisation, which uncased encoders cannot see, as an index into SHAPES."""
    if text.islower():
        shape = "lower"
    elif text.istitle():
        shape = "title"
    elif text.isupper():
        shape = "upper"
    elif text.lower() != text:
        shape = "mixed"
    elif text[:1].isdigit():
        shape = "number"
    else:
        shape = "caseless" if text[:1].isalpha() else "other"
    return SHAPES.index(shape)
