"""Redraws docs/images from the running product.

    python docs/screenshots.py TREEBANKS

TREEBANKS holds en_atis, on which a model is really retrained for the last picture.
"""

import argparse
import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from workbench.document.document import Document
from workbench.gui.application import open_window
from workbench.gui.main_window import MainWindow
from workbench.gui.parsing.text_form import RawText
from workbench.locations import RESOURCES
from workbench.store.standards import word_standards
from workbench.treebank.conllu import read_treebank
from workbench.treebank.sentence import NodeId

IMAGES = Path(__file__).with_name("images")


def wait_until(condition=lambda: True) -> None:
    loop = QEventLoop()
    while True:
        QTimer.singleShot(400, loop.quit)
        loop.exec()
        if condition():
            return


def shoot(widget: QWidget, name: str) -> None:
    wait_until()
    widget.grab().save(str(IMAGES / f"{name}.png"))


def parse(window: MainWindow, name: str, text: str) -> None:
    window.workspace.set_document(None)
    window.importer.start_document(RawText(text, name))
    wait_until(lambda: window.opinions.words and not window.drafting.busy)


def show_sample(window: MainWindow, name: str) -> None:
    parse(window, name, (RESOURCES / "samples" / f"{name}.txt").read_text(encoding="utf-8"))
    arcs = [word.arc for word in window.opinions.words]
    window.workspace.select(NodeId(arcs.index(min(arcs)) + 1))
    shoot(window, name)


def show_alternatives(window: MainWindow) -> None:
    parse(window, "reading", "She saw the man with the telescope.")
    window.commands.trigger("advice.alternatives")
    dialog = QApplication.activeModalWidget()
    dialog.resize(860, 600)
    wait_until(lambda: dialog.cards)
    shoot(dialog, "alternatives")
    dialog.reject()


def show_chinese(window: MainWindow) -> None:
    text = "记者王小明在北京大学的湖边看见了三条鲤鱼。\n\n河水很清，孩子们在海边游泳。"
    parse(window, "fish", text)
    window.workspace.select(next(word.id for word in window.workspace.sentence.words if "湖" in word.form))
    window.commands.trigger("characters.focus")
    for _ in range(2):
        QTest.keyClick(window.characters.view, Qt.Key.Key_Down)
    wait_until(lambda: window.related.words and window.related.neighbours.text())
    shoot(window, "characters")
    window.commands.trigger("words.compare")
    dialog = QApplication.activeModalWidget()
    dialog.resize(1000, dialog.height())
    wait_until(lambda: len(dialog.buttons) > len(word_standards()))
    shoot(dialog, "standards")
    dialog.reject()


def show_lessons(window: MainWindow) -> None:
    window.commands.trigger("lessons.open")
    lessons = window.lessons.window
    lessons.resize(1200, 570)
    wait_until(lambda: lessons.study)
    shoot(lessons, "attachment")
    lessons.resize(1200, 840)
    page = lessons.transitions
    page.beside.setCurrentIndex(page.beside.findData("arc-eager"))
    lessons.tabs.setCurrentWidget(page)
    page.player.slider.setValue(9)
    shoot(lessons, "transitions")
    lessons.close()


def show_retraining(window: MainWindow, treebanks: Path) -> None:
    sentences = read_treebank(treebanks / "en_atis" / "train.conllu").sentences[:100]
    window.workspace.set_document(Document.untitled("flights", sentences))
    window.commands.trigger("training.retrain")
    QApplication.activeModalWidget().confirmed.emit()
    wait_until(lambda: not window.training.run.running)
    window.training.monitor.resize(720, 560)
    wait_until()
    shoot(window.training.monitor, "retraining")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    options = parser.parse_args()
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKBENCH_HOME"] = home
        window = open_window()
        window.resize(1320, 840)
        window.commands.trigger("theme.dark")
        show_chinese(window)
        window.commands.trigger("theme.light")
        show_sample(window, "english")
        show_alternatives(window)
        show_lessons(window)
        show_retraining(window, options.treebanks)
        window.workspace.set_document(None)
        window.close()


if __name__ == "__main__":
    main()
