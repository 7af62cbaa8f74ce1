"""How much of a real sentence the window shows at 1366×768 with default settings, and how fast it redraws.

    python benchmarks/readability.py TREEBANKS [--only visible|selection|speed] [--pictures FOLDER]

TREEBANKS holds en_ewt, zh_gsd, ar_pud and cs_pud. Each part runs in a new process. A time runs from the key
press until the diagram is painted, with validation running as it does for a user. With no display, Qt paints
off screen. --pictures saves screenshots of the ten longest sentences of each file.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from itertools import combinations
from pathlib import Path

from driving import pause, press, run_child, until_painted, wait_until
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.document.document import Document
from workbench.gui.application import open_window
from workbench.gui.editor.head_tag import head_tag
from workbench.treebank.conllu import read_treebank
from workbench.treebank.sentence import NodeId

FILES = ("en_ewt", "zh_gsd", "ar_pud", "cs_pud")
SMALLEST_ZOOM = 0.8  # the smallest that the first release chose by itself
AT_LEAST = {"en_ewt wholly visible, %": 95, "zh_gsd wholly visible, %": 85}
AT_MOST = {
    "overlapping texts": 0,
    "steps that lost the selection": 0,
    "edit in 60 words, median, ms": 16,
    "edit in 60 words, 95th percentile, ms": 33,
    "next sentence, 95th percentile, ms": 50,
}
STEPS, ROUNDS = 1000, 200
KEYS = (
    *3 * ("Left", "Right", "Shift+Up", "Shift+Down", "Ctrl+Up", "Ctrl+Down"),
    *("Home", "End", "Shift+Left", "Shift+Right", "Down", "Up", "Z", "Shift+Z", "U", "V", "F11", "Ctrl+3"),
    *("Ctrl+=", "Ctrl+-", "Ctrl+0", "Ctrl+9", "R", "J", "Delete", "Backspace", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y"),
)
SWITCHES = ("view.wrap", "view.compact", "view.punctuation", "view.feats", "view.enhanced_all")


def laptop_window():
    window = open_window()
    window.resize(1366, 768)
    window.activateWindow()
    wait_until(QApplication.focusWidget)
    return window


def settle() -> None:
    for _ in range(3):  # A layout request is posted while the one before is handled.
        QApplication.processEvents()


def text_boxes(layout) -> list:
    boxes = [shape.box for shape in layout.nodes.values()]
    boxes += [shape.label.box for shape in (*layout.arcs, *layout.tokens)]
    return boxes + [stub.name.box for shape in layout.arcs for stub in shape.stubs]


def visible(treebanks: Path, pictures: Path | None) -> dict[str, float]:
    window, results, overlaps = laptop_window(), {}, 0
    workspace, diagram = window.workspace, window.editor.diagram
    for name in FILES:
        window.files.open(treebanks / name / "test.conllu")
        sentences, whole = workspace.document.sentences, 0
        longest = sorted(range(len(sentences)), key=lambda index: -len(sentences[index].words))[:10]
        for index, sentence in enumerate(sentences):
            workspace.go_to(index)
            settle()
            layout, area = diagram.shapes, diagram.visible_area()
            assert (window.width(), window.height()) == (1366, 768)
            assert diagram.zoom >= SMALLEST_ZOOM
            assert not window.header.text.verticalScrollBar().maximum()
            assert sum(not shape.arc.below for shape in layout.arcs) == len(sentence.words)
            boxes = text_boxes(layout)
            whole += all(map(area.encloses, boxes + [shape.bounds for shape in layout.arcs]))
            overlaps += sum(a.overlaps(b) for a, b in combinations([box.grown(-0.01) for box in boxes], 2))
            if pictures and index in longest:
                window.grab().save(str(pictures / f"{name}-{longest.index(index)}.png"))
        results[f"{name} wholly visible, %"] = 100 * whole / len(sentences)
    window.close()
    return results | {"overlapping texts": overlaps}


def selection_state(window) -> str:
    """Whether the word's label and its head or stub are "drawn" in view, "tagged" under it, or "lost"."""
    diagram, node = window.editor.diagram, window.workspace.selected
    layout, area = diagram.shapes, diagram.visible_area().grown(1)
    if node not in layout.nodes:
        return "lost"
    card = layout.nodes[node].box  # Of one that is taller than the view, the top must fill the view.
    if not area.encloses(card._replace(bottom=min(card.bottom, card.top + area.height - 4))):
        return "lost"
    word = window.workspace.sentence.node(node)
    if word.head is None:
        return "drawn"
    if shape := layout.basic_arc_to(node):
        heads = [stub.name.box for stub in shape.stubs if stub.node == NodeId(word.head)]
        heads.append(layout.nodes[NodeId(word.head)].box if word.head else shape.label.box)
        if area.encloses(shape.label.box) and any(map(area.encloses, heads)):
            return "drawn"
    tag = head_tag(diagram.graph, layout, node, diagram.visible_area())
    names_both = tag and word.deprel in tag.text and (not word.head or f" {word.head} " in tag.text)
    return "tagged" if names_both and area.encloses(tag.box) else "lost"


