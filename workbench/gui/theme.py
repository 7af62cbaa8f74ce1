"""Colours, fonts and icons, in a light and a dark version."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QIcon
from PySide6.QtWidgets import QApplication

from workbench.gui.glyphs import glyph_icon

TEXT_FAMILY = "Source Sans Pro"
CJK_FAMILY = "Noto Sans CJK SC"


@dataclass(frozen=True)
class Colors:
    """Every colour of the window, as `#rrggbb`. A `_soft` colour is a background for its namesake."""

    dark: bool
    canvas: str  # the diagram, tables and fields
    panel: str  # bars and side panels
    hover: str
    border: str
    text: str
    muted: str  # secondary text
    faint: str  # disabled text and guide lines
    accent: str  # the selection and the main button
    accent_soft: str
    on_accent: str
    arc: str
    label: str  # a relation
    tag: str  # a part of speech
    enhanced: str  # enhanced arcs and empty nodes
    crossing: str
    changed: str  # what an edit moved besides its target
    changed_soft: str
    match: str  # search hits
    match_soft: str
    error: str
    error_soft: str
    warning: str
    warning_soft: str
    success: str
    success_soft: str


LIGHT = Colors(
    dark=False,
    canvas="#ffffff",
    panel="#f5f6f8",
    hover="#e9ebf0",
    border="#dcdfe6",
    text="#1c2230",
    muted="#626b7d",
    faint="#a9b0bd",
    accent="#2f5fe0",
    accent_soft="#e3ebfd",
    on_accent="#ffffff",
    arc="#6b768c",
    label="#33415e",
    tag="#0b7a75",
    enhanced="#8347cf",
    crossing="#c2571a",
    changed="#b4237f",
    changed_soft="#fce4f3",
    match="#8a6500",
    match_soft="#fff0b3",
    error="#c92a35",
    error_soft="#fde7e8",
    warning="#a15c00",
    warning_soft="#fff1d9",
    success="#1a7f45",
    success_soft="#e0f4e7",
)

DARK = Colors(
    dark=True,
    canvas="#171a21",
    panel="#1f232c",
    hover="#2c313d",
    border="#343a47",
    text="#e4e7ee",
    muted="#9aa3b5",
    faint="#5c6577",
    accent="#7aa2ff",
    accent_soft="#26365c",
    on_accent="#0f1526",
    arc="#8993a8",
    label="#c5cee2",
    tag="#56cfc4",
    enhanced="#bd96f7",
    crossing="#f5a061",
    changed="#f58ad0",
    changed_soft="#4a2340",
    match="#f2cf5b",
    match_soft="#4a3f14",
    error="#ff8087",
    error_soft="#4b2228",
    warning="#f0b457",
    warning_soft="#43341a",
    success="#5fcf8c",
    success_soft="#1b3b2a",
)


class Theme(QObject):
    """The colours in force. Whatever paints itself reads `colors` and repaints on `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colors = LIGHT

    def use(self, colors: Colors) -> None:
        self.colors = colors
        self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()


def install_fonts() -> None:
    """Two fonts designed as a pair, so that trees look the same everywhere and Chinese always shows."""
    from font_source_sans_pro import font_files_ttf
    from noto_cjk_sans_otc import FONT_PATH

    for path in (FONT_PATH, *(font_files_ttf[f"SourceSansPro{cut}"] for cut in ("", "Semibold", "It"))):
        QFontDatabase.addApplicationFont(str(path))
    font = QFont([TEXT_FAMILY, CJK_FAMILY])
    system_size = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).pointSizeF()
    font.setPointSizeF(max(10.5, 1.1 * system_size))  # Its letters are small for their size.
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    QApplication.setFont(font)


def text_font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    """The interface font, sized relative to the user's own setting."""
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    if bold:
        font.setWeight(QFont.Weight.DemiBold)
    return font


def fixed_font() -> QFont:
    """The font for CoNLL-U source and search patterns."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setFamilies([QFontInfo(font).family(), CJK_FAMILY])  # An alias such as "monospace" would be skipped.
    font.setPointSizeF(0.9 * QApplication.font().pointSizeF())
    return font


def icon(name: str, color: str | None = None) -> QIcon:
    """A Material Design icon, such as "content-save-outline". Ask again when the theme changes."""
    colors = theme().colors
    return glyph_icon(name, color or colors.muted, colors.faint)
