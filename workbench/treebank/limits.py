"""The largest input that is accepted. docs/formats.md states the same figures."""

from workbench.treebank.errors import FormatError

MAX_TREEBANK_BYTES = 1_000_000_000
MAX_TEXT_BYTES = 50_000_000
# A Word document is a zip archive, which is unpacked into memory.
MAX_UNPACKED_BYTES = 200_000_000
MAX_SENTENCE_WORDS = 10_000
# Scripts without spaces have no words until they are segmented.
MAX_SENTENCE_CHARACTERS = 100_000


def check_text_size(size: int, name: str) -> None:
    if size > MAX_TEXT_BYTES:
        raise FormatError(f"{name}: raw text is limited to {MAX_TEXT_BYTES // 10**6} MB; split it")


def check_treebank_size(size: int, name: str) -> None:
    if size > MAX_TREEBANK_BYTES:
        raise FormatError(
            f"{name}: the file is over the limit of {MAX_TREEBANK_BYTES // 10**6:,} MB; split it"
        )
