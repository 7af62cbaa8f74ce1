"""Message boxes, labels and tooltips that show text as it is. Left alone, Qt guesses at markup."""

import html
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget


def plain_label(text: str = "", *, role: str = "", wrap: bool = False) -> QLabel:
    """The style sheet knows the roles "title", "heading", "muted" and "error"."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    label.setWordWrap(wrap)
    return label


def plain_tooltip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def counted(number: int, noun: str) -> str:
    """ "1 sentence", "2,000 sentences"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show_error(parent: QWidget | None, title: str, text: str, details: str = "") -> None:
    _show(_box(parent, QMessageBox.Icon.Warning, title, text), details)


def show_information(parent: QWidget | None, title: str, text: str, details: str = "") -> None:
    _show(_box(parent, QMessageBox.Icon.Information, title, text), details)


def ask(parent: QWidget | None, title: str, text: str, choices: Sequence[str]) -> str | None:
    """Returns the chosen button's text, or None for Cancel. The first choice is the default."""
    box = _box(parent, QMessageBox.Icon.Question, title, text)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return choices[buttons.index(clicked)] if clicked in buttons else None


def _box(parent: QWidget | None, icon: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
    box = QMessageBox(icon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def _show(box: QMessageBox, details: str) -> None:
    box.setDetailedText(details)
    box.exec()
    box.deleteLater()
