"""Character encoding detection and decoding, for raw text."""

import codecs
import contextlib
import re
from collections.abc import Iterator

from workbench.treebank.errors import EncodingError, FormatError

# Left to choose among all that it knows, chardet takes short Windows text for MacLatin2, or ASCII for HZ.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "iso2022_jp_2", "cp949", "cp874"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u", "cp866"),
)
# Web pages also declare these, in a `<meta charset>` that chardet reads.
_HTML_CANDIDATES = ("iso8859-1", "iso8859-9", "iso8859-15", "euc_kr", "shift_jis_2004")
_AS_IN_BROWSERS = {"iso8859-1": "cp1252", "iso8859-9": "cp1254", "euc_kr": "cp949", "shift_jis_2004": "cp932"}
_HTML_HEAD_BYTES = 4096
# The encoding is judged from two blocks of this size, of which the first is the first that is not ASCII.
# A stray byte after them is then an error in its own line, and not evidence against the whole file.
BLOCK_BYTES = 1024
# Below this confidence, chardet's answers are wrong about as often as right.
_MIN_CONFIDENCE = 0.05
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
# DOS ended a text file with this.
CTRL_Z = "\x1a"


def decode_text(data: bytes, encoding: str | None = None, name: str = "the text") -> tuple[str, str]:
    """The text, and the encoding used: the one given, or else the one detected."""
    encoding = encoding or detect_encoding(data, name)
    with decoding(encoding, name):
        text = data.decode(encoding)
    check_no_controls(text, encoding, name)
    return text.removeprefix("\ufeff").rstrip(CTRL_Z), encoding


def detect_encoding(data: bytes, name: str, *, is_html: bool = False) -> str:
    """chardet's guess. An uncertain one gives UTF-8, so that decoding reports the bad byte."""
    import chardet

    start = sample_start(data) or 0
    head = data[: min(start, _HTML_HEAD_BYTES)] if is_html else b""
    result = chardet.detect(
        head + data[start : start + 2 * BLOCK_BYTES].rstrip(CTRL_Z.encode()),
        include_encodings=_CANDIDATES + _HTML_CANDIDATES if is_html else _CANDIDATES,
        compat_names=False,
        no_match_encoding="utf-8",
    )
    if result["encoding"] is None:
        raise FormatError(f"{name}: this is a binary file, not text; save it as text, HTML, RTF, Word or PDF")
    # A curly quote or two is all the evidence that Windows-1252 often leaves.
    is_certain = result["confidence"] >= _MIN_CONFIDENCE or result["encoding"] == "cp1252"
    if not is_certain:
        return "utf-8"
    return _AS_IN_BROWSERS.get(result["encoding"], result["encoding"])


def sample_start(data: bytes) -> int | None:
    """Where the first block that is not ASCII starts."""
    found = _NOT_ASCII.search(data)
    return found.start() - found.start() % BLOCK_BYTES if found else None


def is_utf8(encoding: str) -> bool:
    return codecs.lookup(encoding).name in ("ascii", "utf-8", "utf-8-sig")


@contextlib.contextmanager
def decoding(encoding: str, name: str, first_line: int = 1) -> Iterator[None]:
    """Names the cause, and the line, when decoding fails."""
    try:
        b"\0\0\0\0".decode(encoding, "ignore")  # Refuses codecs that are not for text, such as zlib.
        yield
    except LookupError:
        raise FormatError(f"{encoding!r} is not an encoding; try utf-8, utf-16, gb18030 or big5") from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "ignore")
        line = first_line + len(f"{before}.".splitlines()) - 1
        raise EncodingError(
            f"{name}, line {line}: this is not {encoding}, because of the byte "
            f"0x{error.object[error.start]:02X}; correct that character, or choose another encoding"
        ) from None
    except UnicodeError:
        raise EncodingError(f"{name}: this is not {encoding}; choose another encoding") from None


def check_no_controls(text: str, encoding: str, name: str, first_line: int = 1) -> None:
    if control := _CONTROL.search(text):
        line = first_line + text.count("\n", 0, control.start())
        raise EncodingError(
            f"{name}, line {line}: the control character U+{ord(control[0]):04X} suggests a binary file, "
            f"or that it is not {encoding}; delete that character, or choose another encoding"
        )
