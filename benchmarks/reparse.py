"""How long after a correction its re-parse is on screen, in the real window.

python benchmarks/reparse.py MODEL GOLD.conllu

Sentences of 28 to 32 words are drafted. In each, one key takes the second choice for the most doubtful arc.
The time runs from that key until the re-parsed tree has been painted. Target: 100 ms.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from driving import pause, wait_until
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from workbench.document.document import Document
from workbench.gui.application import open_window
from workbench.treebank.conllu import read_treebank
from workbench.treebank.review import as_draft
from workbench.treebank.sentence import NodeId

ROUNDS = 40


def measure(model: str, gold: Path) -> list[float]:
    sentences = [sentence for sentence in read_treebank(gold).sentences if 28 <= len(sentence.words) <= 32]
    drafts = [as_draft(sentence).with_comment("parser", model) for sentence in sentences[:ROUNDS]]
    window = open_window()
    workspace, opinions = window.workspace, window.opinions
    workspace.set_document(Document.untitled("drafts", drafts))
    window.drafting.start(drafts)
    window.activateWindow()
    wait_until(lambda: not window.drafting.busy)
    times = []
    for index in range(len(drafts)):
        workspace.go_to(index)
        wait_until(lambda: opinions.words)
        arcs = [word.arc for word in opinions.words]
        workspace.select(NodeId(arcs.index(min(arcs)) + 1))
        pause(300)
        before, start = workspace.sentence, time.perf_counter()
        QTest.keyClick(window.editor.diagram, Qt.Key.Key_2)
        wait_until(lambda: not window.reparsing.busy)
        window.editor.diagram.viewport().repaint()
        if workspace.sentence != before:  # Some words have no second choice.
            times.append(1000 * (time.perf_counter() - start))
    workspace.set_document(None)
    window.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("gold", type=Path)
    options = parser.parse_args()
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKBENCH_HOME"] = home
        times = measure(options.model, options.gold)
    print(f"{len(times)} corrections: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
