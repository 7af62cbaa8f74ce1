"""One sentence in two annotations: the diagram, and under it a row for each difference."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QSplitter, QTableWidget, QTableWidgetItem

from workbench.gui.compare.picture import Picture, picture_of, tint
from workbench.gui.compare.wording import describe
from workbench.gui.editor.view import DiagramView
from workbench.gui.theme import icon, theme
from workbench.treebank.comparison.choice import Choice, Side
from workbench.treebank.comparison.words import Match
from workbench.treebank.sentence import NodeId

_COLUMNS = {1: Side.MINE, 2: Side.THEIRS}


class DifferencePane(QSplitter):
    side_picked = Signal(Side)
    """A side of the `selected` difference was clicked."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._choice = Choice((), ())
        self._picture = Picture()
        self.diagram = DiagramView()
        self.diagram.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.diagram.node_clicked.connect(self._select_word)
        self.table = QTableWidget(0, 3)
        self.table.setAccessibleName("Differences in this sentence")
        self.table.setHorizontalHeaderLabels(["Word", "Mine", "Theirs"])
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.table.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.resizeSection(0, 160)
        for column in _COLUMNS:
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.table.cellClicked.connect(self._pick)
        self.table.currentCellChanged.connect(self._follow_selection)
        self.addWidget(self.diagram)
        self.addWidget(self.table)
        self.setChildrenCollapsible(False)
        self.setSizes([540, 130])
        self.setFocusProxy(self.table)

    @property
    def selected(self) -> Match | None:
        return self._choice.differences[max(self.table.currentRow(), 0)]

    def show_choice(self, choice: Choice) -> None:
        self.table.setRowCount(0)
        self._choice, self._picture = choice, picture_of(choice)
        self.diagram.select(None)
        self.diagram.show_graph(self._picture.graph)
        self.table.setRowCount(len(choice.differences))
        for row, difference in enumerate(choice.differences):
            for column, text in enumerate(describe(choice, difference)):
                self.table.setItem(row, column, QTableWidgetItem(text))
        self.table.setCurrentCell(0, 0)

    def select_next(self) -> None:
        self.table.setCurrentCell(min(self.table.currentRow() + 1, self.table.rowCount() - 1), 0)

    def refresh(self) -> None:
        """Shows what is chosen and what is selected."""
        choice, colors = self._choice, theme().colors
        self.diagram.set_styles(self._picture.styles(choice, self.selected, colors))
        for row, difference in enumerate(choice.differences):
            if subject := self.table.item(row, 0):
                subject.setBackground(
                    QColor(colors.match_soft if difference == self.selected else colors.canvas)
                )
            for column, side in _COLUMNS.items():
                chosen = choice.is_made and choice.side_of(difference) is side
                if cell := self.table.item(row, column):
                    cell.setIcon(icon("radiobox-marked", colors.text) if chosen else icon("radiobox-blank"))
                    cell.setBackground(QColor(tint(side, colors) if chosen else colors.canvas))

    def _follow_selection(self, row: int) -> None:
        if row >= 0:
            self.refresh()
            nodes = [node for node, match in self._picture.match_of.items() if match == self.selected]
            self.diagram.select(nodes[0] if nodes else None)

    def _select_word(self, node: NodeId) -> None:
        match = self._picture.match_of[node]
        if match in self._choice.differences:
            self.table.setCurrentCell(self._choice.differences.index(match), 0)

    def _pick(self, _row: int, column: int) -> None:
        if column in _COLUMNS:
            self.side_picked.emit(_COLUMNS[column])
