"""An entry among the user's applications, which pip cannot install: each platform has its own kind."""

import os
import plistlib
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

import platformdirs

from workbench.errors import WorkbenchError
from workbench.locations import APPLICATION, APPLICATION_ID, RESOURCES

_ICON = RESOURCES / "window" / "icon"


def launcher_path() -> Path:
    if sys.platform == "win32":
        return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", f"{APPLICATION}.lnk")
    if sys.platform == "darwin":
        return Path.home() / "Applications" / f"{APPLICATION}.app"
    return platformdirs.user_data_path() / "applications" / f"{APPLICATION_ID}.desktop"


def add_launcher() -> Path:
    path = launcher_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    {".lnk": _write_link, ".app": _write_bundle, ".desktop": _write_desktop_entry}[path.suffix](path)
    return path


def remove_launcher() -> Path:
    path = launcher_path()
    (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    return path


def _write_desktop_entry(path: Path) -> None:
    python = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    fields = {
        "Type": "Application",
        "Name": APPLICATION,
        "Comment": "Draft, correct and export dependency treebanks",
        "Exec": f'"{python}" -m workbench window %f',
        "Icon": _ICON.with_suffix(".svg"),
        "Categories": "Education;Languages;",
        "StartupWMClass": APPLICATION,
    }
    path.write_text("[Desktop Entry]\n" + "".join(f"{k}={v}\n" for k, v in fields.items()), encoding="utf-8")


def _write_bundle(path: Path) -> None:
    program, icon = path / "Contents/MacOS" / APPLICATION_ID, path / "Contents/Resources/icon.icns"
    for file in (program, icon):
        file.parent.mkdir(parents=True, exist_ok=True)
    program.write_text(
        f"#!/bin/sh\nexec {shlex.quote(sys.executable)} -m workbench window\n", encoding="utf-8"
    )
    program.chmod(0o755)
    _draw_icon(icon)
    about = {
        "Name": APPLICATION,
        "Identifier": APPLICATION_ID,
        "Executable": program.name,
        "IconFile": icon.name,
    }
    properties = {f"CFBundle{key}": value for key, value in (about | {"PackageType": "APPL"}).items()}
    (path / "Contents/Info.plist").write_bytes(plistlib.dumps(properties))


def _draw_icon(path: Path) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(_ICON.with_suffix(".svg")))
    reader.setScaledSize(QSize(512, 512))
    reader.read().save(str(path))


def _write_link(path: Path) -> None:
    from PySide6.QtCore import QFile

    program = Path(sysconfig.get_path("scripts"), f"{APPLICATION_ID}.exe")  # It opens no console.
    path.unlink(missing_ok=True)
    if not (program.exists() and QFile.link(str(program), str(path))):
        raise WorkbenchError(f"No shortcut could be made to {program}. Make one to {program.name} by hand.")
