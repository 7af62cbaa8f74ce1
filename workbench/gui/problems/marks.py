"""Which of a sentence's problems are marked on its words. The panel lists them all."""

from collections.abc import Iterable

from workbench.gui.workspace import Level, Mark
from workbench.lessons.exercises import is_unanswered
from workbench.treebank.review import takes_pins
from workbench.treebank.sentence import Sentence
from workbench.treebank.validation.problem import Problem

# The treebanks that the parser learnt from have these on most pronouns or modals, and so has every draft.
_INHERITED = {"pron-det-without-prontype", "verbform-fin-without-mood"}


def marks_of(sentence: Sentence | None, problems: Iterable[Problem]) -> list[Mark]:
    if sentence is None or is_unanswered(sentence):  # A student knows that the heads are missing.
        return []
    return [
        Mark(problem.node, problem.message, Level.ERROR if problem.is_error else Level.WARNING)
        for problem in problems
        if not (problem.code in _INHERITED and takes_pins(sentence))
    ]
