"""The user's preferences, in an INI file in their settings folder."""

from pathlib import Path

from PySide6.QtCore import QSettings

from workbench.locations import user_settings

FORMAT_VERSION = 1
RECENT_LIMIT = 8


def settings() -> QSettings:
    store = QSettings(str(user_settings() / "settings.ini"), QSettings.Format.IniFormat)
    if not store.contains("format"):
        store.setValue("format", FORMAT_VERSION)
    return store


def bool_setting(key: str, default: bool) -> bool:
    """A stored yes or no."""
    return bool(settings().value(key, default, bool))


def recent_paths() -> list[Path]:
    """The files and folders opened last that still exist, newest first."""
    stored = settings().value("recent", [], list)
    paths = map(Path, stored if isinstance(stored, list) else [])
    return [path for path in paths if path.exists()]


def remember_path(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_paths()])
    settings().setValue("recent", [str(recent) for recent in paths][:RECENT_LIMIT])
