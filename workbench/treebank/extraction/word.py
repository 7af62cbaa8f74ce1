"""The text of a Word document, by python-docx."""

import io
import zipfile

import docx

from workbench.treebank.errors import FormatError
from workbench.treebank.limits import MAX_UNPACKED_BYTES

# Not text: what a tracked change removed, a text box's copy for old versions of Word, and ruby readings.
_SHOWN = "not(ancestor::w:del | ancestor::w:moveFrom | ancestor::w:rt | ancestor::*[local-name()='Fallback'])"


def word_text(data: bytes, name: str) -> str:
    """The body, with its tables and text boxes and with tracked changes accepted, a paragraph at a time."""
    _check_package(data, name)
    # `Document.paragraphs` would leave out tables, text boxes, content controls and tracked insertions.
    runs = docx.Document(io.BytesIO(data)).element.xpath(f".//w:p//w:r[{_SHOWN}]")
    paragraphs: dict[object, list[str]] = {}
    for run in runs:
        paragraphs.setdefault(next(run.iterancestors("{*}p")), []).append(run.text)
    return "\n\n".join(map("".join, paragraphs.values()))


def _check_package(data: bytes, name: str) -> None:
    if data.startswith(b"\xd0\xcf"):
        raise FormatError(f"{name}: this is an old .doc file, or has a password; save it as an open .docx")
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if not any(part.filename.startswith("word/") for part in parts):
        raise FormatError(f"{name}: this is not a Word document; save it as text, HTML, RTF, Word or PDF")
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise FormatError(f"{name}: it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB; split it")
