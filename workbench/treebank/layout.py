"""A file's CoNLL dialect (columns, line ends, quoting), and conversion to and from standard CoNLL-U."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from workbench.treebank.nodes import COLUMNS

STANDARD_COLUMNS = tuple(name.upper() for name in COLUMNS)
COLUMNS_KEY = "global.columns"

_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_SPACE_AT_A_LINE_END = re.compile(r"\n(?: |(?<= \n))")


@dataclass(frozen=True)
class Layout:
    """`columns` are the file's own, in its order. `declared` says that its first line names them."""

    newline: str = "\n"
    columns: tuple[str, ...] = STANDARD_COLUMNS
    declared: bool = False
    spreadsheet: bool = False

    @cached_property
    def extra_columns(self) -> tuple[str, ...]:
        """The names of the values in `Word.extra`."""
        return tuple(name for name in self.columns if name not in STANDARD_COLUMNS)

    @cached_property
    def _standard_order(self) -> tuple[str, ...]:
        return STANDARD_COLUMNS + self.extra_columns

    def read_block(self, text: str) -> tuple[str, bool]:
        """A block as standard CoNLL-U, and whether it had spaces in place of tabs."""
        text = text.lstrip("\ufeff") + "\n"
        if "\r" in text:
            text = text.replace("\r", "\n") if self.newline == "\r" else re.sub(r"\r+\n", "\n", text)
        word_lines = text.count("\n") - text.count("\n#") - text.startswith("#")
        padded = _SPACE_AT_A_LINE_END.search(text) or text.startswith(" ")
        regular = text.count("\t") == word_lines * (len(self.columns) - 1) and not padded
        if regular and self.columns == self._standard_order and not self.spreadsheet:
            return text + "\n", False
        lines = text[:-1].split("\n")
        if self.spreadsheet:
            lines = [_unquote(line) for line in lines]
        tabbed = [self._with_tabs(line) for line in lines]
        spaced = any(old.count("\t") < new.count("\t") for old, new in zip(lines, tabbed, strict=True))
        return "\n".join([*map(self._read_line, tabbed), "\n"]), spaced

    def _with_tabs(self, line: str) -> str:
        if line.lstrip().startswith("#"):
            return line.lstrip()
        if line.count("\t") >= len(self.columns) - 1:
            return line.strip(" ")
        # Wide gaps first, because a form may hold a single space.
        for gap in (r" *\t[ \t]*| {2,}", r"[ \t]+"):
            cells = re.split(gap, line.strip(" \t"))
            if len(cells) == len(self.columns):
                return "\t".join(cells)
        return line

    def _read_line(self, line: str) -> str:
        cells = line.split("\t")
        if line.startswith("#") or len(cells) != len(self.columns):
            return line
        named = dict(zip(self.columns, cells, strict=True))
        return "\t".join(named.get(name, "_") for name in self._standard_order)

    def write_line(self, line: str, origin: "Layout | None" = None) -> str:
        """A standard line in this file's columns. `origin` is the file that it comes from, if another."""
        cells, names = line.split("\t"), (origin or self)._standard_order
        if line.startswith("#") or not len(STANDARD_COLUMNS) <= len(cells) <= len(names):
            return line
        named = dict(zip(names, cells, strict=False))
        return "\t".join(named.get(name, "_") for name in self.columns)

    def with_room_for(self, source: str) -> "Layout":
        """This layout, with any standard column added that it lacks and that `source` fills."""
        if set(STANDARD_COLUMNS) <= set(self.columns):
            return self
        rows = [line.split("\t") for line in source.split("\n") if not line.startswith("#")]
        needed = tuple(
            name
            for position, name in enumerate(STANDARD_COLUMNS)
            if name not in self.columns and any(row[position] != "_" for row in rows if position < len(row))
        )
        if not needed:
            return self
        return replace(self, columns=self.columns + needed if self.declared else STANDARD_COLUMNS)

    @property
    def declaration(self) -> str:
        return f"# {COLUMNS_KEY} = {' '.join(self.columns)}"


def _unquote(line: str) -> str:
    cells = re.sub(r'(?:\t(?:"")?)+\Z', "", line).split("\t")
    cells = [m[1].replace('""', '"') if (m := _QUOTED_CELL.fullmatch(cell)) else cell for cell in cells]
    if cells[0].startswith("#"):
        return "\t".join(cells)
    # A sheet pads every row to its width, so an empty cell is a blank value and not a missing column.
    cells += [""] * (min(line.count("\t") + 1, len(STANDARD_COLUMNS)) - len(cells))
    return "\t".join(cell or "_" for cell in cells)
