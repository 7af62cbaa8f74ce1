"""Spans that MISC marks with brackets: the mentions of `Entity`, their links, and the elements of `XML`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.treebank.attributes import attribute, split_items
from workbench.treebank.sentence import NodeId, Word

ENTITY, XML = "Entity", "XML"
# Links such as `e1<e2`, written on the first word of the mention of `e2`.
LINKS = ("Bridge", "SplitAnte")
SPAN_KEYS = (ENTITY, XML, *LINKS)

_ENTITY_BRACKET = re.compile(r"\((?P<opening>[^()]+)(?P<single>\))?|(?P<closing>[^()]+)\)")
_XML_TAG = re.compile(r"<(?P<end>/?)(?P<name>[^\s<>/]*)[^<>]*>")
_PART_NUMBER = re.compile(r"\[(\d+)/\d+\]")
_POSITIONS = re.compile(r"\d{1,6}(,\d{1,6})*")


@dataclass(frozen=True)
class Span:
    """`opening` and `closing` are the brackets' texts. One is empty if it is not in this sentence."""

    key: str
    opening: str
    closing: str
    # Runs of nodes. Only a discontinuous mention has more than one.
    parts: tuple[tuple[NodeId, ...], ...]

    @property
    def nodes(self) -> tuple[NodeId, ...]:
        return tuple(node for part in self.parts for node in part)

    @property
    def is_whole(self) -> bool:
        """Whether both brackets are in this sentence."""
        return bool(self.opening and self.closing)

    @property
    def is_mention(self) -> bool:
        return self.key == ENTITY and self.is_whole

    @property
    def heads(self) -> tuple[NodeId, ...]:
        """The nodes that a mention's `head` or `minspan` field counts to."""
        field = self._head_field()
        if field is None:
            return ()
        return tuple(self.nodes[int(position) - 1] for position in self.opening.split("-")[field].split(","))

    def moved(self, parts: tuple[tuple[NodeId, ...], ...], heads: Sequence[NodeId]) -> "Span":
        moved = replace(self, parts=parts)
        field = self._head_field()
        if field is None:
            return moved
        fields = self.opening.split("-")
        fields[field] = ",".join(str(index) for index, node in enumerate(moved.nodes, 1) if node in heads)
        return replace(moved, opening="-".join(fields))

    def _head_field(self) -> int | None:
        # `# global.Entity` names the fields, but only a document's first sentence has it. In every
        # released scheme the positions are the first numbers after the entity's ID and type.
        if not self.is_mention:
            return None
        for index, field in enumerate(self.opening.split("-")):
            if index >= 2 and _POSITIONS.fullmatch(field):
                fits = all(1 <= int(position) <= len(self.nodes) for position in field.split(","))
                return index if fits else None
        return None


def read_spans(nodes: Sequence[Word]) -> list[Span]:
    """The spans over a sentence's nodes, in the order in which they open."""
    mentions = _gather_parts(_match_brackets(nodes, ENTITY))
    return [*mentions, *_match_brackets(nodes, XML), *_links(nodes, mentions)]


def span_items(node: Word) -> list[str]:
    return [item for item in split_items(node.misc) if item.partition("=")[0] in SPAN_KEYS]


def unmatched_brackets(nodes: Sequence[Word]) -> list[Span]:
    """The brackets whose partner is not among `nodes`. An empty element such as `<gap/>` needs none."""
    spans = (*_match_brackets(nodes, ENTITY), *_match_brackets(nodes, XML))
    return [span for span in spans if not (span.is_whole or span.opening.endswith("/>"))]


def write_spans(spans: Sequence[Span], order: Sequence[NodeId]) -> dict[tuple[NodeId, str], str]:
    """The value of each attribute on each node."""
    position = {node: index for index, node in enumerate(order)}

    def outermost_first(span: Span) -> tuple[int, int]:
        first = position[span.nodes[0]] if span.opening else -1
        last = position[span.nodes[-1]] if span.closing else len(order)
        return first, first if span.opening.endswith("/>") else -last

    edges = defaultdict(list)
    for span in sorted((part for whole in spans for part in _numbered_parts(whole)), key=outermost_first):
        for node in {span.nodes[0]} if span.key in LINKS else {span.nodes[0], span.nodes[-1]}:
            edges[node, span.key].append(span)
    return {(node, key): _value(node, key, spans) for (node, key), spans in edges.items()}


