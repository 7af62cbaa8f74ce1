"""The lines of a sentence: words, empty nodes and multiword tokens."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from workbench.treebank.attributes import attribute

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")

_NODE_ID = re.compile(r"(0|[1-9][0-9]{0,8})(?:\.([1-9][0-9]{0,8}))?")


class NodeId(NamedTuple):
    """Word 3 is (3, 0), and the first empty node after it is (3, 1). IDs sort in sentence order."""

    word: int
    empty: int = 0

    @classmethod
    def parse(cls, text: str) -> "NodeId":
        match = _NODE_ID.fullmatch(text)
        if not match:
            raise ValueError(f"{text!r} is not the ID of a word or an empty node")
        return cls(int(match[1]), int(match[2] or 0))

    def __str__(self) -> str:
        return f"{self.word}.{self.empty}" if self.empty else str(self.word)


ROOT = NodeId(0)


class EnhancedArc(NamedTuple):
    head: NodeId
    deprel: str

    def __str__(self) -> str:
        return f"{self.head}:{self.deprel}"


@lru_cache(maxsize=4096)
def _parse_deps(deps: str) -> tuple[EnhancedArc, ...]:
    items = (item.partition(":") for item in deps.split("|"))
    return tuple(
        EnhancedArc(NodeId.parse(head), deprel)
        for head, _, deprel in items
        if deprel and _NODE_ID.fullmatch(head)
    )


def universal_relation(deprel: str) -> str:
    """`nmod` for `nmod:poss`."""
    return deprel.partition(":")[0]


@dataclass(frozen=True, slots=True)
class Word:
    """A word or an empty node. `head` is 0 for the root and None for a word that is not attached."""

    id: NodeId
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: int | None = None
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"
    extra: tuple[str, ...] = ()

    @property
    def enhanced(self) -> tuple[EnhancedArc, ...]:
        """The arcs in DEPS, without any item that is not `head:relation`."""
        return _parse_deps(self.deps)

    @property
    def udeprel(self) -> str:
        """DEPREL without its subtype."""
        return universal_relation(self.deprel)

    @property
    def has_projective_head(self) -> bool:
        """Whether the last two columns are CoNLL-X's PHEAD and PDEPREL rather than DEPS and MISC."""
        return self.deps.isdecimal()

    def column(self, name: str) -> str:
        """One of `COLUMNS`, as the file has it."""
        value = getattr(self, name)
        return "_" if value is None else str(value)

    def with_tags(self, lemma: str, upos: str, xpos: str, feats: str) -> "Word":
        """A copy with new tags. This and `with_arc` run for every word, and `replace` is much slower."""
        return Word(
            self.id,
            self.form,
            lemma,
            upos,
            xpos,
            feats,
            self.head,
            self.deprel,
            self.deps,
            self.misc,
            self.extra,
        )

    def with_arc(self, head: int | None, deprel: str) -> "Word":
        return Word(
            self.id,
            self.form,
            self.lemma,
            self.upos,
            self.xpos,
            self.feats,
            head,
            deprel,
            self.deps,
            self.misc,
            self.extra,
        )

    @property
    def line(self) -> str:
        head = "_" if self.head is None else str(self.head)
        described = (self.form, self.lemma, self.upos, self.xpos, self.feats)
        return "\t".join((str(self.id), *described, head, self.deprel, self.deps, self.misc, *self.extra))


@dataclass(frozen=True, slots=True)
class MultiwordToken:
    """A range line. `between` holds LEMMA to DEPS, which are blank but for a rare `Typo=Yes`."""

    first: int
    last: int
    form: str
    misc: str = "_"
    between: tuple[str, ...] = ("_",) * 7
    extra: tuple[str, ...] = ()

    @property
    def line(self) -> str:
        return "\t".join((f"{self.first}-{self.last}", self.form, *self.between, self.misc, *self.extra))


class Token(NamedTuple):
    """A unit of the written text: one word, or a multiword token and its words."""

    form: str
    words: tuple[Word, ...]
    misc: str

    @property
    def space_after(self) -> bool:
        return attribute(self.misc, "SpaceAfter") != "No"

    @property
    def whitespace(self) -> str:
        """The space that follows the token in the text, if any."""
        return " " if self.space_after else ""
