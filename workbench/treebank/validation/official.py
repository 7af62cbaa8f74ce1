"""Runs the official UD validator on one sentence."""

from sys import intern
from typing import Any

from udtools import Validator
from udtools.state import State
from udtools.utils import crex

from workbench.treebank.conllu import format_sentence
from workbench.treebank.inventory import UNIVERSAL
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence
from workbench.treebank.validation.problem import Problem, Verdict

HIGHEST_LEVEL = 5
HIGHEST_UNIVERSAL_LEVEL = 3
FORMAT_LEVEL = 2
MAX_WORDS_ABOVE_FORMAT_LEVEL = 400
"""The checks of level 3 take cubic time: a quarter of a minute for some trees of 1,000 words."""

# These compare sentences, so they are left to the survey.
_ACROSS_SENTENCES = (
    "parallel-id-alt",
    "parallel-id-part",
    "empty-node-after-eorphan",
    "eorphan-after-empty-node",
)
# These name the first word's line only because they have no better one.
_ABOUT_NO_WORD = ("non-tree", "multiple-roots", "unconnected-egraph", "text-extra-chars", "nospaceafter-yes")
_ABOUT_COMMENTS = ("-id", "-text", "-newdoc", "-newpar", "text-trailing-whitespace")


class Checker:
    """Levels 1 to 3 hold for every language, and 4 and 5 check a language's own lists."""

    def __init__(self, language: str = UNIVERSAL, level: int = HIGHEST_LEVEL) -> None:
        if language == UNIVERSAL or level <= HIGHEST_UNIVERSAL_LEVEL:
            language, level = UNIVERSAL, min(level, HIGHEST_UNIVERSAL_LEVEL)
        self.language, self.level = language, level
        self._validator = Validator(lang=language, level=level, output=None)
        self._validator.incfg["exclude"] = _ACROSS_SENTENCES

    def check(self, source: str) -> Verdict:
        sentence = Sentence.from_source(source)
        if sentence.problem:
            message = f"This sentence cannot be read: {sentence.problem}."
            return Verdict((Problem("unreadable", message, sentence.problem_line),), sent_id=sentence.sent_id)
        if review_of(sentence) is Review.RAW:
            return Verdict(is_raw=True, sent_id=sentence.sent_id)

        lines = format_sentence(sentence).split("\n")[:-1]
        state = State()
        state.current_line = len(lines)
        remarks = []
        self._validator.level = self.level
        if self.level > FORMAT_LEVEL and len(sentence.words) > MAX_WORDS_ABOVE_FORMAT_LEVEL:
            self._validator.level = FORMAT_LEVEL
            message = f"Above {MAX_WORDS_ABOVE_FORMAT_LEVEL} words, a sentence is checked only up to level 2."
            remarks.append(Problem("sentence-too-long", message, is_error=False))
        try:
            self._validator.validate_sentence(lines, state)
        except Exception as error:  # It trips over some malformed values, and over very deep trees.
            message = f"The validator could not finish this sentence ({type(error).__name__})."
            remarks.append(Problem("validator-failed", message))

        problems = [_problem(incident, sentence) for incident in state.error_tracker]
        delayed = (case for test in state.delayed_feature_errors.values() for case in test["occurrences"])
        return Verdict(
            problems=(*_with_plain_heads(problems, sentence), *remarks),
            problems_if_features=()
            if state.seen_morpho_feature
            else tuple(_problem(case["incident"], sentence) for case in delayed),
            has_features=bool(state.seen_morpho_feature),
            sent_id=sentence.sent_id,
            parallel_id=next(iter(state.known_parallel_ids), None),
            starts_paragraph=any(
                crex.newdoc.fullmatch(c) or crex.newpar.fullmatch(c) for c in sentence.comments
            ),
            ends_without_space=state.spaceafterno_in_effect,
            has_enhanced_graph=bool(state.seen_enhanced_graph) if state.current_node_linenos else None,
            has_enhancement=bool(state.seen_enhancement),
            has_empty_node=bool(state.seen_empty_node),
            enhanced_orphan=_enhanced_orphan(state, sentence),
        )


def _problem(incident: Any, sentence: Sentence) -> Problem:
    line, code = incident.lineno - 1, incident.testid
    is_general = code in _ABOUT_NO_WORD or code.endswith(_ABOUT_COMMENTS)
    node = None if is_general else sentence.node_at(line)
    message = " ".join(incident.message.split("\n"))
    return Problem(code, message, line, node, incident.is_error(), intern(incident.explanation.strip()))


def _with_plain_heads(problems: list[Problem], sentence: Sentence) -> list[Problem]:
    """Replace the validator's two obscure errors for each missing head with a plain message."""
    loose = [word.id for word in sentence.words if word.head is None]
    others = [p for p in problems if p.code not in ("invalid-head", "unknown-head") or p.node not in loose]
    if len(others) == len(problems):
        return problems
    if len(loose) == len(sentence.words):
        return [Problem("invalid-head", "This sentence has no tree yet.", len(sentence.comments)), *others]
    messages = ((node, f"Word {node}, '{sentence.node(node).form}', has no head yet.") for node in loose)
    return [
        *(Problem("invalid-head", text, sentence.line_of(node), node) for node, text in messages),
        *others,
    ]


def _enhanced_orphan(state: Any, sentence: Sentence) -> Problem | None:
    if not state.seen_enhanced_orphan:
        return None
    line = state.seen_enhanced_orphan - 1
    message = "'orphan' is not allowed in the enhanced graph of a treebank that has empty nodes."
    return Problem("eorphan-after-empty-node", message, line, sentence.node_at(line))
