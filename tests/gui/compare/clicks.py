"""Mouse clicks on the parts of a comparison."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton


def button(parent, text):
    [found] = [each for each in parent.findChildren(QPushButton) if each.text() == text]
    return found


def click(parent, text):
    QTest.mouseClick(button(parent, text), Qt.MouseButton.LeftButton)


def click_cell(table, row, column):
    centre = table.visualItemRect(table.item(row, column)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=centre)
