"""The official validator's checks across sentences, computed from per-sentence verdicts."""

import re
from collections.abc import Iterator

from workbench.treebank.validation.problem import Finding, Problem, Verdict

_PARALLEL_ID = re.compile(r"([^/]+/[^/]+)(?:/(?:alt(?P<alt>[0-9]+))?(?:part(?P<part>[0-9]+))?)?")


class Survey:
    """Add each sentence's verdict in order, then ask for the findings."""

    def __init__(self, level: int = 5) -> None:
        self.raw_paragraphs = 0
        self._level = level
        self._found: list[Finding] = []
        self._if_features: list[Finding] = []
        self._if_empty_nodes: list[Finding] = []
        self._has_features = self._has_empty_nodes = self._has_enhancement = False
        self._with_deps: list[int] = []
        self._without_deps: list[int] = []
        self._sent_ids: set[str] = set()
        self._parallel_ids: set[str] = set()
        self._last_numbers: dict[tuple[str, str], int | None] = {}
        self._glued_position: int | None = None

    def add(self, position: int, verdict: Verdict) -> None:
        for problem in verdict.problems:
            self._found.append(Finding(position, problem))
        self.raw_paragraphs += verdict.is_raw
        if self._level < 2:
            return
        if verdict.sent_id in self._sent_ids:
            self._report(position, "non-unique-sent-id", f"Non-unique sent_id attribute '{verdict.sent_id}'.")
        elif verdict.sent_id:
            self._sent_ids.add(verdict.sent_id)
        if verdict.parallel_id:
            self._check_parallel_id(position, verdict.parallel_id)
        if verdict.starts_paragraph and self._glued_position == position:
            message = "A document or paragraph starts here, but the last token before it says SpaceAfter=No."
            self._report(position, "spaceafter-newdocpar", message)
        if verdict.ends_without_space:
            self._glued_position = position + 1
        if verdict.has_enhanced_graph is not None:
            (self._with_deps if verdict.has_enhanced_graph else self._without_deps).append(position)
        for problem in verdict.problems_if_features:
            self._if_features.append(Finding(position, problem))
        if verdict.enhanced_orphan:
            self._if_empty_nodes.append(Finding(position, verdict.enhanced_orphan))
        self._has_features |= verdict.has_features
        self._has_empty_nodes |= verdict.has_empty_node
        self._has_enhancement |= verdict.has_enhancement

    def findings(self, *, complete: bool = True) -> list[Finding]:
        """In no order. Until all sentences are added, what is said of the whole treebank is left out."""
        return [
            *self._found,
            *(self._if_features if self._has_features else ()),
            *(self._if_empty_nodes if self._has_empty_nodes else ()),
            *(self._enhanced_graphs() if complete else ()),
        ]

    def _enhanced_graphs(self) -> Iterator[Finding]:
        having, lacking = self._with_deps, self._without_deps
        if having and lacking:
            # One cause, so one report, on the first sentence of the smaller group.
            odd, state = (lacking, "empty") if len(lacking) <= len(having) else (having, "filled")
            message = (
                f"DEPS is {state} here, as in {len(odd):,} of {len(having) + len(lacking):,} sentences. "
                "It must be filled in all sentences or in none."
            )
            yield Finding(odd[0], Problem("edeps-only-sometimes", message))
        if self._level > 2 and having and not self._has_enhancement:
            message = (
                "Every enhanced graph is a copy of its basic tree. Without enhancements, leave DEPS empty."
            )
            yield Finding(having[0], Problem("edeps-identical-to-basic-trees", message))

    def _check_parallel_id(self, position: int, parallel_id: str) -> None:
        if parallel_id in self._parallel_ids:
            self._report(
                position, "non-unique-parallel-id", f"Non-unique parallel_id attribute '{parallel_id}'."
            )
        elif parts := _PARALLEL_ID.fullmatch(parallel_id):
            self._parallel_ids.add(parallel_id)
            for suffix in ("alt", "part"):
                key, number = (parts[1], suffix), int(parts[suffix]) if parts[suffix] else None
                last = self._last_numbers.get(key, None if number is None else 0)
                if number != (None if last is None else last + 1):
                    message = (
                        f"Instances of parallel sentence '{parts[1]}' must all lack the '{suffix}' suffix, "
                        "or be numbered 1, 2, 3 with it."
                    )
                    self._report(position, f"parallel-id-{suffix}", message)
                self._last_numbers[key] = number

    def _report(self, position: int, code: str, message: str) -> None:
        self._found.append(Finding(position, Problem(code, message)))


def in_file_order(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.position, finding.problem.line))
