"""How soon the window and the first parsed tree appear, and how long background work stalls the window.

python benchmarks/responsiveness.py TREEBANK.conllu [--words 100000]

The treebank's text is the raw input. For the start, the window gets a sentence or two as soon as it shows,
and the median of five new processes is given. A stall is the time between two ticks of a 1 ms timer. It is
measured from the first tree until the whole text is parsed, and then while 100 approved sentences are learnt.
"""

import argparse
import json
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from driving import press, run_child, until_painted, wait_until
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

TARGETS = {
    "window, s": 1,
    "first tree, s": 4,
    "parsing, longest stall, ms": 50,
    "retraining, longest stall, ms": 50,
}
STARTS = 5
APPROVED = 100


def start(text: str, launched: float):
    import workbench.cli.main  # noqa: F401
    from workbench.gui.application import open_window

    window = open_window()
    until_painted(window.start_page.parse, lambda: window.begin(None))
    results = {"window, s": time.time() - launched}
    window.start_page.form.box.setPlainText(text)
    window.start_page.parse.click()
    wait_until(lambda: window.workspace.is_open and window.workspace.sentence.words[0].head is not None)
    until_painted(window.editor.diagram.viewport(), window.editor.diagram.viewport().update)
    return window, results | {"first tree, s": time.time() - launched}


def stalls_while(name: str, is_running) -> dict[str, float]:
    ticks, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    wait_until(lambda: not is_running())
    gaps = [1000 * (later - earlier) for earlier, later in pairwise([*ticks, time.perf_counter()])]
    return {
        f"{name}, s": ticks[-1] - ticks[0],
        f"{name}, longest stall, ms": max(gaps),
        f"{name}, stalls over 50 ms": sum(gap > 50 for gap in gaps),
    }


def work(window) -> dict[str, float]:
    results = stalls_while("parsing", lambda: window.drafting.busy)
    window.activateWindow()
    wait_until(QApplication.focusWidget)
    for _ in range(APPROVED):
        press(Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    window.commands.trigger("training.retrain")
    QApplication.activeModalWidget().confirmed.emit()
    wait_until(lambda: window.training.run.steps)
    return results | stalls_while("retraining", lambda: window.training.run.running)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--work", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.launched:
        window, results = start(options.file.read_text(encoding="utf-8"), options.launched)
        print(json.dumps(work(window) if options.work else results))
        window.workspace.set_document(None)
        window.close()
        return

    from peers import write_text

    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "text.txt")
        write_text(options.file, text, 20)
        starts = [run_child(__file__, text) for _ in range(STARTS)]
        results = {name: statistics.median(each[name] for each in starts) for name in starts[0]}
        write_text(options.file, text, options.words)
        results |= run_child(__file__, text, "--work")
    for name, value in results.items():
        verdict = f"{TARGETS[name]:9}" + "  missed" * (value > TARGETS[name]) if name in TARGETS else ""
        print(f"{name:36}{value:10.2f}{verdict}")


if __name__ == "__main__":
    main()
