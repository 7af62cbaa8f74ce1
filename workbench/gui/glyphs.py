"""Material Design icons, drawn from their font."""

import json
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap

from workbench.locations import RESOURCES

_SIZE = 80


@cache
def glyph_icon(name: str, color: str, disabled: str) -> QIcon:
    font, codes = _font()
    icon = QIcon()
    for mode, ink in (
        (QIcon.Mode.Normal, color),
        (QIcon.Mode.Selected, color),
        (QIcon.Mode.Disabled, disabled),
    ):
        picture = QPixmap(_SIZE, _SIZE)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(codes[name]))
        icon.addPixmap(picture, mode)
    return icon


@cache
def _font() -> tuple[QFont, dict[str, int]]:
    folder = RESOURCES / "window" / "icons"
    file, codes = folder / "material-design-icons.ttf", folder / "code-points.json"
    font = QFont(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(file))))
    font.setPixelSize(round(0.9 * _SIZE))
    return font, json.loads(codes.read_bytes())