def _value(node: NodeId, key: str, spans: list[Span]) -> str:
    if key in LINKS:
        return ",".join(span.opening for span in spans)
    opened = [span for span in spans if span.opening and span.nodes[0] == node]
    closed = [span for span in reversed(spans) if span.closing and span.nodes[-1] == node]
    if key == XML:
        return "".join([*(span.opening for span in opened), *(span.closing for span in closed)])
    singles = "".join(f"({span.opening})" for span in opened if span in closed)
    openings = "".join(f"({span.opening}" for span in opened if span not in closed)
    closings = "".join(f"{span.closing})" for span in closed if span not in opened)
    # A closing bracket straight after an opening one would be read as a part of it.
    return closings + openings + singles if openings else singles + closings


def _brackets(value: str, key: str) -> Iterator[tuple[str, str]]:
    """Each bracket as (opening, closing)."""
    if key == XML:
        for tag in _XML_TAG.finditer(value):
            yield ("", tag[0]) if tag["end"] else (tag[0], "")
        return
    for bracket in _ENTITY_BRACKET.finditer(value):
        opening = bracket["opening"] or ""
        yield opening, opening.partition("-")[0] if bracket["single"] else bracket["closing"] or ""


def _closes(closing: str, opening: str, key: str) -> bool:
    if key == XML:
        return not opening.endswith("/>") and f"{opening[1:-1]} ".startswith(f"{closing[2:-1]} ")
    return f"{opening}-".startswith(f"{closing}-")


def _match_brackets(nodes: Sequence[Word], key: str) -> list[Span]:
    ids = tuple(node.id for node in nodes)
    spans: list[Span] = []
    for position, node in enumerate(nodes):
        for opening, closing in _brackets(attribute(node.misc, key) or "", key):
            unclosed = [
                index
                for index, span in enumerate(spans)
                if not opening and not span.closing and _closes(closing, span.opening, key)
            ]
            if unclosed:
                span = spans[unclosed[-1]]
                run = ids[ids.index(span.nodes[0]) : position + 1]
                spans[unclosed[-1]] = Span(key, span.opening, closing, (run,))
            else:
                spans.append(Span(key, opening, closing, ((node.id,),)))
    return spans


def _gather_parts(spans: list[Span]) -> list[Span]:
    """Make one mention of `e1[1/2]` and `e1[2/2]`."""
    mentions: list[Span] = []
    started: dict[str, int] = {}
    for span in spans:
        number = _PART_NUMBER.search(span.closing) if span.is_mention else None
        entity = _PART_NUMBER.sub("", span.closing)
        if number and number[1] == "1":
            started[entity] = len(mentions)
        elif number and entity in started:
            first = mentions[started[entity]]
            opening = _PART_NUMBER.sub("", first.opening, count=1)
            mentions[started[entity]] = Span(ENTITY, opening, entity, first.parts + span.parts)
            continue
        mentions.append(span)
    return mentions


def _numbered_parts(span: Span) -> list[Span]:
    if len(span.parts) == 1 or span.key != ENTITY:
        return [span]
    fields = span.opening.removeprefix(span.closing)
    names = (f"{span.closing}[{number}/{len(span.parts)}]" for number in range(1, len(span.parts) + 1))
    return [Span(ENTITY, name + fields, name, (part,)) for name, part in zip(names, span.parts, strict=True)]


def _links(nodes: Sequence[Word], mentions: list[Span]) -> Iterator[Span]:
    """Each link, over the nodes of the mention that it leads to."""
    for node in nodes:
        for key in LINKS:
            for link in filter(None, (attribute(node.misc, key) or "").split(",")):
                entity = link.partition("<")[2].partition(":")[0]
                found = (span for span in mentions if (span.closing, span.nodes[0]) == (entity, node.id))
                mention = next(found, None)
                yield Span(key, link, entity, mention.parts if mention else ((node.id,),))
