"""The query interface and its results."""

from collections.abc import Hashable
from typing import NamedTuple, Protocol

from workbench.treebank.sentence import NodeId, Sentence


class MatchedArc(NamedTuple):
    head: NodeId
    dependent: NodeId
    relation: str
    enhanced: bool


class Match(NamedTuple):
    """The nodes and arcs found, in the order of the query's names. Plain words give nodes alone."""

    nodes: tuple[NodeId, ...]
    arcs: tuple[MatchedArc, ...] = ()


class Hit(NamedTuple):
    """A sentence with at least one match, and its position among the sentences searched."""

    position: int
    sentence: Sentence
    matches: list[Match]


class Query(Hashable, Protocol):
    @property
    def node_names(self) -> tuple[str, ...]: ...

    @property
    def arc_names(self) -> tuple[str, ...]: ...

    def matches(self, sentence: Sentence) -> list[Match]:
        """Every match, from left to right. This does not cache the sentence's parsed words."""
