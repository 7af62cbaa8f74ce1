"""The mutable copy of a sentence that an edit works on."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from workbench.treebank.attributes import attribute, with_attribute
from workbench.treebank.edits.spans import follow_spans
from workbench.treebank.errors import EditError
from workbench.treebank.limits import MAX_SENTENCE_WORDS
from workbench.treebank.references import Renumbering, renumber
from workbench.treebank.review import Pin, carry_review, pins_of
from workbench.treebank.sentence import ROOT, MultiwordToken, NodeId, Sentence, Word
from workbench.treebank.spacing import follow_tokens

_FIRST_PROVISIONAL_ID = 10**8


def checked_text(value: str, column: str) -> str:
    """Normalise typed text for a column, or raise EditError if the column cannot hold it."""
    value = unicodedata.normalize("NFC", value.strip())
    if not value and column == "form":
        raise EditError("A form cannot be empty.")
    if "\t" in value or len(value.splitlines()) > 1 or "\0" in value:
        raise EditError(f"{column.upper()} cannot hold a tab or a line break.")
    if column not in ("form", "lemma", "misc") and len(value.split()) > 1:
        raise EditError(f"{column.upper()} cannot hold a space.")
    return value or "_"


class Workpiece:
    """Nodes keep their old IDs, and new ones get provisional IDs, until `finish` renumbers everything.

    So an edit adds, removes and attaches nodes without ever adjusting a number.
    """

    def __init__(self, sentence: Sentence) -> None:
        if sentence.problem:
            raise EditError(f"Mend this sentence's CoNLL-U first: {sentence.problem}.")
        self.original = sentence
        self.nodes = {node.id: node for node in sentence.nodes}
        self.order = list(self.nodes)
        self.multiwords = list(sentence.multiwords)
        self.comments = list(sentence.comments)
        self.pins = set(pins_of(sentence))
        self.has_enhanced_graph = any(node.enhanced for node in sentence.nodes)
        # True where the removed words are not deleted, but stay behind in another sentence.
        self.is_excerpt = False
        # The nodes that now cover each original node's text, which is what spans follow.
        self.node_map = {node: [node] for node in self.nodes}
        self._successors: dict[NodeId, NodeId | None] = {}
        self._provisional = count(_FIRST_PROVISIONAL_ID)

    def __getitem__(self, node: NodeId | int) -> Word:
        try:
            return self.nodes[_as_id(node)]
        except KeyError:
            raise EditError(f"This sentence has no word {node}.") from None

    @property
    def words(self) -> list[Word]:
        return [self.nodes[node] for node in self.order if not node.empty]

    def update(self, node: NodeId | int, **columns: Any) -> None:
        self.nodes[_as_id(node)] = replace(self[node], **columns)

    def add(self, form: str, *, after: NodeId, empty: bool = False) -> NodeId:
        """Add a blank node. `after` may be ROOT."""
        position = 0 if after == ROOT else self.order.index(self[after].id) + 1
        node = NodeId(next(self._provisional), int(empty))
        self.order.insert(position, node)
        self.nodes[node] = Word(node, form)
        return node

    def add_part(self, form: str, *, of: int, after: NodeId) -> int:
        """Add a blank word that was a part of word `of`, and so lies in the same spans."""
        part = self.add(form, after=after)
        self.node_map[NodeId(of)].append(part)
        return part.word

    def remove(self, node: NodeId | int, successor: NodeId | None = None) -> None:
        """Remove a node. References to it pass to its successor, or are dropped."""
        node = self[node].id
        del self.nodes[node]
        self.order.remove(node)
        self._successors[node] = successor
        self.node_map[node] = [successor] if successor else []

    def pin(self, node: NodeId | int, *columns: str) -> None:
        if not _as_id(node).empty:
            self.pins.update(Pin(_as_id(node).word, column) for column in columns)

    def ancestors(self, word: int) -> Iterator[int]:
        """A word's head, its head's head and so on, each once even in a cycle."""
        seen = set()
        while (head := self[word].head) and head not in seen:
            seen.add(head)
            yield head
            word = head

    def depth(self, word: int) -> int:
        return sum(1 for _ in self.ancestors(word))

    def multiword_of(self, word: int) -> MultiwordToken | None:
        position = self.order.index(self[word].id)
        for token in self.multiwords:
            if self.order.index(NodeId(token.first)) <= position <= self.order.index(NodeId(token.last)):
                return token
        return None

    def update_multiword(self, token: MultiwordToken, **columns: Any) -> MultiwordToken:
        updated = self.multiwords[self.multiwords.index(token)] = replace(token, **columns)
        return updated

    def token_attributes(self, word: int, keys: tuple[str, ...]) -> dict[str, str | None]:
        """Attributes from the MISC of the token that holds a word."""
        misc = (self.multiword_of(word) or self[word]).misc
        return {key: attribute(misc, key) for key in keys}

    def set_token_attributes(self, word: int, values: dict[str, str | None]) -> None:
        multiword = self.multiword_of(word)
        misc = (multiword or self[word]).misc
        for key, value in values.items():
            if attribute(misc, key) != value:
                misc = with_attribute(misc, key, value)
        if multiword:
            self.update_multiword(multiword, misc=misc)
        elif not self[word].has_projective_head:
            self.update(word, misc=misc)

    def take_token_attributes(self, word: int, keys: tuple[str, ...]) -> dict[str, str | None]:
        values = self.token_attributes(word, keys)
        self.set_token_attributes(word, dict.fromkeys(keys))
        return values

    def set_space_after(self, word: int, space: bool) -> None:
        self.set_token_attributes(
            word, {"SpaceAfter": None} if space else {"SpaceAfter": "No", "SpacesAfter": None}
        )

    def finish(self) -> Sentence:
        """The edited sentence, with IDs, references, ranges, pins and `# text` brought into line."""
        if len(self.words) > MAX_SENTENCE_WORDS:
            raise EditError(f"A sentence cannot have more than {MAX_SENTENCE_WORDS:,} words.")
        ids = self._final_ids()
        nodes = [self.nodes[node] for node in self.order]
        if any(old != new for old, new in ids.items()):
            nodes = follow_spans(self.original.nodes, nodes, self.node_map, self.is_excerpt)
            nodes = [renumber(node, ids) for node in nodes]
        numbers = {
            old.word: new.word for old, new in ids.items() if new and old in self.nodes and not old.empty
        }
        sentence = Sentence(
            (node for node in nodes if not node.id.empty),
            sorted(
                (
                    replace(token, first=numbers[token.first], last=numbers[token.last])
                    for token in self.multiwords
                ),
                key=lambda token: token.first,
            ),
            (node for node in nodes if node.id.empty),
            self.comments,
        )
        if text := sentence.comment("text"):
            sentence = sentence.with_comment(
                "text", follow_tokens(text, self.original.surface_text(), sentence.surface_text())
            )
        pins = (Pin(numbers[pin.word], pin.column) for pin in self.pins if pin.word in numbers)
        return carry_review(self.original, sentence, pins)

    def _final_ids(self) -> Renumbering:
        ids: dict[NodeId, NodeId | None] = {ROOT: ROOT}
        latest = ROOT
        for node in self.order:
            latest = NodeId(latest.word, latest.empty + 1) if node.empty else NodeId(latest.word + 1)
            ids[node] = latest
        return ids | {node: successor and ids[successor] for node, successor in self._successors.items()}


def _as_id(node: NodeId | int) -> NodeId:
    return node if isinstance(node, NodeId) else NodeId(node)
