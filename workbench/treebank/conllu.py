"""Reading CoNLL-U, CoNLL-U Plus and CoNLL-X, and writing a file back with only its edited lines changed."""

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path

from workbench.treebank.errors import FormatError, NotATreebankError
from workbench.treebank.layout import COLUMNS_KEY, STANDARD_COLUMNS, Layout
from workbench.treebank.limits import check_treebank_size
from workbench.treebank.sentence import Sentence

TREEBANK_SUFFIXES = (".conllu", ".conllup", ".conll", ".conllx", ".cupt")

# A line that looks blank: spaces, no-break and ideographic ones too, or a spreadsheet's empty cells.
_BLANK = rb'(?:[ \t\r]|\xc2\xa0|\xe3\x80\x80|"")*+'
# What lies before the first sentence, and between two sentences.
_PREAMBLE = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:%s\n)*+(?:#[ \t]*global\.columns[ \t]*=(?P<columns>[^\n]*)\n(?:%s\n)*+)?(?:%s\Z)?"
    % (_BLANK, _BLANK, _BLANK)
)
_GAP = re.compile(rb"\n(?:(?:%s\n)++(?:%s\Z)?|%s\Z)" % (_BLANK, _BLANK, _BLANK))
_WORD_LINE = re.compile(
    rb'^[ "]*[0-9]+"?(?:(?:\t[^\t\n]*){7}|(?: +[^ \n]+){5} +(?:[0-9]+|_)(?: +[^ \n]+){3})', re.MULTILINE
)
_SAMPLE_BYTES = 100_000
# Comments, a spreadsheet's quoted ones, and git's conflict markers.
_NOT_WORD_LINES = (b"#", b'"#', b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>")


@dataclass(frozen=True, eq=False)
class TreebankFile:
    """A file as it was read. `TreebankFile()` is a new file, in the standard layout."""

    sentences: tuple[Sentence, ...] = ()
    layout: Layout = field(default_factory=Layout)
    notices: tuple[str, ...] = ()
    data: bytes = field(default=b"", repr=False)
    # Whether the first edited save rewrites every line in the standard spelling.
    normalises: bool = False
    # Where each sentence starts in `data`, and then where `data` ends.
    offsets: tuple[int, ...] = field(default=(0,), repr=False)

    def to_bytes(self, sentences: Sequence[Sentence] | None = None) -> bytes:
        """The file with `sentences` in place of its own."""
        return self.data if sentences is None else b"".join(self._pieces(sentences))

    def first_lines(self, sentences: Sequence[Sentence] | None = None) -> list[int]:
        """The line, counted from 1, on which each sentence starts in `to_bytes(sentences)`."""
        line_end = self.layout.newline[-1].encode()
        pieces = self._pieces(self.sentences if sentences is None else sentences)
        return list(accumulate((piece.count(line_end) for piece in pieces), initial=1))[1:-1]

    def _pieces(self, sentences: Sequence[Sentence]) -> Iterator[bytes]:
        """The bytes of the preamble, and then of each sentence with its trailing blank lines."""
        preamble = self.data[: self.offsets[0]]
        if tuple(sentences) == self.sentences:
            yield preamble
            yield from map(self._piece, range(len(sentences)))
            return
        positions = {id(sentence): position for position, sentence in enumerate(self.sentences)}
        layout = self.layout
        for sentence in sentences:
            if id(sentence) not in positions:
                layout = layout.with_room_for(sentence.source)
        if self.normalises or layout != self.layout:
            bom = codecs.BOM_UTF8 if preamble.startswith(codecs.BOM_UTF8) else b""
            yield bom + (layout.declaration + layout.newline).encode() if layout.declared else bom
            yield from (_serialise(sentence, layout) for sentence in sentences)
            return
        yield preamble
        kept = {id(sentence) for sentence in sentences}
        following = 0
        for count, sentence in enumerate(sentences, 1):
            position = positions.get(id(sentence))
            if position is not None:
                piece, following = self._piece(position), position + 1
            elif following < len(self.sentences) and id(self.sentences[following]) not in kept:
                piece, following = self._edited_piece(following, sentence), following + 1
            else:
                piece = _serialise(sentence, layout)
            # Only the file's last sentence may lack its blank line.
            if following == len(self.sentences) and count < len(sentences):
                piece = _closed(piece, layout.newline.encode())
            yield piece

    def _piece(self, position: int) -> bytes:
        return self.data[self.offsets[position] : self.offsets[position + 1]]

    def _edited_piece(self, position: int, sentence: Sentence) -> bytes:
        """Serialise an edited sentence, reusing the original bytes of its unchanged lines."""
        old, piece = self.sentences[position], self._piece(position)
        if piece == old.source.encode() and self.layout == Layout():
            return sentence.source.encode()
        newline = self.layout.newline.encode()
        old_lines = _lines(old)
        raw = piece.split(newline[-1:])
        spelling = {line: text.removesuffix(b"\r") for line, text in zip(old_lines, raw, strict=False)}
        endings = {
            line: b"\r\n" if text.endswith(b"\r") else newline[-1:]
            for line, text in zip(old_lines[:-1], raw, strict=False)
        }
        last_line_end = sum(len(text) + 1 for text in raw[: len(old_lines) - 1]) + len(
            spelling[old_lines[-1]]
        )
        lines = _lines(sentence)
        ends = [*(endings.get(line, newline) for line in lines[:-1]), piece[last_line_end:]]
        texts = (spelling.get(line) or self.layout.write_line(line).encode() for line in lines)
        return b"".join(text + end for text, end in zip(texts, ends, strict=True))


def _lines(sentence: Sentence) -> list[str]:
    return sentence.source.rstrip("\n").split("\n")


def _closed(piece: bytes, newline: bytes) -> bytes:
    """`piece` with whatever it lacks of a final blank line."""
    if not piece.endswith(newline[-1:]):
        piece += newline
    return piece + newline if piece.rsplit(newline[-1:], 2)[-2].strip() else piece


def _serialise(sentence: Sentence, layout: Layout) -> bytes:
    if layout.columns == STANDARD_COLUMNS:
        return sentence.source.replace("\n", layout.newline).encode()
    return layout.newline.join([*map(layout.write_line, _lines(sentence)), layout.newline]).encode()


def read_treebank(path: Path) -> TreebankFile:
    check_treebank_size(path.stat().st_size, str(path))
    return parse_treebank(path.read_bytes(), str(path))


def parse_treebank(text: str | bytes, name: str = "text", first_line: int = 1) -> TreebankFile:
    """Split a file into sentences. Lines are parsed lazily, so an error shows as a `problem`."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    check_treebank_size(len(data), name)
    _check_is_text(data, name)
    # Old Mac line ends are as long as LF, so offsets found in the translation hold for the original.
    old_mac = b"\r" in data and b"\n" not in data
    lined = data.replace(b"\r", b"\n") if old_mac else data
    preamble = _PREAMBLE.match(lined)
    assert preamble, "every part of the pattern is optional"
    layout = _find_layout(lined, preamble["columns"], name)
    if old_mac:
        layout = replace(layout, newline="\r")

    sentences, offsets, spaced = [], [preamble.end()], False
    while (start := offsets[-1]) < len(data):
        gap = _GAP.search(lined, start)
        end, following = gap.span() if gap else (len(data), len(data))
        try:
            source, had_spaces = layout.read_block(lined[start:end].decode())
        except UnicodeDecodeError as error:
            line = lined.count(b"\n", 0, start + error.start) + first_line
            raise FormatError(f"{name}, line {line}: this is not UTF-8; save the file as UTF-8") from None
        sentences.append(Sentence.from_source(source))
        offsets.append(following)
        spaced |= had_spaces
    if any(s.body.strip() for s in sentences) and not layout.declared and not _WORD_LINE.search(lined):
        line = lined.count(b"\n", 0, offsets[0]) + len(sentences[0].comments) + first_line
        raise NotATreebankError(
            f"{name}, line {line}: this is not CoNLL, which has a word a line in 10 columns separated by tabs"
        )
    habit = "was saved by a spreadsheet" if layout.spreadsheet else "has spaces for tabs" if spaced else None
    notices = (f"{name} {habit}. Once it is edited, it will be saved as plain CoNLL-U.",) if habit else ()
    return TreebankFile(tuple(sentences), layout, notices, data, habit is not None, tuple(offsets))


def is_treebank(path: Path) -> bool:
    """Whether a file is CoNLL rather than raw text, by its name or else by its first lines."""
    if path.suffix.lower() in TREEBANK_SUFFIXES:
        return True
    with path.open("rb") as file:
        return looks_like_treebank(file.read(_SAMPLE_BYTES))


def looks_like_treebank(data: bytes) -> bool:
    lines = data[:_SAMPLE_BYTES].removeprefix(codecs.BOM_UTF8).splitlines()
    rows = [line for line in lines if line.strip() and not line.startswith(_NOT_WORD_LINES)][:20]
    return declares_columns(data) or 2 * sum(bool(_WORD_LINE.match(row)) for row in rows) > len(rows)


def declares_columns(data: bytes) -> bool:
    """Whether this is CoNLL-U Plus."""
    preamble = _PREAMBLE.match(data[:_SAMPLE_BYTES].replace(b"\r", b"\n"))
    return bool(preamble and preamble["columns"] is not None)


def format_sentence(sentence: Sentence) -> str:
    """The sentence in exactly ten columns, with LF line ends and the closing blank line."""
    rows = (line if line.startswith("#") else "\t".join(line.split("\t")[:10]) for line in _lines(sentence))
    return "\n".join([*rows, "\n"])


def _check_is_text(data: bytes, name: str) -> None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise FormatError(f"{name}, line 1: this is UTF-16, and CoNLL-U is UTF-8; save the file as UTF-8")
    if b"\0" in data[:_SAMPLE_BYTES] and not looks_like_treebank(data):
        raise FormatError(f"{name}: this is a binary file, not a treebank in UTF-8")


def _find_layout(data: bytes, declared: bytes | None, name: str) -> Layout:
    sample = data[:_SAMPLE_BYTES]
    newline = "\r\n" if 2 * sample.count(b"\r\n") > sample.count(b"\n") else "\n"
    # A spreadsheet pads comments and blank lines to the table's width, and doubles quotation marks.
    spreadsheet = bool(re.search(rb'(?m)^(?:#[^\t\n]*)?\t{9,}\r?$|^"#|\t""""\t', sample))
    spreadsheet = spreadsheet and not (b'\t"\t' in sample and b'\t""""\t' in sample)
    if declared is not None:
        columns = tuple(declared.decode(errors="replace").split())
        if not {"ID", "FORM"} <= set(columns) or len(set(columns)) < len(columns):
            raise FormatError(f"{name}, line 1: {COLUMNS_KEY} must name ID and FORM, and no column twice")
        return Layout(newline, columns, True, spreadsheet)
    # MaltParser and others leave out the last two columns of CoNLL-X.
    widths = {line.count(b"\t") + 1 for line in sample.split(b"\n")[:200] if line[:1].isdigit()}
    return Layout(newline, STANDARD_COLUMNS[:8] if widths == {8} else STANDARD_COLUMNS, False, spreadsheet)
