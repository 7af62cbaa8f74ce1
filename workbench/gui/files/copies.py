"""Choosing a dated copy, and putting it back."""

from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from workbench.document.backups import DatedCopy, dated_copies
from workbench.errors import WorkbenchError
from workbench.gui.file_dialogs import reporting, wait_cursor
from workbench.gui.messages import counted, dialog_buttons, plain_label, show_information
from workbench.gui.worker import Worker
from workbench.gui.workspace import Workspace
from workbench.treebank.comparison.alignment import changed_count, hunks
from workbench.treebank.conllu import read_treebank
from workbench.treebank.sentence import Sentence

TITLE = "Restore a dated copy"


class CopiesDialog(QDialog):
    def __init__(
        self, parent: QWidget, name: str, copies: list[DatedCopy], now: tuple[Sentence, ...]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self._copies = copies
        self._described = 0
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["Saved", "Compared with now"])
        for copy in copies:
            QTreeWidgetItem(self.list, [f"{copy.saved_at:%a %d %b %Y, %H:%M:%S}", "…"])
        self.list.setColumnWidth(0, self.list.sizeHintForColumn(0) + 24)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self.list.itemActivated.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(name, role="heading"))
        note = "Restoring is one step of Undo. The file stays as it is until you save."
        layout.addWidget(plain_label(note, role="muted", wrap=True))
        layout.addWidget(self.list)
        layout.addWidget(dialog_buttons(self, "Restore"))
        self.resize(560, 400)
        worker = Worker(self)
        worker.stream(lambda: (_describe(copy, now) for copy in copies), self._fill_in)
        self.finished.connect(worker.stop)

    @property
    def chosen(self) -> DatedCopy:
        return self._copies[self.list.currentIndex().row()]

    def _fill_in(self, descriptions: list[str]) -> None:
        for description in descriptions:
            if item := self.list.topLevelItem(self._described):
                item.setText(1, description)
            self._described += 1


def _describe(copy: DatedCopy, now: tuple[Sentence, ...]) -> str:
    try:
        count = changed_count(hunks(now, read_treebank(copy.path).sentences))
    except (WorkbenchError, OSError):
        return "Cannot be read"
    return f"Differs in {counted(count, 'sentence')}" if count else "The same"


def restore_copy(workspace: Workspace, parent: QWidget) -> None:
    """In a folder, this is about the file of the current sentence."""
    document = workspace.document
    file = document.file_of(workspace.index) if len(document) else document.files[0]
    number = document.files.index(file)
    copies = dated_copies(file.path) if file.path else []
    if not (file.path and copies):
        show_information(parent, TITLE, "There is no copy of this file yet. One is kept at every save.")
        return
    dialog = CopiesDialog(parent, file.path.name, copies, file.sentences)
    if dialog.exec():
        with reporting(parent, TITLE), wait_cursor():
            document.rewrite("Restore a dated copy", number, read_treebank(dialog.chosen.path).sentences)
            workspace.notify(f"Restored the copy of {dialog.chosen.saved_at:%d %B, %H:%M:%S}.")
    dialog.deleteLater()
