"""Material Design icons, from the font that qtawesome ships.

Importing qtawesome itself would load every Qt class, which takes a third of the window's start-up.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap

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
            painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(codes[name], 16)))
        icon.addPixmap(picture, mode)
    return icon


@cache
def _font() -> tuple[QFont, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package is not None
    folder = Path(str(package.origin)).with_name("fonts")
    file, codes = (next(folder.glob(f"materialdesignicons6-*.{kind}")) for kind in ("ttf", "json"))
    font = QFont(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(file))))
    font.setPixelSize(round(0.9 * _SIZE))
    return font, json.loads(codes.read_bytes())
