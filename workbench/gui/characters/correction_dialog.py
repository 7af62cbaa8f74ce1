"""A linguist's own analysis of a character, with its tree drawn as they type."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.characters.view import ComponentView
from workbench.gui.file_dialogs import reporting
from workbench.gui.messages import dialog_buttons, plain_label
from workbench.gui.theme import text_font
from workbench.hanzi.corrections import checked, correct
from workbench.hanzi.description import LAYOUTS, DescriptionError, is_component
from workbench.hanzi.table import CharacterTable, Correction
from workbench.hanzi.tree import decompose

_EXPLANATION = (
    "Write a layout sign and then its parts, as in ⿰鱼里 or ⿱木⿰木木. With nothing written, the "
    "character is whole. Your analysis is kept with your settings, and the next segmenter that you train "
    "uses it."
)


class CorrectionDialog(QDialog):
    confirmed = Signal()
    stored = Signal(CharacterTable)

    def __init__(self, table: CharacterTable, characters: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self._table = table
        self.setWindowTitle("Correct a character's parts")
        self.resize(540, 560)
        self.character, self.meaning, self.sound = QComboBox(), QComboBox(), QComboBox()
        self.character.addItems(characters)
        self.description = QLineEdit()
        self.description.setFont(text_font(1.4))
        self.problem = plain_label(role="error", wrap=True)
        self.preview = ComponentView()
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        buttons = dialog_buttons(self, "Keep my analysis", self.confirmed)
        self._keep = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.restore = buttons.addButton("Use the table's again", QDialogButtonBox.ButtonRole.ResetRole)
        form = QFormLayout()
        form.addRow("Character", self.character)
        form.addRow("Parts", self.description)
        form.addRow("", self._layout_signs())
        form.addRow("Meaning part", self.meaning)
        form.addRow("Sound part", self.sound)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(10)
        layout.addWidget(plain_label(_EXPLANATION, role="muted", wrap=True))
        layout.addLayout(form)
        layout.addWidget(self.problem)
        layout.addWidget(self.preview, 1)
        layout.addWidget(buttons)

        self.character.currentIndexChanged.connect(self._load)
        self.description.textChanged.connect(
            lambda: self._offer_roles(self.meaning.currentData(), self.sound.currentData())
        )
        self.meaning.activated.connect(self._draw)
        self.sound.activated.connect(self._draw)
        self.confirmed.connect(lambda: self._store(self._correction()))
        self.restore.clicked.connect(lambda: self._store(None))
        self._load()
        self.description.setFocus()

    def _layout_signs(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(0)
        for sign, name in LAYOUTS.items():
            button = QToolButton()
            button.setText(sign)
            button.setToolTip(name)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setFont(text_font(1.2))
            button.clicked.connect(partial(self.description.insert, sign))
            row.addWidget(button)
        return row

    def _load(self) -> None:
        entry = self._table[self.character.currentText()]
        self.description.setText(entry.description)
        self._offer_roles(entry.meaning, entry.sound)
        self.restore.setEnabled(entry.character in self._table.corrections)

    def _offer_roles(self, meaning: str | None, sound: str | None) -> None:
        for choice, part in ((self.meaning, meaning), (self.sound, sound)):
            choice.clear()
            choice.addItem("None, or not known", "")
            for sign in filter(is_component, dict.fromkeys(self.description.text())):
                choice.addItem(sign, sign)
            choice.setCurrentIndex(max(choice.findData(part), 0))
        self._draw()

    def _correction(self) -> Correction:
        return Correction(self.description.text(), self.meaning.currentData(), self.sound.currentData())

    def _draw(self) -> None:
        character = self.character.currentText()
        try:
            table = self._table.with_correction(character, checked(character, self._correction()))
        except DescriptionError as error:
            self.problem.setText(str(error))
        else:
            self.problem.clear()
            self.preview.show_trees([decompose(table, character)])
        self._keep.setEnabled(not self.problem.text())

    def _store(self, correction: Correction | None) -> None:
        with reporting(self, "Your analysis was not stored"):
            self.stored.emit(correct(self.character.currentText(), correction))
            self.accept()
