"""A sequence of transitions on one sentence, with what each move did and what it cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from workbench.algorithms.projectivity import crossings, projectivised
from workbench.algorithms.transitions.configuration import Configuration, Move, Transition
from workbench.algorithms.transitions.hypothesis import Hypothesis
from workbench.algorithms.transitions.oracles import Gold, derivation, has_dynamic_oracle
from workbench.algorithms.transitions.reachability import arcs_lost, can_reach_gold
from workbench.algorithms.transitions.systems import ArcEager, ArcHybrid, System
from workbench.lessons.examples import heads_of, with_arcs
from workbench.treebank.sentence import Sentence

# Arc-standard's lost arcs take time that grows with the fourth power of the words that are left.
_MOST_WORDS_LEFT = 45


class Deliberation(NamedTuple):
    """The neural parser's transition probabilities and beams at each step."""

    model: str
    options: Sequence[Sequence[tuple[Transition, float]]]
    """The likeliest transitions at each step of the winning derivation."""
    beams: Sequence[Sequence[Hypothesis]]


class Row(NamedTuple):
    transition: str
    stack: str
    buffer: str
    arc: str


@dataclass(frozen=True)
class Derivation:
    """Step 0 is the initial configuration, and step n follows the nth transition."""

    system: System
    sentence: Sentence
    transitions: tuple[Transition, ...] = ()

    @classmethod
    def by_oracle(cls, system: System, sentence: Sentence) -> "Derivation":
        return cls(system, sentence, tuple(derivation(system, cls(system, sentence).gold)))

    def then(self, step: int, move: Move) -> "Derivation":
        """A copy that takes `move` after `step`, and drops the later transitions."""
        arc = self.system.arc(self.states[step], move)
        label = (self.gold.labels[arc[1]] if self.gold.heads[arc[1]] == arc[0] else "dep") if arc else ""
        return replace(self, transitions=(*self.transitions[:step], Transition(move, label)))

    @cached_property
    def gold(self) -> Gold:
        """The sentence's tree, with any crossing arcs lifted."""
        return Gold(projectivised(heads_of(self.sentence)), [word.deprel for word in self.sentence.words])

    @cached_property
    def names(self) -> tuple[str, ...]:
        return ("ROOT", *self.sentence.forms)

    @cached_property
    def states(self) -> list[Configuration]:
        states = [Configuration.initial(len(self.sentence.words))]
        for transition in self.transitions:
            states.append(self.system.apply(states[-1], transition))
        return states

    def tree(self, step: int) -> Sentence:
        return with_arcs(self.sentence, self.states[step].heads[1:], self.states[step].labels[1:])

    def attached(self, step: int) -> list[int]:
        """The words that got their heads in this step."""
        before, after = self.states[max(step - 1, 0)].heads, self.states[step].heads
        return [word for word, head in enumerate(after) if head != before[word]]

    def row(self, step: int, most: int | None = None) -> Row:
        """One row of the derivation table, with the stack and the buffer cut to `most` words."""
        state = self.states[step]
        stack, buffer = ([self.names[word] for word in words] for words in (state.stack, state.buffer))
        if most:
            stack = ["…", *stack[-most:]] if len(stack) > most else stack
            buffer = [*buffer[:most], "…"] if len(buffer) > most else buffer
        arcs = (self._arc(state.labels[word], state.heads[word], word) for word in self.attached(step))
        transition = self.transitions[step - 1].move.value if step else ""
        return Row(transition, " ".join(stack), " ".join(buffer), ", ".join(arcs))

    def explanation(self, step: int) -> str:
        if not step:
            return "At the start the stack holds ROOT, and the buffer holds the whole sentence."
        state, move = self.states[step - 1], self.transitions[step - 1].move
        under, top, front = (f"“{(*self.names, '')[word]}”" for word in (0, *state.stack, state.front)[-3:])
        if move is Move.SHIFT:
            return f"Shift moves {front} from the buffer onto the stack."
        if move is Move.REDUCE:
            return f"Reduce takes {top} off the stack, so it can get no more dependents."
        if move is Move.FINISH:
            return "Finish keeps one word as the root, and attaches to it any other root or headless word."
        if move is Move.LEFT_ARC and isinstance(self.system, ArcHybrid | ArcEager):
            return f"Left-Arc makes {front}, first in the buffer, the head of {top}, which leaves the stack."
        if move is Move.LEFT_ARC:
            return f"Left-Arc makes {top}, on top of the stack, the head of {under}, which leaves the stack."
        if isinstance(self.system, ArcEager):
            return f"Right-Arc makes {top} the head of {front}, which moves from the buffer onto the stack."
        return f"Right-Arc makes {under} the head of {top} above it, which leaves the stack."

    def lost(self, step: int) -> list[int]:
        """The words whose gold arcs this step put out of reach."""
        if not step:
            return []
        state = self.states[step - 1]
        is_quick = has_dynamic_oracle(self.system) or len(state.stack) + len(state.buffer) <= _MOST_WORDS_LEFT
        return arcs_lost(self.system, state, self.transitions[step - 1].move, self.gold) if is_quick else []

    def is_on_track(self, step: int) -> bool:
        return can_reach_gold(self.system, self.states[step], self.gold)

    def gold_arcs(self, words: Iterable[int]) -> str:
        return ", ".join(self._arc(self.gold.labels[word], self.gold.heads[word], word) for word in words)

    def obstacle(self) -> str:
        """Why no derivation gives the sentence's own tree, if none does."""
        pairs = crossings(heads_of(self.sentence))
        if not pairs:
            return ""
        words = (self.sentence.words[number - 1] for number in pairs[0])
        first, second = (self._arc(word.deprel, word.head, word.id.word) for word in words)
        return (
            f"{first} crosses {second}, so {self.system.name} cannot reach this tree. "
            "The goal here is the tree in which such arcs are lifted to a higher head."
        )

    def _arc(self, label: str, head: int | None, word: int) -> str:
        return f"{label}({self.names[head or 0]}, {self.names[word]})"
