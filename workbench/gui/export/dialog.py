"""Asks what to export, and how."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QRadioButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.export.job import ExportJob
from workbench.gui.export.scopes import Portion, Scope
from workbench.gui.messages import counted, dialog_buttons, plain_label
from workbench.treebank.export import Exporter, Format, Split, Validate
from workbench.treebank.review import is_approved, is_raw, is_reviewed

_RIGHT = Qt.AlignmentFlag.AlignRight
_FORMATS = {
    Format.CONLLU: "CoNLL-U, fit for release",
    Format.CONLLX: "CoNLL-X, the basic tree only",
    Format.TEXT: "Plain text, a sentence a line",
}


class ExportDialog(QDialog):
    confirmed = Signal()
    """The owner reads `job()`, and calls `accept()` once it has a place for the files."""

    def __init__(self, portions: Mapping[Scope, Portion], scope: Scope, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._portions = portions
        self.scopes = QButtonGroup(self)
        self.only_approved = QCheckBox("Only approved sentences")
        self._approved_count = plain_label(role="muted")
        self.format = QComboBox()
        self.format.addItems(list(_FORMATS.values()))
        self.format.setAccessibleName("Format")
        self.mark_drafts = QCheckBox("Keep drafts marked as drafts")
        self.mark_drafts.setChecked(True)
        self.mark_drafts.setToolTip("Without its mark, the parser's guess reads as somebody's finished work.")
        self.keep_review = QCheckBox("Keep all review states, pins and notes")
        self.split = QCheckBox("Split into train, dev and test files")
        self.split_form = SplitForm()
        self._total = plain_label(role="muted")
        buttons = dialog_buttons(self, "Export…", self.confirmed)
        self.confirm = buttons.button(QDialogButtonBox.StandardButton.Ok)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(8)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        layout.addStrut(440)
        layout.addWidget(plain_label("Sentences", role="heading"))
        layout.addLayout(self._scope_rows())
        layout.addSpacing(10)
        layout.addWidget(plain_label("Format", role="heading"))
        for widget in (self.format, self.mark_drafts, self.keep_review, self.split, self.split_form):
            layout.addWidget(widget)
        layout.addSpacing(10)
        footer = QHBoxLayout()
        footer.addWidget(self._total, 1)
        footer.addWidget(buttons)
        layout.addLayout(footer)

        self.scopes.button((scope if portions[scope].indexes else Scope.ALL).value).setChecked(True)
        self._refresh()
        self.scopes.idClicked.connect(self._refresh)
        self.format.currentIndexChanged.connect(self._refresh)
        self.only_approved.toggled.connect(self._refresh)
        self.keep_review.toggled.connect(self._refresh)
        self.split.toggled.connect(self._refresh)
        self.finished.connect(self.deleteLater)

    @property
    def portion(self) -> Portion:
        return self._portions[Scope(self.scopes.checkedId())]

    def job(self, validate: Validate | None = None) -> ExportJob:
        boxes = self.only_approved, self.keep_review, self.mark_drafts
        only_approved, keep_review, mark_drafts = (box.isChecked() for box in boxes)
        exporter = Exporter(self._format(), only_approved, keep_review, mark_drafts)
        split = self.split_form.value() if self.split_form.isEnabled() else None
        return ExportJob(self.portion.sentences, self.portion.indexes, exporter, split, validate)

    def _scope_rows(self) -> QGridLayout:
        rows = QGridLayout()
        rows.setColumnStretch(0, 1)
        for row, (scope, portion) in enumerate(self._portions.items()):
            button = QRadioButton(portion.label.replace("&", "&&"))
            button.setEnabled(bool(portion.indexes))
            self.scopes.addButton(button, scope.value)
            rows.addWidget(button, row, 0)
            if portion.indexes and scope is not Scope.SUBTREE:
                rows.addWidget(plain_label(f"{len(portion.indexes):,}", role="muted"), row, 1, _RIGHT)
        rows.addWidget(self.only_approved, len(self._portions), 0)
        rows.addWidget(self._approved_count, len(self._portions), 1, _RIGHT)
        return rows

    def _format(self) -> Format:
        return list(_FORMATS)[self.format.currentIndex()]

    def _refresh(self) -> None:
        sentences, indexes = self.portion.sentences, self.portion.indexes
        approved = sum(is_approved(sentences[index]) for index in indexes)
        self._approved_count.setText(f"{approved:,}")
        total, drafts = approved, 0
        if not self.only_approved.isChecked():
            unreviewed = [sentences[index] for index in indexes if not is_reviewed(sentences[index])]
            raw = sum(map(is_raw, unreviewed))
            drafts = len(unreviewed) - raw
            total = len(indexes) if self.job().exporter.writes_raw_text else len(indexes) - raw
        among_them = f", with {counted(drafts, 'draft')}" if drafts else ""
        self._total.setText(counted(total, "sentence") + among_them)
        can_mark = self._format() is Format.CONLLU and not self.keep_review.isChecked()
        self.mark_drafts.setEnabled(drafts > 0 and can_mark)
        self.confirm.setEnabled(total > 0)
        self.keep_review.setEnabled(self._format() is Format.CONLLU)
        self.split.setEnabled(total > 1)
        self.split_form.setEnabled(total > 1 and self.split.isChecked())


class SplitForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dev = QSpinBox(suffix=" %", maximum=45, value=10)
        self.test = QSpinBox(suffix=" %", maximum=45, value=10)
        self.seed = QSpinBox(maximum=999_999, value=1)
        self.seed.setToolTip("The same sentences and the same seed always give the same split.")
        self.whole_documents = QCheckBox("Keep each document (newdoc) in one file")
        fields = QHBoxLayout()
        for name, field in (("Dev", self.dev), ("Test", self.test), ("Seed", self.seed)):
            label = plain_label(name)
            label.setBuddy(field)
            fields.addWidget(label)
            fields.addWidget(field, 1)
            fields.addSpacing(6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 0, 0, 0)
        layout.addLayout(fields)
        layout.addWidget(self.whole_documents)

    def value(self) -> Split:
        shares = self.dev.value() / 100, self.test.value() / 100
        return Split(self.seed.value(), *shares, self.whole_documents.isChecked())
