"""Asks for the corpus and the name of a Chinese word standard that a segmenter is to learn."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from workbench.document.document import Document
from workbench.gui.file_dialogs import TREEBANKS_AND_TEXT
from workbench.gui.messages import counted, dialog_buttons, plain_label
from workbench.gui.training.runner import Plan
from workbench.gui.training.sources import Sources
from workbench.store.standards import word_standards
from workbench.store.user_models import criterion_problem, free_name, name_problem
from workbench.treebank.review import is_reviewed

_EXPLANATION = (
    "A segmenter learns the words of your approved sentences, and of files with spaces between their words. "
    "The multi-criteria model keeps its other standards. The radical-aware one uses your own decompositions."
)


class CriterionDialog(QDialog):
    confirmed = Signal()

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Teach a Chinese word standard")
        self.setMinimumWidth(580)
        self._approved = sum(map(is_reviewed, document))
        self.sources = Sources(counted(self._approved, "approved sentence"), TREEBANKS_AND_TEXT)
        self.model = QComboBox()
        self.model.addItems(list(dict.fromkeys(source.model for source in word_standards())))
        self.criterion = QLineEdit("mine")
        self.name = QLineEdit(free_name(f"{Path(document.name).stem}-words"))
        self.problem = plain_label(role="error", wrap=True)
        form = QFormLayout()
        form.setVerticalSpacing(8)
        form.addRow("Learn from", self.sources)
        form.addRow("Start from", self.model)
        form.addRow("Name of the standard", self.criterion)
        form.addRow("Name of the model", self.name)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(12)
        layout.addWidget(plain_label(self.windowTitle(), role="heading"))
        layout.addWidget(plain_label(_EXPLANATION, role="muted", wrap=True))
        layout.addLayout(form)
        layout.addWidget(self.problem)
        layout.addWidget(dialog_buttons(self, "Train", self.confirmed))
        self.criterion.setFocus()
        self.criterion.selectAll()
        self.confirmed.connect(self._accept_if_sound)

    def plan(self) -> Plan:
        criterion = self.criterion.text().strip().lower()
        return Plan(
            self.name.text().strip(), self.model.currentText(), self.sources.files, criterion=criterion
        )

    def _accept_if_sound(self) -> None:
        plan = self.plan()
        if not (self._approved or plan.files):
            self.problem.setText("There is nothing to learn from yet. Approve some sentences, or add a file.")
        elif problem := criterion_problem(plan.criterion) or name_problem(plan.name):
            self.problem.setText(problem)
        else:
            self.accept()
