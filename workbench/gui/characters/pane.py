"""Shows the selected word's characters whenever the sentence is Chinese."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from workbench.drawing.components import ComponentShape
from workbench.drawing.svg import svg_of_components
from workbench.errors import WorkbenchError
from workbench.gui.actions import Actions
from workbench.gui.characters.correction_dialog import CorrectionDialog
from workbench.gui.characters.view import ComponentView
from workbench.gui.figures.commands import choose_figure_file
from workbench.gui.figures.render import png_of_components
from workbench.gui.file_dialogs import cause_of, last_folder, reporting
from workbench.gui.messages import plain_label
from workbench.gui.settings import bool_setting, settings
from workbench.gui.workspace import Level, Workspace
from workbench.hanzi.concordance import characters_in
from workbench.hanzi.corrections import users_table
from workbench.hanzi.glossing import other_pinyin
from workbench.hanzi.readings import readings_in
from workbench.hanzi.table import CharacterTable
from workbench.hanzi.tree import decompose, decompose_word
from workbench.treebank.atomic import write_atomically
from workbench.treebank.attributes import attribute
from workbench.treebank.sentence import Word

_SETTING = "diagram/characters"
_MOST_CHARACTERS = 12
_FIGURES = (".svg", ".png")


class CharacterPane(QWidget):
    component_chosen = Signal(CharacterTable, ComponentShape)

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._switch = workspace, actions["characters.show"]
        self._table: CharacterTable | None = None
        self.view = ComponentView()
        self.hint = plain_label(role="muted")
        self.hint.setMinimumWidth(1)
        bar = QWidget()
        bar.setProperty("role", "panel")
        row = QHBoxLayout(bar)
        row.setContentsMargins(10, 0, 4, 0)
        row.setSpacing(2)
        row.addWidget(self.hint, 1)
        for action in ("characters.correct", "characters.export"):
            button = QToolButton()
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setDefaultAction(actions[action])
            row.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(bar)
        layout.addWidget(self.view, 1)
        self.hide()

        self._switch.setChecked(bool_setting(_SETTING, True))
        actions.bind("characters.show", self._turn)
        for name, slot in (("focus", self._focus), ("correct", self._correct), ("export", self._export)):
            actions.bind(f"characters.{name}", slot, lambda: bool(self._characters()))
        self.view.chosen.connect(lambda shape: self.component_chosen.emit(self.table, shape))
        workspace.current_changed.connect(self._refresh)
        workspace.selection_changed.connect(self._refresh)

    @property
    def table(self) -> CharacterTable:
        if self._table is None:
            try:
                self._table = users_table()
            except (WorkbenchError, OSError) as error:
                self._table = CharacterTable()
                self._workspace.notify(
                    f"Your own decompositions are not shown. {cause_of(error)}", Level.WARNING
                )
        return self._table

    def _word(self) -> Word | None:
        sentence, selected = self._workspace.sentence, self._workspace.selected
        nodes = sentence.nodes if sentence and selected else ()
        return next((node for node in nodes if node.id == selected), None)

    def _characters(self) -> list[str]:
        word = self._word()
        return characters_in(word.form if word else "")[:_MOST_CHARACTERS]

    def _refresh(self) -> None:
        sentence = self._workspace.sentence
        self.setVisible(self._switch.isChecked() and bool(sentence and characters_in(sentence.body)))
        word, characters = self._word(), self._characters()
        reading = readings_in(sentence).get(word.id) if sentence and word and characters else None
        hint = "Click a part to find related words" if characters else "Select a Chinese word"
        if word and reading:
            reading = reading._replace(gloss=attribute(word.misc, "Gloss") or reading.gloss)
            trees = decompose_word(self.table, word.form, reading)[:_MOST_CHARACTERS]
            if written := other_pinyin(word, reading):
                hint = f"MISC reads it as {written}"
        else:
            trees = [decompose(self.table, character) for character in characters]
        self.view.show_trees(trees)
        self.hint.setText(hint)

    def _turn(self, on: bool) -> None:
        settings().setValue(_SETTING, on)
        self._refresh()

    def _focus(self) -> None:
        if not self._switch.isChecked():
            self._switch.trigger()
        self._workspace.reveal_requested.emit(self)
        self.view.setFocus()

    def _correct(self) -> None:
        chosen = [self.view.current.component.character] if self.view.current else []
        dialog = CorrectionDialog(self.table, list(dict.fromkeys([*chosen, *self._characters()])), self)
        dialog.stored.connect(self._use)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _use(self, table: CharacterTable) -> None:
        self._table = table
        self._refresh()

    def _export(self) -> None:
        trees, suggestion = self.view.trees, last_folder() / ("".join(self._characters()) + _FIGURES[0])
        if path := choose_figure_file(self, "Export the characters' parts", suggestion, _FIGURES):
            with reporting(self, "The figure was not exported"):
                is_png = path.suffix.lower() == ".png"
                write_atomically(
                    path, png_of_components(trees) if is_png else svg_of_components(trees).encode()
                )
                self._workspace.notify(f"Exported {path.name}.")
