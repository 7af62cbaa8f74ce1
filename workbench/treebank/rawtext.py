"""Raw text as `# review = raw` blocks, which a document can hold and save before they are parsed."""

import contextlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

import regex

from workbench.treebank.errors import FormatError
from workbench.treebank.ids import numbered_ids
from workbench.treebank.limits import MAX_SENTENCE_CHARACTERS, MAX_SENTENCE_WORDS, MAX_TEXT_BYTES
from workbench.treebank.paragraphs import paragraphs
from workbench.treebank.review import Review
from workbench.treebank.sentence import Sentence

TextLayout = Literal["text", "lines", "tokens"]

# A longer paragraph is cut into several blocks, so that trees keep arriving and Cancel is quick.
_BLOCK_CHARACTERS = 5_000
SENTENCE_END = regex.compile(
    r"""(?:\p{Ll}{4}[.!?][\p{Pe}\p{Pf}"']*(?=\s+\p{Lu})|[。！？।؟]++[\p{Pe}\p{Pf}]*+)\K"""
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_text(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, and the encoding used."""
    _check_size(path.stat().st_size, str(path))
    return decode_text(path.read_bytes(), encoding, str(path))


def decode_text(data: bytes, encoding: str | None = None, name: str = "the text") -> tuple[str, str]:
    """The text, and the encoding used: the one given, or else the one detected."""
    _check_size(len(data), name)
    encoding = encoding or detect_encoding(data, name)
    with decoding(encoding, name):
        text = data.decode(encoding)
    check_no_controls(text, encoding, name)
    return text.removeprefix("\ufeff"), encoding


def detect_encoding(data: bytes, name: str) -> str:
    import chardet

    if encoding := chardet.detect(data, max_bytes=MAX_TEXT_BYTES)["encoding"]:
        return encoding
    raise FormatError(f"{name}: this is a binary file, not text; save it as plain text")


@contextlib.contextmanager
def decoding(encoding: str, name: str, first_line: int = 1) -> Iterator[None]:
    """Names the cause, and the line, when decoding fails."""
    try:
        b"\0\0\0\0".decode(encoding, "ignore")  # Refuses codecs that are not for text, such as zlib.
        yield
    except LookupError:
        raise FormatError(f"{encoding!r} is not an encoding; try utf-8, utf-16, gb18030 or big5") from None
    except UnicodeError as error:
        line = first_line + (
            error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
        )
        raise FormatError(f"{name}, line {line}: this is not {encoding}; choose another encoding") from None


def check_no_controls(text: str, encoding: str, name: str, first_line: int = 1) -> None:
    if control := _CONTROL.search(text):
        line = first_line + text.count("\n", 0, control.start())
        raise FormatError(
            f"{name}, line {line}: the control character U+{ord(control[0]):04X} suggests a binary file, "
            f"or an encoding other than {encoding}"
        )


def raw_sentences(
    text: str, *, layout: TextLayout = "text", prefix: str, taken: Iterable[str] = (), name: str = "the text"
) -> list[Sentence]:
    """A block for each paragraph of running text, or for each line. Blank text gives none."""
    _check_size(len(text), name)
    return raw_blocks(text, layout, numbered_ids(prefix, taken), name)


def raw_blocks(
    text: str,
    layout: TextLayout,
    ids: Iterator[str],
    name: str,
    first_line: int = 1,
    within_paragraph: bool = False,
) -> list[Sentence]:
    """The same for one stretch of a longer text."""
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    sentences: list[Sentence] = []
    within_paragraph = within_paragraph and bool(text.partition("\n")[0].strip())
    for passage, starts_paragraph in _running_text(text) if layout == "text" else _lines(text):
        if len(passage.split()) > MAX_SENTENCE_WORDS or len(passage) > MAX_SENTENCE_CHARACTERS:
            raise FormatError(_too_long(passage, text, name, first_line))
        lines = [
            *["# newpar"] * (starts_paragraph and (bool(sentences) or not within_paragraph)),
            f"# sent_id = {next(ids)}",
            f"# text = {passage}",
            f"# review = {Review.RAW}",
            *[f"# input = {layout}"] * (layout != "text"),
            *raw_lines(passage),
        ]
        sentences.append(Sentence.from_source("\n".join(lines)))
    return sentences


def raw_lines(text: str) -> list[str]:
    """Word lines for text that is not tokenised yet: one for each stretch between spaces."""
    return [f"{number}\t{chunk}" + "\t_" * 8 for number, chunk in enumerate(text.split(), 1)]


def _running_text(text: str) -> Iterator[tuple[str, bool]]:
    for paragraph in paragraphs(text):
        start = 0
        while end := SENTENCE_END.search(paragraph, start + _BLOCK_CHARACTERS, len(paragraph) - 1):
            yield paragraph[start : end.end()].strip(), start == 0
            start = end.end()
        yield paragraph[start:].strip(), start == 0


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """With a sentence a line, only a blank line starts a paragraph."""
    after_blank = True
    for line in map(str.strip, text.splitlines()):
        if line:
            yield line, after_blank
        after_blank = not line


def _too_long(passage: str, text: str, name: str, first_line: int) -> str:
    lines = text.splitlines()
    start = passage[:60]
    found = (
        n
        for n, line in enumerate(lines, first_line)
        if start in line or start.startswith(line.strip() or "\n")
    )
    return (
        f"{name}, line {next(found, first_line)}: over {MAX_SENTENCE_WORDS:,} words or "
        f"{MAX_SENTENCE_CHARACTERS:,} characters run on without a sentence end; "
        "break them up with blank lines"
    )


def _check_size(size: int, name: str) -> None:
    if size > MAX_TEXT_BYTES:
        raise FormatError(f"{name}: raw text is limited to {MAX_TEXT_BYTES // 10**6} MB; split it")
