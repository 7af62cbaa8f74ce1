"""Splitting one sentence's CoNLL-U lines into nodes, and joining them again.

A block that splits is joined to exactly the same text, so editing one line leaves the others alone.
"""

from collections.abc import Iterator
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from workbench.treebank.git_conflicts import has_conflict_marker
from workbench.treebank.limits import MAX_SENTENCE_WORDS
from workbench.treebank.nodes import COLUMNS, MultiwordToken, NodeId, Word


class Nodes(NamedTuple):
    words: tuple[Word, ...] = ()
    multiwords: tuple[MultiwordToken, ...] = ()
    empty_nodes: tuple[Word, ...] = ()
    problem: str | None = None
    problem_line: int = 0

    def in_file_order(self) -> Iterator[Word | MultiwordToken]:
        if not self.multiwords and not self.empty_nodes:
            return iter(self.words)
        lines: list[Word | MultiwordToken] = [*self.multiwords, *self.words, *self.empty_nodes]
        return iter(sorted(lines, key=_position))


def _position(node: Word | MultiwordToken) -> tuple[int, int]:
    return node.id if isinstance(node, Word) else (node.first, -1)


class _LineError(Exception):
    """Why a line cannot be read."""


def split_block(source: str) -> Nodes:
    """Parse a block's word lines. On an error there are no nodes, but a `problem` and its line."""
    lines = source.rstrip("\n").split("\n")
    start = next((offset for offset, line in enumerate(lines) if not line.startswith("#")), len(lines))
    if start == len(lines) or not lines[start]:
        return Nodes(problem="there are comments but no words; remove the blank line after them")
    if len(lines) - start > 2 * MAX_SENTENCE_WORDS:
        return Nodes(problem=_TOO_LONG, problem_line=start)
    reader = _Reader()
    for offset in range(start, len(lines)):
        try:
            reader.read(lines[offset], offset)
        except _LineError as error:
            if has_conflict_marker(lines[offset]):
                return Nodes(problem=_GIT_CONFLICT, problem_line=offset)
            return Nodes(problem=str(error), problem_line=offset)
    return reader.finish(start)


_GIT_CONFLICT = "git has left a merge conflict here; open the file in the window to resolve it"
_TOO_LONG = f"the sentence has over {MAX_SENTENCE_WORDS:,} words; end each sentence with a blank line"


class _Reader:
    def __init__(self) -> None:
        self.words: list[Word] = []
        self.multiwords: list[MultiwordToken] = []
        self.empty_nodes: list[Word] = []
        # The highest word that a HEAD or a range names, and the line that names it.
        self.furthest = 0
        self.furthest_line = 0

    def read(self, line: str, offset: int) -> None:
        # Most values repeat: sharing them keeps a million split words within a few hundred megabytes.
        fields = [*map(intern, line.split("\t"))]
        if line.startswith("#"):
            raise _LineError("a comment stands among the words; move it up, or put a blank line before it")
        if len(fields) < len(COLUMNS):
            raise _LineError(f"a word line needs 10 columns separated by tabs, and this has {len(fields)}")
        named = self._read_range(fields) if "-" in fields[0] else self._read_node(fields)
        if named > self.furthest:
            self.furthest, self.furthest_line = named, offset

    def _read_node(self, fields: list[str]) -> int:
        label, form, lemma, upos, xpos, feats, head_label, deprel, deps, misc, *extra = fields
        node, head = _node_id(label), _head(head_label)
        word = Word(node, form, lemma, upos, xpos, feats, head, deprel, deps, misc, tuple(extra))
        if node.empty:
            self._check_empty_node(node)
            self.empty_nodes.append(word)
        elif node.word == len(self.words) + 1:
            self.words.append(word)
        else:
            remedy = "a blank line may be missing" if node.word == 1 else "number the words in order"
            raise _LineError(f"the ID is {label} where {len(self.words) + 1} is expected; {remedy}")
        return head or 0

    def _check_empty_node(self, node: NodeId) -> None:
        last = self.empty_nodes[-1].id if self.empty_nodes else NodeId(-1)
        expected = NodeId(len(self.words), last.empty + 1 if last.word == len(self.words) else 1)
        if node != expected:
            raise _LineError(f"the empty node is numbered {node} where {expected} is expected")
        if self.multiwords and self.multiwords[-1].first > len(self.words):
            raise _LineError(f"the empty node {node} stands after a range line; move it before that line")

    def _read_range(self, fields: list[str]) -> int:
        label = fields[0]
        if not all(part.isdecimal() for part in label.split("-", 1)):
            raise _LineError(
                f"the ID {label[:20]!r} is no range such as 3-4; a spreadsheet may have made it a date"
            )
        first, last = map(_node_id, label.split("-"))
        if last < first:
            raise _LineError(f"the range {label} runs backwards")
        if self.multiwords and first.word <= self.multiwords[-1].last:
            raise _LineError(f"the range {label} overlaps the one before it")
        if first.word != len(self.words) + 1:
            raise _LineError(f"the range {label} must stand directly before word {first}")
        between, extra = tuple(fields[2:9]), tuple(fields[10:])
        self.multiwords.append(MultiwordToken(first.word, last.word, fields[1], fields[9], between, extra))
        return last.word

    def finish(self, start: int) -> Nodes:
        count = len(self.words)
        if self.furthest > count:
            problem = f"the line refers to word {self.furthest}, but the sentence ends at word {count}"
            return Nodes(problem=problem, problem_line=self.furthest_line)
        if not count:
            return Nodes(problem="the sentence has empty nodes but no words", problem_line=start)
        if count > MAX_SENTENCE_WORDS:
            return Nodes(problem=_TOO_LONG, problem_line=start)
        return Nodes(tuple(self.words), tuple(self.multiwords), tuple(self.empty_nodes))


@lru_cache(maxsize=1024)
def _node_id(label: str) -> NodeId:
    try:
        return NodeId.parse(label)
    except ValueError:
        raise _LineError(f"the ID {label[:20]!r} is not of the form 3, 3-4 or 3.1") from None


@lru_cache(maxsize=1024)
def _head(label: str) -> int | None:
    if label == "_":
        return None
    if not (label.isdecimal() and len(label) < 10 and str(int(label)) == label):
        raise _LineError(f"HEAD is {label[:20]!r}; it must be a word's number, 0 for the root, or _")
    return int(label)
