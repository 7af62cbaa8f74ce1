"""A beam search hypothesis: a configuration, its score and a back-pointer."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.algorithms.transitions.configuration import Configuration, Transition


class Hypothesis(NamedTuple):
    state: Configuration
    score: float = 0.0
    """The sum of its transitions' log-probabilities."""
    last: Transition | None = None
    before: "Hypothesis | None" = None

    @property
    def transitions(self) -> list[Transition]:
        return list(self._backwards())[::-1]

    def _backwards(self) -> Iterator[Transition]:
        step: Hypothesis | None = self
        while step and step.last:
            yield step.last
            step = step.before
