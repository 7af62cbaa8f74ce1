"""The list of sentences that differ, each with what has been chosen for it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QFontMetrics

from workbench.gui.compare.picture import ink
from workbench.gui.messages import counted
from workbench.gui.theme import icon, text_font, theme
from workbench.treebank.comparison.choice import Choice, Side

_Index = QModelIndex | QPersistentModelIndex


class ChoiceList(QAbstractListModel):
    def __init__(self, choices: Sequence[Choice], parent: QObject) -> None:
        super().__init__(parent)
        self._choices = choices

    def rowCount(self, parent: _Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self._choices)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        choice = self._choices[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            first = (choice.mine or choice.theirs)[0]
            heading = " · ".join(filter(None, [_status(choice), first.sent_id]))
            return f"{first.text[:80] or 'Unreadable lines'}\n{heading}"
        if role == Qt.ItemDataRole.DecorationRole:
            if not choice.is_made:
                return icon("circle-outline")
            side = Side.MINE if choice.result == choice.mine else Side.THEIRS
            return icon("check-circle", ink(side, theme().colors))
        if role == Qt.ItemDataRole.SizeHintRole:
            # Lines of Chinese are taller than the font says, and Qt drops a line that does not fit.
            return QSize(0, round(QFontMetrics(text_font()).height() * 2.7))
        return None

    def refresh(self) -> None:
        self.dataChanged.emit(self.index(0), self.index(len(self._choices) - 1))


def _status(choice: Choice) -> str:
    if choice.is_made:
        return {choice.mine: "Mine", choice.theirs: "Theirs"}.get(choice.result, "Some of each")
    if not (choice.mine and choice.theirs):
        return "Only in mine" if choice.mine else "Only in theirs"
    if len(choice.mine) != len(choice.theirs):
        return f"{counted(len(choice.mine), 'sentence')} against {len(choice.theirs)}"
    return counted(len(choice.differences), "difference")
