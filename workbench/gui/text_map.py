"""The sentence's text above the diagram. It shows where the selected word, its phrase and its head are."""

import math
from itertools import accumulate, groupby

from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QResizeEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from workbench.drawing.graph import is_right_to_left
from workbench.gui.actions import Actions
from workbench.gui.messages import shortened
from workbench.gui.results import utf16_length
from workbench.gui.settings import remember_checked
from workbench.gui.theme import text_font, theme
from workbench.gui.workspace import Workspace
from workbench.treebank.offsets import Span, word_offsets
from workbench.treebank.sentence import NodeId
from workbench.treebank.trees import descendants

TEXT_SCALE = 1.15
LONGEST_NEIGHBOUR = 400
MOST_OF_WINDOW = 0.25  # A text that needs more of the height scrolls, and follows the selection.


class TextMap(QTextEdit):
    """One paragraph each: the sentence before, this one, its translation, and the sentence after."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setObjectName("text-map")
        self.setAccessibleName("Text of the sentence")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.document().setDocumentMargin(1)
        self.viewport().setMouseTracking(True)
        self._workspace, self._actions = workspace, actions
        self._paragraphs: list[tuple[str, int | None]] = []
        """Each text, with how many sentences away it is. The translation has None."""
        self._spans: list[Span] = []
        """Each word's place in the Qt document."""
        self._height = 0
        self._tokens: object = None
        self._marked: object = None
        self._offsets: tuple[str, list[Span]] = ("", [])
        for name, default in (("translation", True), ("context", False)):
            remember_checked(actions[f"view.{name}"], f"text/{name}", default)
            actions.bind(f"view.{name}", lambda _: self._show())
        workspace.current_changed.connect(self._show)
        workspace.sentences_changed.connect(self._follow_neighbours)
        workspace.selection_changed.connect(self._mark)
        theme().changed.connect(self._recolor)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_height)

    def sizeHint(self) -> QSize:
        return QSize(0, self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()
        self._reveal()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.window().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.window():
            self._fit_height()
        return super().eventFilter(watched, event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        leads_somewhere = self._words_at(event.position()) or self._step_at(event.position())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if leads_somewhere else Qt.CursorShape.IBeamCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self.textCursor().hasSelection():
            self.setFocus()  # Text was dragged over, and Ctrl+C should copy it.
            return
        workspace = self._workspace
        if words := self._words_at(event.position()):
            # Each further click on a multiword token goes on to its next word.
            position = words.index(workspace.selected) + 1 if workspace.selected in words else 0
            workspace.select(words[position % len(words)])
        elif step := self._step_at(event.position()):
            workspace.go_to(workspace.index + step)
        self._actions.trigger("go.diagram")

    def _words_at(self, position: QPointF) -> list[NodeId]:
        """The word under the pointer; several if they share a multiword token."""
        point = position + QPointF(0, self.verticalScrollBar().value())
        offset = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return [NodeId(word) for word, (start, end) in enumerate(self._spans, 1) if start <= offset < end]

    def _step_at(self, position: QPointF) -> int | None:
        block = self.cursorForPosition(position.toPoint()).blockNumber()
        return self._paragraphs[block][1] if self._paragraphs else None

    def _follow_neighbours(self) -> None:
        if self._actions["view.context"].isChecked():
            self._show()

    def _recolor(self) -> None:
        self._paragraphs = []
        self._show()

    def _show(self) -> None:
        sentence = self._workspace.sentence
        tokens = sentence and (sentence.text, sentence.forms, sentence.multiwords)
        if tokens != self._tokens:  # Most edits change none of them.
            self._tokens, self._offsets = tokens, word_offsets(sentence) if sentence else ("", [])
        text, spans = self._offsets
        before, after = self._neighbour(-1), self._neighbour(1)
        translation = (
            sentence.translation if sentence and self._actions["view.translation"].isChecked() else ""
        )
        candidates = [(before, -1), (text, 0), (translation, None), (after, 1)]
        paragraphs = [(text.translate(_ONE_PARAGRAPH), step) for text, step in candidates if text]
        if paragraphs != self._paragraphs:
            self._paragraphs, self._marked = paragraphs, None
            self._write()
        first = utf16_length(before) + 1 if before else 0
        positions = _qt_positions(text, first)
        self._spans = [(positions[start], positions[end]) for start, end in spans]
        self._mark()

    def _neighbour(self, step: int) -> str:
        document, index = self._workspace.document, self._workspace.index + step
        if not self._actions["view.context"].isChecked() or not 0 <= index < len(document):
            return ""
        text = document[index].text
        # The end of the sentence before is what leads into this one.
        return shortened(text[::step], LONGEST_NEIGHBOUR)[::step]

    def _write(self) -> None:
        colors, cursor = theme().colors, QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for position, (text, step) in enumerate(self._paragraphs):
            block, letters = QTextBlockFormat(), QTextCharFormat()
            block.setLayoutDirection(
                Qt.LayoutDirection.RightToLeft
                if is_right_to_left(text.split())
                else Qt.LayoutDirection.LeftToRight
            )
            letters.setFont(text_font(TEXT_SCALE if step == 0 else 1))
            letters.setFontItalic(step is None)
            letters.setForeground(QColor(colors.text if step == 0 else colors.muted))
            if position:
                cursor.insertBlock()
            cursor.setBlockFormat(block)
            cursor.insertText(text, letters)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _fit_height(self) -> None:
        needed = math.ceil(self.document().size().height())
        height = min(needed, round(MOST_OF_WINDOW * self.window().height()))
        if height != self._height:
            self._height = height
            # A bar that came and went with the height would wrap the text again, and so change the height.
            self.setVerticalScrollBarPolicy(
                Qt.ScrollBarPolicy.ScrollBarAlwaysOn
                if needed > height
                else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
            )
            self.updateGeometry()

    def _mark(self) -> None:
        sentence, word = self._workspace.sentence, self._selected_word()
        head = sentence.words[word - 1].head if sentence and word else None
        phrase = descendants(sentence, word) if sentence and word else set()
        if (marked := (word, head, phrase, self._spans)) != self._marked:
            self._marked = marked
            self.setExtraSelections(self._marks(word, head, phrase) if word else [])
            self._reveal()

    def _marks(self, word: int, head: int | None, phrase: set[int]) -> list[QTextEdit.ExtraSelection]:
        colors, spans = theme().colors, self._spans
        marks = []
        for in_phrase, run in groupby(range(1, len(spans) + 1), phrase.__contains__):
            if in_phrase:
                words = list(run)
                span = (spans[words[0] - 1][0], spans[words[-1] - 1][1])
                marks.append(self._colored(span, colors.text, colors.accent_soft))
        if head and head <= len(spans):
            marks.append(self._colored(spans[head - 1], colors.text, colors.match_soft, underline=True))
        return [*marks, self._colored(spans[word - 1], colors.on_accent, colors.accent)]

    def _colored(
        self, span: Span, ink: str, paper: str, *, underline: bool = False
    ) -> QTextEdit.ExtraSelection:
        letters = QTextCharFormat()
        letters.setForeground(QColor(ink))
        letters.setFontUnderline(underline)
        letters.setBackground(QColor(paper))
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = self._cursor_on(span), letters
        return mark

    def _cursor_on(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(span[0])
        cursor.setPosition(span[1], QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _selected_word(self) -> int | None:
        node = self._workspace.selected
        return node.word if node and not node.empty and node.word <= len(self._spans) else None

    def _reveal(self) -> None:
        if self._spans:
            start = self._spans[(self._selected_word() or 1) - 1][0]
            self.setTextCursor(self._cursor_on((start, start)))
            self.ensureCursorVisible()


_ONE_PARAGRAPH = dict.fromkeys(map(ord, "\r\n\u2029\ufdd0\ufdd1"), " ")  # Qt starts a paragraph at each.


def _qt_positions(text: str, first: int) -> list[int]:
    """Qt counts a character beyond U+FFFF as two."""
    return list(accumulate((2 if character > "\uffff" else 1 for character in text), initial=first))
