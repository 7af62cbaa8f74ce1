"""Comparing the open document with another file, and merging back a fragment of it."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.document.adjudication import Adjudication
from workbench.errors import WorkbenchError
from workbench.gui.actions import Actions
from workbench.gui.compare.agreement import AgreementPage
from workbench.gui.compare.dialog import ComparisonDialog
from workbench.gui.file_dialogs import TREEBANKS, choose_file, reporting, wait_cursor
from workbench.gui.messages import counted
from workbench.gui.workspace import Workspace
from workbench.treebank.comparison.choice import Choice, Side
from workbench.treebank.comparison.pairing import Pair, pair_annotations, pair_fragment
from workbench.treebank.conllu import read_treebank

COMPARE = "Compare with another annotation"
MERGE = "Merge a returned fragment"


class CompareCommands(QObject):
    def __init__(self, workspace: Workspace, actions: Actions, window: QWidget) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._window = window
        actions.bind("compare.file", self._compare)
        actions.bind("compare.fragment", self._merge_fragment)

    def _compare(self) -> None:
        if path := choose_file(self._window, COMPARE, TREEBANKS):
            with reporting(self._window, COMPARE):
                with wait_cursor():
                    pairs = pair_annotations(
                        self._workspace.document.sentences, read_treebank(path).sentences
                    )
                self._review(COMPARE, path, pairs, "its text")

    def _merge_fragment(self) -> None:
        if path := choose_file(self._window, MERGE, TREEBANKS):
            with reporting(self._window, MERGE):
                with wait_cursor():
                    pairs = pair_fragment(self._workspace.document.sentences, read_treebank(path).sentences)
                self._review(MERGE, path, pairs, "both its sent_id and its text")

    def _review(self, title: str, path: Path, pairs: Sequence[Pair], evidence: str) -> None:
        document = self._workspace.document
        if not any(pair.mine and pair.theirs for pair in pairs):
            raise WorkbenchError(f"{path.name}: no sentence shares {evidence} with one in {document.name}.")
        # What only I have comes last, since the other file may cover just a small part of mine.
        differing = sorted((p for p in pairs if p.mine != p.theirs), key=lambda pair: not pair.theirs)
        choices = [Choice(pair.mine, pair.theirs) for pair in differing]
        dialog = ComparisonDialog(self._window, title, _summary(pairs), (document.name, path.name), choices)
        agreement = AgreementPage(pairs)
        dialog.tabs.addTab(agreement, "Agreement")
        in_theirs = [number for number, pair in enumerate(differing) if pair.theirs]
        dialog.add_button_for_the_rest("Theirs for the rest", Side.THEIRS, in_theirs)
        done = dialog.add_button("Done")
        done.setDefault(True)
        done.clicked.connect(dialog.accept)

        adjudication = Adjudication(document, differing)

        def put(numbers: list[int]) -> None:
            adjudication.put(f"Choose against {path.name}", {n: choices[n].result for n in numbers})
            if numbers:
                self._workspace.go_to(adjudication.index_of(numbers[0]))

        if dialog.page:
            dialog.page.chosen.connect(put)
        try:
            dialog.exec()
        finally:
            adjudication.close()
            agreement.worker.stop()
            dialog.deleteLater()


def _summary(pairs: Sequence[Pair]) -> str:
    shared = [pair for pair in pairs if pair.mine and pair.theirs]
    differing = sum(len(pair.mine) for pair in shared if pair.mine != pair.theirs)
    total = counted(sum(len(pair.mine) for pair in shared), "shared sentence")
    parts = [f"Differences in {differing:,} of {total}." if differing else f"No difference in {total}."]
    if only_mine := sum(not pair.theirs for pair in pairs):
        parts.append(f"{counted(only_mine, 'sentence')} only in mine.")
    if only_theirs := sum(not pair.mine for pair in pairs):
        parts.append(f"{counted(only_theirs, 'sentence')} only in theirs.")
    if differing or only_mine or only_theirs:
        parts.append("Each choice changes your document at once, as one step of Undo.")
    return " ".join(parts)
