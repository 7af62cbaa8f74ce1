"""Arc-standard and arc-hybrid (Tables 1.3 and 1.4 of the thesis, corrected), and textbook arc-eager."""

from abc import ABC, abstractmethod
from typing import Literal

from workbench.algorithms.transitions.configuration import ROOT, Configuration, Move, Transition

SystemName = Literal["arc-standard", "arc-hybrid", "arc-eager"]
HeadAndDependent = tuple[int, int]

_EMPTY_BUFFER = "the buffer is empty"
_ROOT_IS_NO_DEPENDENT = "ROOT can never be a dependent"


class System(ABC):
    name: str
    moves: tuple[Move, ...] = (Move.SHIFT, Move.LEFT_ARC, Move.RIGHT_ARC)

    @abstractmethod
    def objection(self, state: Configuration, move: Move) -> str | None:
        """Why the move is not allowed, or None if it is."""

    @abstractmethod
    def arc(self, state: Configuration, move: Move) -> HeadAndDependent | None:
        """The arc that a legal move creates, if any."""

    def legal(self, state: Configuration) -> list[Move]:
        """The legal moves. A terminal configuration has none."""
        return [move for move in self.moves if self.objection(state, move) is None]

    def apply(self, state: Configuration, transition: Transition) -> Configuration:
        arc = self.arc(state, transition.move)
        return state.with_arc(*arc, transition.label).without(arc[1]) if arc else state.pushed()


class ArcStandard(System):
    name = "arc-standard"

    def objection(self, state: Configuration, move: Move) -> str | None:
        if move is Move.SHIFT:
            return None if state.buffer else _EMPTY_BUFFER
        if len(state.stack) == 1:
            return "the stack holds only ROOT"
        if state.stack[-2] != ROOT:
            return None
        if move is Move.LEFT_ARC:
            return _ROOT_IS_NO_DEPENDENT
        return "ROOT takes only one word, so it waits until the buffer is empty" if state.buffer else None

    def arc(self, state: Configuration, move: Move) -> HeadAndDependent | None:
        if move is Move.SHIFT:
            return None
        under, top = state.stack[-2:]
        return (top, under) if move is Move.LEFT_ARC else (under, top)


class ArcHybrid(ArcStandard):
    name = "arc-hybrid"

    def objection(self, state: Configuration, move: Move) -> str | None:
        if move is not Move.LEFT_ARC:
            return super().objection(state, move)
        if state.stack[-1] == ROOT:
            return _ROOT_IS_NO_DEPENDENT
        return None if state.buffer else _EMPTY_BUFFER

    def arc(self, state: Configuration, move: Move) -> HeadAndDependent | None:
        return (state.front, state.stack[-1]) if move is Move.LEFT_ARC else super().arc(state, move)


class ArcEager(System):
    """Textbook arc-eager can end with several roots or headless words. Finish attaches them."""

    name = "arc-eager"
    moves = (*System.moves, Move.REDUCE, Move.FINISH)

    def objection(self, state: Configuration, move: Move) -> str | None:
        if not state.stack:
            return "the tree is finished"
        if move is Move.FINISH:
            return "the buffer still holds words" if state.buffer else None
        if not state.buffer:
            return _EMPTY_BUFFER
        top = state.stack[-1]
        if move is Move.LEFT_ARC and top == ROOT:
            return _ROOT_IS_NO_DEPENDENT
        if move is Move.LEFT_ARC and state.heads[top] is not None:
            return "the top of the stack has a head already"
        if move is Move.REDUCE and state.heads[top] is None:
            return "ROOT stays on the stack" if top == ROOT else "the top of the stack has no head yet"
        return None

    def arc(self, state: Configuration, move: Move) -> HeadAndDependent | None:
        if move is Move.LEFT_ARC:
            return state.front, state.stack[-1]
        return (state.stack[-1], state.front) if move is Move.RIGHT_ARC else None

    def apply(self, state: Configuration, transition: Transition) -> Configuration:
        match transition.move:
            case Move.RIGHT_ARC:
                return state.with_arc(state.stack[-1], state.front, transition.label).pushed()
            case Move.REDUCE:
                return state.without(state.stack[-1])
            case Move.FINISH:
                return _finished(state)
        return super().apply(state, transition)


def _finished(state: Configuration) -> Configuration:
    tops = [word for word, head in enumerate(state.heads) if word != ROOT and head in (ROOT, None)]
    root = min(tops, key=lambda word: state.heads[word] is None)
    for word in tops:
        if word != root:
            state = state.with_arc(root, word, "dep")
        elif state.heads[word] is None:
            state = state.with_arc(ROOT, word, "root")
    return state._replace(stack=())


SYSTEMS: dict[str, System] = {system.name: system for system in (ArcStandard(), ArcHybrid(), ArcEager())}
