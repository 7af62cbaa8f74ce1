"""The strip under the diagram: the selected word's likeliest arcs and tags, and its pins."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QSizePolicy, QToolButton, QWidget

from workbench.gui.actions import Actions, key_text
from workbench.gui.actions.advice import ARC_CHOICES, TAG_CHOICES
from workbench.gui.advice.chip import Chip
from workbench.gui.advice.commands import AdviceCommands
from workbench.gui.advice.opinions import Opinions
from workbench.gui.editor.changes import COLUMN_NAMES, arc_phrase
from workbench.gui.messages import counted, plain_label, plain_tooltip
from workbench.gui.theme import icon, theme
from workbench.gui.workspace import Workspace
from workbench.treebank.review import PIN_COLUMNS, Pin

_BUTTONS = {"advice.next": "Next doubtful", "advice.alternatives": "Alternatives"}


class AdviceStrip(QFrame):
    """Its height never changes while it shows, so that the diagram holds still."""

    def __init__(
        self, workspace: Workspace, actions: Actions, opinions: Opinions, commands: AdviceCommands
    ) -> None:
        super().__init__()
        self._workspace, self._actions, self._opinions, self._commands = (
            workspace,
            actions,
            opinions,
            commands,
        )
        self.setObjectName("advice")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.arcs = [self._chip(action) for action in ARC_CHOICES]
        self.tags = [self._chip(action) for action in TAG_CHOICES]
        self.pins = {column: self._pin_button(column) for column in PIN_COLUMNS}
        self.summary = plain_label(role="muted", wrap=True)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._titles = [plain_label(title, role="muted") for title in ("Arc", "Tag")]

        grid = QGridLayout(self)
        grid.setContentsMargins(12, 5, 6, 5)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        grid.addWidget(self.summary, 0, 0, 2, 2)
        rows: list[Sequence[QWidget]] = [self.arcs, [*self.tags, *self.pins.values()]]
        for row, (title, widgets, action) in enumerate(zip(self._titles, rows, _BUTTONS, strict=True)):
            grid.setRowMinimumHeight(row, self.arcs[0].sizeHint().height())
            grid.addWidget(title, row, 0)
            grid.addLayout(_row_of(widgets), row, 1)
            grid.addWidget(self._action_button(action), row, 2)

        opinions.changed.connect(self._refresh)
        workspace.selection_changed.connect(self._refresh)
        theme().changed.connect(self._refresh)
        self._refresh()

    def _key(self, action: str) -> str:
        return key_text(self._actions.rows[action].all_keys[0])

    def _chip(self, action: str) -> Chip:
        chip = Chip(self._key(action))
        chip.clicked.connect(partial(self._actions.trigger, action))
        return chip

    def _pin_button(self, column: str) -> QToolButton:
        button = _tool_button()
        button.setText(f"{COLUMN_NAMES[column]}  ×")
        button.setToolTip(plain_tooltip("Lift this pin, and let the parser decide again", wrap=False))
        button.clicked.connect(partial(self._lift, column))
        return button

    def _action_button(self, action: str) -> QToolButton:
        self._actions[action].setIconText(f"{_BUTTONS[action]}  ({self._key(action)})")
        button = _tool_button()
        button.setDefaultAction(self._actions[action])
        return button

    def _lift(self, column: str) -> None:
        if node := self._workspace.selected:
            self._commands.lift([Pin(node.word, column)])

    def _refresh(self) -> None:
        sentence, node, opinion = self._workspace.sentence, self._workspace.selected, self._opinions.selected
        self.setVisible(self._opinions.wanted)
        shown: list[QWidget] = []
        if sentence and node and opinion:
            word = sentence.node(node)
            for chip, (head, deprel, probability) in zip(self.arcs, opinion.arcs, strict=False):
                is_present = (head, deprel) == (word.head, word.deprel)
                chip.offer(arc_phrase(sentence, head, deprel), probability, is_present=is_present)
            for chip, (upos, probability) in zip(self.tags, opinion.tags, strict=False):
                chip.offer(upos, probability, is_present=upos == word.upos)
            pins = [self.pins[pin.column] for pin in self._commands.word_pins()]
            for button in pins:
                button.setIcon(icon("map-marker", theme().colors.success))
            shown = [*self._titles, *self.arcs[: len(opinion.arcs)], *self.tags[: len(opinion.tags)], *pins]
        for widget in (*self._titles, *self.arcs, *self.tags, *self.pins.values()):
            widget.setVisible(widget in shown)
        self.summary.setText("" if shown else self._summary())
        self.summary.setVisible(not shown)

    def _summary(self) -> str:
        if not self._opinions.words:
            return self._opinions.problem
        doubtful = sum(word.is_doubtful for word in self._opinions.words)
        verdict = f"The parser is unsure of {counted(doubtful, 'word')}, marked with dashes."
        verdict = verdict if doubtful else "The parser is confident of every word."
        return f"{verdict} Select a word to see its likeliest arcs and tags."


def _tool_button() -> QToolButton:
    button = QToolButton()
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def _row_of(widgets: Sequence[QWidget]) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(5)
    for widget in widgets:
        row.addWidget(widget)
    row.addStretch()
    return row
