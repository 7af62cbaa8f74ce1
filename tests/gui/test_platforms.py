"""Each platform's conventions, as far as they can be checked on any of them."""

import configparser
import plistlib
import shlex
import sys
from collections import Counter

import pytest
from PySide6.QtGui import QImage

from workbench import locations
from workbench.gui import launcher
from workbench.gui.actions import ROWS
from workbench.gui.actions.platforms import for_platform

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets XDG variables")


@pytest.mark.parametrize(("platform", "next_match"), [("linux", "F3"), ("win32", "F3"), ("darwin", "Ctrl+G")])
def test_no_shortcut_has_two_meanings(platform, next_match):
    rows = {row.id: row for row in for_platform(ROWS, platform)}
    assert rows["search.next"].keys[0] == next_match
    assert max(Counter(key for row in rows.values() for key in row.keys).values()) == 1


def test_settings_and_data_have_their_own_folders(monkeypatch, tmp_path):
    monkeypatch.delenv("WORKBENCH_HOME")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert locations.user_settings() == tmp_path / "config" / "parse-workbench"
    assert locations.user_data() == tmp_path / "data" / "parse-workbench"


def test_a_desktop_entry_starts_this_python(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/My Programs/python")
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(launcher.add_launcher())
    assert shlex.split(entry["Desktop Entry"]["Exec"])[:3] == ["/My Programs/python", "-m", "workbench"]
    assert not QImage(entry["Desktop Entry"]["Icon"]).isNull()
    assert not launcher.remove_launcher().exists()


def test_a_mac_bundle_has_the_name_and_the_icon(monkeypatch, tmp_path):
    monkeypatch.setattr(launcher, "launcher_path", lambda: tmp_path / "Parse Workbench.app")
    contents = launcher.add_launcher() / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert about["CFBundleName"] == "Parse Workbench"
    assert sys.executable in (contents / "MacOS" / about["CFBundleExecutable"]).read_text()
    assert QImage(contents / "Resources" / about["CFBundleIconFile"]).width() == 512
