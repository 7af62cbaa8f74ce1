"""Reading raw text or a treebank of any length, a stretch at a time."""

import codecs
import contextlib
import io
import re
import select
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from workbench.treebank.conllu import TreebankFile, declares_columns, parse_treebank
from workbench.treebank.errors import FormatError
from workbench.treebank.ids import numbered_ids
from workbench.treebank.limits import MAX_TEXT_BYTES
from workbench.treebank.rawtext import (
    SENTENCE_END,
    TextLayout,
    check_no_controls,
    decoding,
    detect_encoding,
    raw_blocks,
)
from workbench.treebank.sentence import Sentence

# Enough lines to tell at which width a text is wrapped.
CHUNK_BYTES = 200_000
_PAUSE_SECONDS = 0.3
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_TREEBANK_GAP = re.compile(rb'\n(?:[ \t\r"]*\n)+')
_CLOSED_LINE = re.compile(r"""[.!?。！？…]["'”’」』)）]*\s*\n\Z""")


class Chunk(NamedTuple):
    data: bytes
    pauses: bool = False
    """Whether the writer has nothing more for now, and may be waiting for an answer."""


class Stretch(NamedTuple):
    blocks: list[Sentence]
    pauses: bool = False
    treebank: TreebankFile | None = None
    """The lines that the blocks came from, so that they can be written back as they were."""
    first_line: int = 1


def chunks_of(stream: io.BufferedIOBase) -> Iterator[Chunk]:
    """Chunks are full unless the writer pauses, so a pipe is cut in the same places as a file."""
    data = b""
    while more := stream.read1(CHUNK_BYTES - len(data)):
        data += more
        if len(data) >= CHUNK_BYTES or (more.endswith(b"\n") and not _has_more(stream)):
            yield Chunk(data, len(data) < CHUNK_BYTES)
            data = b""
    yield Chunk(data)


def _has_more(stream: io.BufferedIOBase) -> bool:
    with contextlib.suppress(OSError):  # Windows cannot ask this of a pipe, nor anyone of bytes in memory.
        return bool(select.select([stream], [], [], _PAUSE_SECONDS)[0])
    return not stream.isatty()


def treebank_stretches(chunks: Iterable[Chunk], name: str) -> Iterator[Stretch]:
    data, line = b"", 1
    for chunk in chain(chunks, [None]):
        data += chunk.data if chunk else b""
        end = _after_last_gap(data, name, line) if chunk else len(data)
        if end:
            treebank = parse_treebank(data[:end], name, line)
            yield Stretch(list(treebank.sentences), bool(chunk and chunk.pauses), treebank, line)
            data, line = data[end:], line + data.count(b"\n", 0, end)


def _after_last_gap(data: bytes, name: str, line: int) -> int:
    if len(data) > MAX_TEXT_BYTES:
        cause = "CoNLL-U Plus is read whole" if declares_columns(data) else "no blank line ends this sentence"
        raise FormatError(f"{name}, line {line}: {cause}, and the limit is {MAX_TEXT_BYTES // 10**6} MB")
    # Parsing may add columns to a CoNLL-U Plus file, and its first line has to name them.
    gaps = () if declares_columns(data) else _TREEBANK_GAP.finditer(data, max(0, len(data) - 2 * CHUNK_BYTES))
    return max((gap.end() for gap in gaps), default=0)


def text_stretches(
    chunks: Iterable[Chunk],
    name: str,
    *,
    prefix: str,
    layout: TextLayout = "text",
    encoding: str | None = None,
) -> Iterator[Stretch]:
    text, line, within_paragraph, ids = "", 1, False, numbered_ids(prefix)
    for more, pauses in chain(_decoded(chunks, encoding, name), [(None, False)]):
        text += more or ""
        end = len(text) if more is None else _place_to_cut(text, layout, pauses)
        if end:
            ready, text = text[:end], text[end:]
            yield Stretch(raw_blocks(ready, layout, ids, name, line, within_paragraph), pauses)
            line += ready.count("\n")
            ends_paragraph = ready.endswith("\n") if layout == "text" else not ready.splitlines()[-1].strip()
            within_paragraph = not ends_paragraph


def _decoded(chunks: Iterable[Chunk], encoding: str | None, name: str) -> Iterator[tuple[str, bool]]:
    """Plain ASCII fits nearly every encoding, so the first chunk that has anything else decides."""
    decoder, line, found = None, 1, encoding or "ascii"
    for data, pauses in chain(chunks, [Chunk(b"")]):
        if found == "ascii" and not encoding and data:
            found, decoder = detect_encoding(data, name), None
        with decoding(found, name, line):
            decoder = decoder or io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(found)(), True)
            text = decoder.decode(data, final=not data)
        check_no_controls(text, found, name, line)
        line += text.count("\n")
        yield text, pauses


def _place_to_cut(text: str, layout: TextLayout, pauses: bool) -> int:
    """How much of the text can be read without what follows it. Nothing, if it is better to wait."""
    last_line_end = text.rfind("\n") + 1
    if layout != "text":
        end = last_line_end
    elif pauses and (_CLOSED_LINE.search(text[-20:]) or text.count("\n") == 1):
        end = len(text)
    elif not pauses and len(text) < CHUNK_BYTES // 2:
        end = 0
    else:
        end = max((gap.end() for gap in _BLANK_LINE.finditer(text)), default=0)
        if not end and not pauses:
            ends = [match.end() for match in SENTENCE_END.finditer(text, endpos=len(text) - 1)]
            at_line_ends = [end + 1 for end in ends if text[end] == "\n"]
            end = max(at_line_ends, default=0) or last_line_end or max(ends, default=0)
    # Text that runs on and on is handed over too, to be refused.
    return end or len(text) * (len(text) > 2 * CHUNK_BYTES)
