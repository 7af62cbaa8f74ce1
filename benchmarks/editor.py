"""How fast the real window is on a large file: a treebank repeated, and a tenth of that.

python benchmarks/editor.py en_ewt/train.conllu

Each size is opened by a new process, with validation running as it does for a user. Every time runs from a
key press, or from the start of the process, until the result is painted. With no display, Qt paints
off screen. Memory is read from /proc, so this needs Linux.
"""

import argparse
import contextlib
import json
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from driving import pause, press, run_child, until_painted, wait_until
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

TARGETS = {
    "window shown, s": 1,
    "first tree, s": 2,
    "peak memory, MB": 600,
    "edit, median, ms": 16,
    "edit, 95th percentile, ms": 16,
    "next sentence, median, ms": 50,
    "next sentence, 95th percentile, ms": 50,
    "save, s": 1,
    "search, first hit, s": 5,
    "search, all hits, s": 5,
}
PATTERN = 'pattern { V [upos=VERB]; V -[obl|obj]-> N; N [lemma=re"t.*"]; V << N } without { N -[det]-> * }'
ROUNDS = 100


def measure(path: Path, launched: float) -> dict[str, float]:
    """Runs in the new process. The imports are part of what is timed."""
    import workbench.cli.main  # noqa: F401
    from workbench.gui.application import open_window

    window = open_window()
    window.resize(1320, 840)
    workspace, canvas, scan = window.workspace, window.editor.diagram.viewport(), window.search.scan
    until_painted(window.start_page.parse)
    results = {"window shown, s": time.time() - launched}
    until_painted(canvas, lambda: window.begin(path))
    results["first tree, s"] = time.time() - launched
    window.activateWindow()
    wait_until(QApplication.focusWidget)

    workspace.go_to(len(workspace.document) // 2)
    times = {"edit": [], "next sentence": []}
    for _ in range(ROUNDS):
        pause(60)
        times["next sentence"].append(until_painted(canvas, lambda: press(Qt.Key.Key_PageDown)))
        press(Qt.Key.Key_Home)
        press(Qt.Key.Key_T)
        QTest.keyClicks(QApplication.focusWidget(), "SYM" if workspace.sentence.words[0].upos == "X" else "X")
        pause(60)
        before = workspace.sentence
        times["edit"].append(until_painted(canvas, lambda: press(Qt.Key.Key_Return)))
        assert workspace.sentence != before
    for name, seconds in times.items():
        results[f"{name}, median, ms"] = 1000 * statistics.median(seconds)
        results[f"{name}, 95th percentile, ms"] = 1000 * statistics.quantiles(seconds, n=20)[-1]

    control = Qt.KeyboardModifier.ControlModifier
    results["save, s"] = until_painted(window.notice_area.toast, lambda: press(Qt.Key.Key_S, control))
    assert not workspace.document.is_modified

    press(Qt.Key.Key_F, control)
    window.search.field.setPlainText(PATTERN)
    start = time.time()
    press(Qt.Key.Key_Return)
    wait_until(lambda: scan.total or not scan.busy)
    results["search, first hit, s"] = time.time() - start
    wait_until(lambda: not scan.busy)
    results["search, all hits, s"] = time.time() - start

    assert "torch" not in sys.modules
    results["peak memory, MB"] = peak_megabytes()
    window.close()
    return results


def peak_megabytes() -> float:
    """Of this process and its children, the validator among them."""
    total = 0
    for path in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            status = path.read_text()
            if re.search(rf"(?m)^P?Pid:\s+{os.getpid()}$", status) and "VmHWM" in status:
                total += int(re.search(r"VmHWM:\s+(\d+)", status)[1])
    return total * 1024 / 1e6


def measure_in_child(text: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.conllu"
        path.write_bytes(text.encode())
        return run_child(__file__, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--times", type=int, default=5, help="how often to repeat it (default: 5)")
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.launched:
        print(json.dumps(measure(options.treebank, options.launched)))
        return

    source = options.treebank.read_text(encoding="utf-8")
    large = "".join(source.replace("# sent_id = ", f"# sent_id = {copy}-") for copy in range(options.times))
    texts = (large[: large.index("\n\n", len(large) // 10) + 2], large)
    sizes = [f"{len(re.findall(r'(?m)^[0-9]+[^-.0-9]', text)):,} words" for text in texts]
    small_results, large_results = map(measure_in_child, texts)
    print(f"{'':36}{sizes[0]:>16}{sizes[1]:>18}{'target':>9}")
    for name, target in TARGETS.items():
        verdict = "" if large_results[name] <= target else "  missed"
        print(f"{name:36}{small_results[name]:16.2f}{large_results[name]:18.2f}{target:9}{verdict}")


if __name__ == "__main__":
    main()
