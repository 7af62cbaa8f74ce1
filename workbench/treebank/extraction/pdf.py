"""The text of a PDF file, by pypdf."""

import io
import logging
import re
from itertools import pairwise
from statistics import median

import pypdf

from workbench.treebank.errors import FormatError

# Lines this much further apart than usual are in different paragraphs.
_PARAGRAPH_GAP = 1.25
_PAGE_NUMBER = re.compile(r"\A\s*\d{1,4}\s*\n|\n\s*\d{1,4}\s*\Z")

# It logs each flaw that it works around, in terms that help no reader.
logging.getLogger("pypdf").setLevel(logging.ERROR)


def pdf_text(data: bytes, name: str) -> tuple[str, str]:
    """The text without page numbers, and a remark on any pages that have none."""
    reader = pypdf.PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise FormatError(f"{name}: this PDF has a password; save a copy without one")
    pages = [_page_text(page).strip() for page in reader.pages]
    if not any(pages):
        raise FormatError(
            f"{name}: this PDF has no text, only pictures; if it is a scan, run OCR on it first"
        )
    blank = pages.count("")
    remark = f"{blank} of its {len(pages)} pages have no text, and may be scans." if blank else ""
    return "\n".join(_PAGE_NUMBER.sub("", page).strip() for page in pages if page), remark


def _page_text(page: pypdf.PageObject) -> str:
    """With a blank line wherever the lines stand apart."""
    lines: list[str] = [""]
    heights: list[float | None] = [None]

    def visit(text: str, page_matrix: list[float], text_matrix: list[float], *_: object) -> None:
        for number, piece in enumerate(text.split("\n")):
            if number:
                lines.append("")
                heights.append(None)
            elif piece.strip() and heights[-1] is None:
                heights[-1] = pypdf.mult(text_matrix, page_matrix)[5]
            lines[-1] += piece

    whole = page.extract_text(visitor_text=visit)
    gaps = [0 if above is None or below is None else above - below for above, below in pairwise(heights)]
    if not any(gap > 0 for gap in gaps):
        return whole
    usual = median(gap for gap in gaps if gap > 0)
    breaks = ("\n\n" if gap > _PARAGRAPH_GAP * usual else "\n" for gap in gaps)
    return "".join(line + end for line, end in zip(lines, breaks, strict=False)) + lines[-1]
