"""Text extraction from plain, HTML, RTF, Word and PDF files. Each library is imported on first use."""

import contextlib
import re
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path, PurePath
from typing import NamedTuple

from workbench.treebank.decoding import decode_text, detect_encoding, is_utf8
from workbench.treebank.errors import FormatError
from workbench.treebank.limits import check_text_size


class TextFormat(StrEnum):
    PLAIN = "plain text"
    HTML = "HTML"
    RTF = "RTF"
    WORD = "Word"
    PDF = "PDF"


class ExtractedText(NamedTuple):
    text: str
    format: TextFormat
    encoding: str | None = None
    """None for a format that declares its own."""
    omissions: str = ""
    """A sentence for the user about any part of the file that gave no text."""

    @property
    def remark(self) -> str:
        """What a command says of a file that is not plain UTF-8. Empty for one that is."""
        ways = [] if self.format is TextFormat.PLAIN else [self.format.value]
        if self.encoding and not is_utf8(self.encoding):
            ways.append(f"{self.encoding}; if that is wrong, give --encoding")
        return f"read as {' in '.join(ways)}. {self.omissions}".strip() if ways else ""


_SUFFIXES = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), TextFormat.HTML),
    **dict.fromkeys((".docx", ".doc"), TextFormat.WORD),
    ".pdf": TextFormat.PDF,
}
TEXT_SUFFIXES = (".txt", ".rtf", *_SUFFIXES)
_SIGNATURES = {
    TextFormat.PDF: re.compile(rb"%PDF-[0-9]"),
    TextFormat.WORD: re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    TextFormat.RTF: re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    TextFormat.HTML: re.compile(
        rb"(?is)(?:\xef\xbb\xbf)?(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body)[\s>]"
    ),
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def format_of(start: bytes, name: str) -> TextFormat:
    """By a file's first bytes, since a `.doc` is often RTF and a pipe has no name, or else by its suffix."""
    for text_format, signature in _SIGNATURES.items():
        if signature.match(start):
            return text_format
    return _SUFFIXES.get(PurePath(name).suffix.lower(), TextFormat.PLAIN)


def read_text(path: Path, encoding: str | None = None) -> ExtractedText:
    check_text_size(path.stat().st_size, str(path))
    return extract_text(path.read_bytes(), encoding, str(path))


def extract_text(data: bytes, encoding: str | None = None, name: str = "the text") -> ExtractedText:
    """The text of a file in any of the formats, with its paragraphs. `encoding` is detected if not given."""
    check_text_size(len(data), name)
    text_format, omissions = format_of(data, name), ""
    if text_format is TextFormat.PLAIN:
        text, encoding = decode_text(data, encoding, name)
        return ExtractedText(text, text_format, encoding)
    with _refusing_damage(text_format, name):
        if text_format is TextFormat.HTML:
            from workbench.treebank.extraction.html import html_text

            encoding = encoding or detect_encoding(data, name, is_html=True)
            text = html_text(decode_text(data, encoding, name)[0])
        elif text_format is TextFormat.RTF:
            from workbench.treebank.extraction.rtf import rtf_text

            markup, encoding = decode_text(data.removesuffix(b"\0"), encoding, name)  # WordPad's last byte
            text = rtf_text(markup)
        elif text_format is TextFormat.WORD:
            from workbench.treebank.extraction.word import word_text

            text, encoding = word_text(data, name), None
        else:
            from workbench.treebank.extraction.pdf import pdf_text

            (text, omissions), encoding = pdf_text(data, name), None
    return ExtractedText(_CONTROLS.sub("", text), text_format, encoding, omissions)


@contextlib.contextmanager
def _refusing_damage(text_format: TextFormat, name: str) -> Iterator[None]:
    """The libraries raise all manner of errors on a damaged file."""
    try:
        yield
    except FormatError:
        raise
    except Exception as error:
        raise FormatError(
            f"{name}: this cannot be read as {text_format} ({error}); save it again, or as plain text"
        ) from error
