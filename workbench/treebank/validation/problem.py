"""What validation finds."""

from typing import NamedTuple

from workbench.treebank.sentence import NodeId


class Problem(NamedTuple):
    """`code` is the official test's name where there is one. `line` counts from 0 in the sentence."""

    code: str
    message: str
    line: int = 0
    node: NodeId | None = None
    is_error: bool = True
    explanation: str = ""


class Finding(NamedTuple):
    """A problem, and the position of its sentence."""

    position: int
    problem: Problem


class Verdict(NamedTuple):
    """A sentence's own problems, and what the checks across sentences need to know about it."""

    problems: tuple[Problem, ...] = ()
    is_raw: bool = False
    # Features are optional, so a missing one is a problem only in a treebank that has any.
    problems_if_features: tuple[Problem, ...] = ()
    has_features: bool = False
    sent_id: str | None = None
    parallel_id: str | None = None
    starts_paragraph: bool = False
    ends_without_space: bool = False
    has_enhanced_graph: bool | None = None  # None if the sentence is too broken to tell
    has_enhancement: bool = False
    has_empty_node: bool = False
    enhanced_orphan: Problem | None = None

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.is_error]
