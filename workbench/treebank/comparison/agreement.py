"""Inter-annotator agreement: attachment scores, Cohen's kappa and confusion matrices."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from workbench.treebank.comparison.words import WordAlignment
from workbench.treebank.review import is_approved
from workbench.treebank.sentence import Sentence, Word

LAYERS: dict[str, Callable[[Word], str]] = {
    "Relations": lambda word: word.udeprel,
    "Relations with subtypes": lambda word: word.deprel,
    "UPOS": lambda word: word.upos,
    "XPOS": lambda word: word.xpos,
}


@dataclass
class ConfusionMatrix:
    """`counts[mine, theirs]` is how many words got that pair of labels."""

    counts: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def labels(self) -> list[str]:
        return sorted({label for pair in self.counts for label in pair})

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa. It is undefined when both sides use one and the same label throughout."""
        mine: Counter[str] = Counter()
        theirs: Counter[str] = Counter()
        for (my_label, their_label), count in self.counts.items():
            mine[my_label] += count
            theirs[their_label] += count
        total = self.counts.total()
        agreed = sum(self.counts[label, label] for label in mine)
        by_chance = sum(mine[label] * theirs[label] for label in mine)
        return None if by_chance == total**2 else (agreed * total - by_chance) / (total**2 - by_chance)


@dataclass
class Agreement:
    """Scores are F1, as in the official UD scorer, so neither side is the gold one.

    A word that is divided differently counts against every score, and is left out of the confusions.
    """

    sentences: int = 0
    unapproved: int = 0
    """The shared sentences that were left out."""
    my_words: int = 0
    their_words: int = 0
    same_words: int = 0
    same_heads: int = 0
    same_arcs: int = 0
    confusions: dict[str, ConfusionMatrix] = field(
        default_factory=lambda: {name: ConfusionMatrix() for name in LAYERS}
    )

    def add(self, mine: Sequence[Sentence], theirs: Sequence[Sentence]) -> None:
        """Count a stretch of text that both sides have approved. Untouched drafts would always agree."""
        # Split copies, or a large document would go on holding every word of itself in memory.
        mine, theirs = ([Sentence.from_source(s.source) for s in side] for side in (mine, theirs))
        if not (mine and theirs):
            return
        if any(sentence.problem or not is_approved(sentence) for sentence in (*mine, *theirs)):
            self.unapproved += len(mine)
            return
        alignment = WordAlignment.of(mine, theirs)
        self.sentences += len(mine)
        self.my_words += len(alignment.mine)
        self.their_words += len(alignment.theirs)
        pairs = list(alignment.pairs())
        attached = [(a, b) for a, b in pairs if alignment.same_head(a, b)]
        self.same_words += len(pairs)
        self.same_heads += len(attached)
        self.same_arcs += sum(a.udeprel == b.udeprel for a, b in attached)
        for name, label_of in LAYERS.items():
            self.confusions[name].counts.update((label_of(a), label_of(b)) for a, b in pairs)

    @property
    def words(self) -> float:
        return self._f1(self.same_words)

    @property
    def uas(self) -> float:
        return self._f1(self.same_heads)

    @property
    def las(self) -> float:
        """Relation subtypes are ignored."""
        return self._f1(self.same_arcs)

    def _f1(self, agreed: int) -> float:
        return 2 * agreed / (self.my_words + self.their_words or 1)
