"""Says when a sentence that was just approved has validator errors. The approval stands."""

from PySide6.QtCore import QObject

from workbench.document.change import Cause, Change
from workbench.gui.messages import counted
from workbench.gui.problems.watch import BackgroundValidation
from workbench.gui.workspace import Level, Workspace
from workbench.treebank.review import is_approved
from workbench.treebank.sentence import NodeId, Sentence
from workbench.treebank.validation.problem import Problem


class ApprovalWarning(QObject):
    def __init__(self, workspace: Workspace, watch: BackgroundValidation, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._watch = workspace, watch
        self._approved: list[Sentence] = []
        self._shown: tuple[Sentence, NodeId | None] | None = None
        workspace.sentences_changed.connect(self._follow)
        workspace.document_replaced.connect(self._approved.clear)
        watch.checked.connect(self._report)

    def _follow(self, change: Change) -> None:
        if change.cause is Cause.EDIT and self._watch.language:
            for _, removed, inserted in change.splices:
                self._approved += (
                    new for old, new in zip(removed, inserted, strict=False) if _approves(old, new)
                )
            self._report()

    def _report(self) -> None:
        faulty: list[tuple[Sentence, list[Problem]]] = []
        for sentence in filter(self._is_present, self._approved):
            verdict = self._watch.verdict_on(sentence)
            if verdict is None:
                return
            if verdict.errors:
                faulty.append((sentence, verdict.errors))
        self._approved.clear()
        if not faulty:
            return
        first, errors = faulty[0]
        self._shown = first, errors[0].node
        number = (self._workspace.document.index_of(first) or 0) + 1
        count = counted(len(errors), "validator error")
        text = f"Sentence {number:,} is approved with {count}: {errors[0].message}"
        if len(faulty) > 1:
            text = f"{len(faulty):,} of the approved sentences have validator errors. {text}"
        self._workspace.offer_withdrawn.emit(self._show)
        self._workspace.notify(text, Level.WARNING, "Show", self._show, lambda: self._is_present(first))

    def _is_present(self, sentence: Sentence) -> bool:
        return self._workspace.document.index_of(sentence) is not None

    def _show(self) -> None:
        assert self._shown
        sentence, node = self._shown
        if (index := self._workspace.document.index_of(sentence)) is not None:
            self._workspace.go_to(index, node)


def _approves(old: Sentence, new: Sentence) -> bool:
    return old.body == new.body and is_approved(new) and not is_approved(old)
