"""Uses an installed copy as a person would: the commands, the API, the page and the window."""

import subprocess
import sys
import time
from importlib.metadata import files
from pathlib import Path

from PySide6.QtTest import QTest

import workbench
from workbench.gui.application import open_window
from workbench.gui.parsing.text_form import RawText
from workbench.server.app import create_app
from workbench.store.catalog import installed_models

PATIENCE_SECONDS = 120


def command(*arguments: str, text: str = "") -> str:
    program = Path(sys.executable).with_name("workbench")
    return subprocess.check_output([program, *arguments], input=text, encoding="utf-8")


checkout = Path(sys.argv[1])
assert checkout not in Path(workbench.__file__).parents
names = {file.parts[0] for file in files("parse-workbench")}
assert {name for name in names if name != ".." and not name.endswith(".dist-info")} == {"workbench"}
expected = {path.parent.name for path in checkout.glob("models/*/model.json")}
assert {model.name for model in installed_models() if not model.problem} == expected

assert command("tag", text="他是学生。") == "他/PRON 是/AUX 学生/NOUN 。/PUNCT\n"
assert "[lstm]" in command("train", "--template", "lstm")
assert "氵" in command("radicals", "河")
assert workbench.Pipeline("en-lstm").parse(["Dogs", "bark"]).word(1).deprel == "nsubj"
client = create_app().test_client()
assert "nsubj" in client.get("/?text=Dogs+bark.&model=en-lstm").text
assert client.get("/static/page.css").status_code == client.get("/icon.svg").status_code == 200

window = open_window()
assert not window.windowIcon().pixmap(32).isNull()
window.importer.start_document(RawText("The owl caught a mouse."))
deadline = time.monotonic() + PATIENCE_SECONDS
while not (window.workspace.sentence and window.workspace.sentence.words[0].deprel == "det"):
    assert time.monotonic() < deadline, "the window drafted no tree"
    QTest.qWait(1)
    time.sleep(0.05)
window.workspace.set_document(None)
window.close()
print(f"The copy in {Path(workbench.__file__).parent} works.")
