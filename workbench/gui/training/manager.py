"""The list of installed models: choose one for the document, add a colleague's, delete one's own."""

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.file_dialogs import choose_folder, reporting
from workbench.gui.messages import ask, plain_label
from workbench.gui.parsing.download import is_ready
from workbench.pipeline.spec import PipelineSpec
from workbench.store.catalog import Kind, ModelInfo, installed_models
from workbench.store.user_models import add_model, delete_model


class ModelManager(QDialog):
    switch_requested = Signal(str, bool)
    """A model's name, and whether untouched drafts are to be split into words again."""
    deleted = Signal(str)

    def __init__(self, in_use: str | None, parent: QWidget) -> None:
        """`in_use` is the open document's model, if it has one, and None with no document."""
        super().__init__(parent)
        self._in_use = in_use
        self._models: list[ModelInfo] = []
        self.setWindowTitle("Models")
        self.resize(920, 580)
        self.list = QTreeWidget()
        self.list.setObjectName("models")
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAllColumnsShowFocus(True)
        self.list.setAccessibleName("Models")
        self.list.setHeaderLabels(["Name", "Language", "Size", "About"])
        self.details = plain_label(role="muted", wrap=True)
        self.details.setMinimumHeight(6 * self.fontMetrics().height())
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.new_words = QCheckBox("On switching, also split untouched drafts into words again")
        self.add, self.reveal, self.delete, self.use = (
            QPushButton(text, autoDefault=False)
            for text in ("Add a folder…", "Show its folder", "Delete…", "Switch and re-parse the drafts")
        )
        self.use.setProperty("role", "primary")
        close = QPushButton("Close", autoDefault=False)
        buttons = QHBoxLayout()
        for button in (self.add, self.reveal, self.delete, close, self.use):
            buttons.addWidget(button)
        buttons.insertStretch(3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(10)
        layout.addWidget(self.list, 1)
        layout.addWidget(self.details)
        layout.addWidget(self.new_words)
        layout.addLayout(buttons)

        self.list.currentItemChanged.connect(self._describe)
        self.add.clicked.connect(self._add)
        self.reveal.clicked.connect(self._reveal)
        self.delete.clicked.connect(self._delete)
        self.use.clicked.connect(self._use)
        close.clicked.connect(self.reject)
        self.list.ensurePolished()  # Or its rows would be measured without the style sheet's padding.
        self._fill(in_use or "")

    @property
    def _chosen(self) -> ModelInfo | None:
        row = self.list.currentIndex().row()
        return self._models[row] if 0 <= row < len(self._models) else None

    def _fill(self, select: str) -> None:
        self.list.clear()
        self._models = installed_models()
        for position, model in enumerate(self._models):
            facts = {
                "bundled": model.bundled,
                "in use": model.name in PipelineSpec.read(self._in_use or "").models,
            }
            notes = [note for note, holds in facts.items() if holds]
            name = f"{model.name}  ({', '.join(notes)})" if notes else model.name
            about = "Damaged" if model.problem else model.description
            item = QTreeWidgetItem(self.list, [name, model.language, f"{model.megabytes:.0f} MB", about])
            if not position or model.name == select:
                self.list.setCurrentItem(item)
        for column in range(3):
            self.list.resizeColumnToContents(column)
        self._describe()

    def _describe(self) -> None:
        model = self._chosen
        self.reveal.setEnabled(model is not None)
        self.delete.setEnabled(model is not None and not model.bundled)
        is_usable = model is not None and not model.problem and model.kind is not Kind.EMBEDDING
        self.use.setEnabled(is_usable and self._in_use is not None)
        self.new_words.setChecked(model is not None and model.kind is Kind.SEGMENTER)
        self.new_words.setEnabled(self.use.isEnabled())
        lines = [
            f"On {name}:  " + "   ".join(f"{metric} {f1:.1f}" for metric, f1 in scores)
            for name, scores in (model.headline_scores if model else ())
        ]
        if model and model.base:
            state = (
                "is downloaded when you first choose it" if model.awaits_download else "is on this computer"
            )
            lines.append(f"Its encoder, {model.base}, {state}.")
        self.details.setText("" if model is None else model.problem or "\n".join([model.description, *lines]))

    def _add(self) -> None:
        if folder := choose_folder(self, "A model folder to copy into your models"):
            with reporting(self, "The model cannot be added"):
                self._fill(add_model(folder))

    def _reveal(self) -> None:
        if model := self._chosen:
            QDesktopServices.openUrl(QUrl.fromLocalFile(model.folder))

    def _delete(self) -> None:
        if (model := self._chosen) is None:
            return
        question = f"Delete {model.name} for good? The trees that it drafted stay as they are."
        if heirs := [other.name for other in self._models if other.origin == model.name]:
            question += f" {', '.join(heirs)} will still parse, but cannot be retrained without it."
        if ask(self, "Delete a model", question, ["Delete"]):
            with reporting(self, "The model cannot be deleted"):
                delete_model(model)
                self.deleted.emit(model.name)
            self._fill("")

    def _use(self) -> None:
        if (model := self._chosen) and is_ready(model.name, self):
            self.accept()
            self.switch_requested.emit(model.name, self.new_words.isChecked())
