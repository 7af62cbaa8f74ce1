"""What the lists of the side panel share: rows drawn as cards, of which only those in sight cost anything."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyleOptionViewItem, QTableView

from workbench.document.document import Document
from workbench.gui.theme import theme

AnyIndex = QModelIndex | QPersistentModelIndex

PADDING = 6
ICON_SIZE = 16
DETAIL_SCALE = 0.85
# More than any card can show. Eliding measures all that it is given.
LONGEST_TEXT = 200


class CardList(QTableView):
    """A table of one column, because a list view lays out every row whenever one is added."""

    def __init__(self, name: str, row_height: int) -> None:
        super().__init__()
        self.setObjectName("cards")
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)

    def keyboardSearch(self, search: str) -> None:
        """Searching by typed letters would read every row."""


def paint_card(painter: QPainter, option: QStyleOptionViewItem) -> QRect:
    """Paints a card's background, and returns its outline."""
    colors = theme().colors
    painter.fillRect(option.rect, QColor(colors.panel))
    card = option.rect.adjusted(PADDING, 1, -2, -1)
    if option.state & QStyle.StateFlag.State_Selected:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colors.accent_soft))
        painter.drawRoundedRect(card, 6, 6)
    return card


def place_of(document: Document, index: int, *more: str) -> str:
    """A card's detail: the sentence's number, what else is given, and its file and ID."""
    path = document.file_of(index).path
    file_name = path.name if path and len(document.files) > 1 else None
    return "  ·  ".join(filter(None, (str(index + 1), *more, file_name, document[index].sent_id)))