def random_step(window, rng: random.Random) -> None:
    size, chance = len(window.workspace.sentence.words), rng.random()
    answers = {
        "H": str(rng.randint(0, size)),
        "L": rng.choice(["obj", "acl:relcl"]),
        "W": "x" * rng.randint(1, 25),
    }
    if chance < 0.2:
        key = rng.choice([*answers, "I"])
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
        while field := window.editor.fields.current:
            QTest.keyClicks(field.line, answers.get(key, "new"))
            press(Qt.Key.Key_Return)
            field.dismiss()  # It stays open if the answer is refused.
            key = "L"
    elif chance < 0.25:
        window.resize(rng.randint(960, 1366), rng.randint(540, 768))
    elif chance < 0.3:
        window.commands.trigger(rng.choice(SWITCHES))
    else:
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(rng.choice(KEYS)))


def selection(treebanks: Path, _: Path | None) -> dict[str, float]:
    """On the longest sentences of all four files, in every view and at any zoom."""
    window, rng, states = laptop_window(), random.Random(1), []
    files = [read_treebank(treebanks / name / "test.conllu").sentences for name in FILES]
    sentences = [each for file in files for each in sorted(file, key=lambda each: len(each.words))[-10:]]
    window.workspace.set_document(Document.untitled("longest", sentences))
    while len(states) < STEPS:
        if len(states) % 25 == 0:
            window.workspace.go_to(len(states) // 25)
        if window.workspace.selected is None:
            window.workspace.select(rng.choice(window.workspace.sentence.words).id)
        window.editor.setFocus()
        random_step(window, rng)
        settle()
        if window.workspace.selected:  # Another sentence opens with none.
            states.append(selection_state(window))
    window.workspace.set_document(None)
    window.close()
    return {
        "steps with a selection": len(states),
        "steps that needed the tag": states.count("tagged"),
        "steps that lost the selection": states.count("lost"),
    }


def speed(treebanks: Path, _: Path | None) -> dict[str, float]:
    """In en_ewt's training set, repeated to a million words. The edits change a head or a label in turn."""
    window, rng = laptop_window(), random.Random(1)
    workspace, canvas = window.workspace, window.editor.diagram.viewport()
    source = (treebanks / "en_ewt" / "train.conllu").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.conllu"
        copies = (source.replace("# sent_id = ", f"# sent_id = {copy}-") for copy in range(5))
        path.write_bytes("".join(copies).encode())
        window.files.open(path)
        sentences, moves, edits, busy = workspace.document.sentences, [], [], []
        workspace.go_to(len(sentences) // 2)
        for _ in range(ROUNDS):
            pause(60)
            moves.append(until_painted(canvas, lambda: press(Qt.Key.Key_PageDown)))
        long = [index for index in range(len(sentences) // 5) if len(sentences[index].words) == 60]
        while len(edits) < ROUNDS:
            word = rng.choice(sentences[index := rng.choice(long)].words)
            workspace.go_to(index, word.id)
            key, answer = ("H", str(rng.randint(1, 60))) if len(edits) % 2 else ("L", "dislocated")
            QTest.keyClicks(QApplication.focusWidget(), key.lower())
            QTest.keyClicks(QApplication.focusWidget(), answer)
            pause(60)
            before, start = workspace.sentence, time.thread_time()
            seconds = until_painted(canvas, lambda: press(Qt.Key.Key_Return))
            processor_seconds = time.thread_time() - start
            window.editor.fields.close()
            if workspace.sentence != before:
                edits.append(seconds)
                busy.append(processor_seconds)
                workspace.document.undo()
        workspace.set_document(None)
        window.close()
    return {
        "edit in 60 words, median, ms": 1000 * statistics.median(edits),
        "edit in 60 words, 95th percentile, ms": 1000 * statistics.quantiles(edits, n=20)[-1],
        "  of that on the processor, median, ms": 1000 * statistics.median(busy),
        "  and 95th percentile, ms": 1000 * statistics.quantiles(busy, n=20)[-1],
        "next sentence, median, ms": 1000 * statistics.median(moves),
        "next sentence, 95th percentile, ms": 1000 * statistics.quantiles(moves, n=20)[-1],
    }


PARTS = {part.__name__: part for part in (visible, selection, speed)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--pictures", type=Path)
    parser.add_argument("--launched", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.launched:
        print(json.dumps(PARTS[options.only](options.treebanks, options.pictures)))
        return
    pictures = ["--pictures", options.pictures] if options.pictures else []
    for part in [options.only] if options.only else PARTS:
        for name, value in run_child(__file__, options.treebanks, "--only", part, *pictures).items():
            target = AT_LEAST.get(name, AT_MOST.get(name, ""))
            missed = value < AT_LEAST.get(name, value) or value > AT_MOST.get(name, value)
            print(f"{name:42}{value:8.1f}{target:>6}{'  missed' if missed else ''}")


if __name__ == "__main__":
    main()
