"""Dresses Qt's standard widgets in the theme.

Give a widget the property `role` to pick a variant: "primary" for the main button of a page or dialog;
"title", "heading", "muted" or "error" for a label; "panel" or "canvas" for a plain widget's background.
"""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from workbench.gui.theme import DARK, LIGHT, Colors, theme
from workbench.locations import RESOURCES

SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


def apply_theme(choice: str) -> None:
    """`choice` is a key of SCHEMES."""
    hints = QApplication.styleHints()
    hints.setColorScheme(SCHEMES[choice])  # Also darkens the title bar, where the platform can.
    dark = hints.colorScheme() == Qt.ColorScheme.Dark if choice == "system" else choice == "dark"
    colors = DARK if dark else LIGHT
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if colors != theme().colors or not application.styleSheet():
        application.setPalette(_palette(colors))
        application.setStyleSheet(_style_sheet(colors))
        theme().use(colors)


def _style_sheet(colors: Colors) -> str:
    folder = RESOURCES / "window"
    size = QApplication.font().pointSizeF()
    template = Template((folder / "style.qss").read_text(encoding="utf-8"))
    return template.substitute(
        asdict(colors),
        folder=folder.as_posix(),
        title_size=f"{size * 2:.1f}pt",
        heading_size=f"{size * 1.1:.1f}pt",
    )


def _palette(colors: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colors.panel))
    for roles, color in (
        ((role.Window, role.Button, role.AlternateBase), colors.panel),
        ((role.Base, role.ToolTipBase), colors.canvas),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), colors.text),
        ((role.PlaceholderText,), colors.muted),
        ((role.Highlight,), colors.accent_soft),
        ((role.Accent, role.Link), colors.accent),
        ((role.Mid, role.Dark), colors.border),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colors.faint))
    return palette
