"""The state of a transition parser, and the moves that change it."""

from enum import StrEnum
from typing import NamedTuple

from workbench.algorithms.scores import ROOT

__all__ = ["ROOT", "Configuration", "Move", "Transition"]


class Move(StrEnum):
    SHIFT = "Shift"
    LEFT_ARC = "Left-Arc"
    RIGHT_ARC = "Right-Arc"
    REDUCE = "Reduce"
    FINISH = "Finish"


class Transition(NamedTuple):
    move: Move
    label: str = ""

    def __str__(self) -> str:
        return f"{self.move}({self.label})" if self.label else self.move.value


class Configuration(NamedTuple):
    """Words count from 1. `heads` and `labels` have a place for ROOT too, so that a word is its own index."""

    stack: tuple[int, ...]
    front: int
    """The first word of the buffer, which holds all the words from there on."""
    heads: tuple[int | None, ...]
    labels: tuple[str, ...]

    @classmethod
    def initial(cls, words: int) -> "Configuration":
        return cls((ROOT,), 1, (None,) * (words + 1), ("",) * (words + 1))

    @property
    def buffer(self) -> range:
        return range(self.front, len(self.heads))

    def pushed(self) -> "Configuration":
        return Configuration((*self.stack, self.front), self.front + 1, self.heads, self.labels)

    def without(self, word: int) -> "Configuration":
        """Remove `word`, which is one of the top two items, from the stack."""
        stack = self.stack[:-1] if self.stack[-1] == word else (*self.stack[:-2], self.stack[-1])
        return Configuration(stack, self.front, self.heads, self.labels)

    def with_arc(self, head: int, word: int, label: str) -> "Configuration":
        heads = (*self.heads[:word], head, *self.heads[word + 1 :])
        return Configuration(
            self.stack, self.front, heads, (*self.labels[:word], label, *self.labels[word + 1 :])
        )
