"""The text of a Rich Text Format file, by striprtf."""

import re

from striprtf.striprtf import rtf_to_text

# striprtf would put a bar after each table cell, and the address after each link. Matching `\\` skips it.
_CELL_END = re.compile(r"(\\\\)|\\(?:nest)?cell(?![a-z])")
_LINK = re.compile(r'HYPERLINK(?=\s+")')


def rtf_text(markup: str) -> str:
    """Each paragraph and table cell has a blank line after it."""
    markup = _CELL_END.sub(lambda match: match[1] or r"\par", _LINK.sub("", markup))
    text: str = rtf_to_text(markup)
    # RTF writes an emoji or a rare Chinese character as a surrogate pair.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\n", "\n\n")
