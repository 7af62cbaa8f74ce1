"""How soon the next draft is updated after Approve, and what learning costs the window.

python benchmarks/approving.py MODEL GOLD.conllu [--sentences 60] [--drafts 1000]

The file's words are drafted. Each draft in turn is made gold and approved with the key. The time runs until
the next one, now on screen, has been replaced by the learner's. A stall is the time between two ticks of a
1 ms timer. Memory is the peak, as Linux reports it, beside that of the same work without learning.
Targets: 1 s, no stall over 50 ms, and 300 MB more.
"""

import argparse
import json
import resource
import statistics
import tempfile
import time
from pathlib import Path

from driving import pause, press, run_child, wait_until
from PySide6.QtCore import Qt
from readability import laptop_window
from responsiveness import stalls_while

from workbench.document.document import Document
from workbench.scheduler.eligibility import for_parser
from workbench.treebank.conllu import read_treebank
from workbench.treebank.review import all_pins, with_pins, words_only


def work(options: argparse.Namespace) -> dict[str, float]:
    window, gold = laptop_window(), read_treebank(options.gold).sentences[: options.drafts]
    workspace, learner = window.workspace, window.learner
    workspace.set_document(
        Document.untitled("gold", [for_parser(words_only(s), options.model) for s in gold])
    )
    document, waits, stalls = workspace.document, [], []
    if options.off:
        window.commands.trigger("learning.on")
    window.drafting.start(document)
    wait_until(lambda: not window.drafting.busy)
    with tempfile.TemporaryDirectory() as folder:
        document.save_as(Path(folder, "work.conllu"))
        for index, sentence in enumerate(gold[: options.sentences]):
            with window.reparsing.paused():
                corrected = with_pins(sentence, all_pins(sentence)).with_comment("parser", options.model)
                document.edit("Correct", {index: [corrected]})
            pause(100)
            answered, start = [], time.perf_counter()
            learner.redrafting.answered.connect(lambda *_, times=answered: times.append(time.perf_counter()))
            press(Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
            busy = stalls_while("", lambda: learner.learning.busy or learner.redrafting.busy)
            stalls.append(busy[", longest stall, ms"])
            waits += [answered[0] - start] if answered else []
        workspace.set_document(None)
        window.close()
    results = {"peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6}
    if waits:
        results["to the next draft, median, s"] = statistics.median(waits)
        results["to the next draft, slowest, s"] = max(waits)
        results["longest stall, ms"] = max(stalls)
        results["approvals with a stall over 50 ms"] = sum(stall > 50 for stall in stalls)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("gold", type=Path)
    parser.add_argument("--sentences", type=int, default=60)
    parser.add_argument("--drafts", type=int, default=1000)
    parser.add_argument("--off", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--launched", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.launched:
        print(json.dumps(work(options)))
        return
    arguments = options.model, options.gold, "--sentences", options.sentences, "--drafts", options.drafts
    results = run_child(__file__, *arguments)
    results["extra memory, MB"] = (
        results["peak memory, MB"] - run_child(__file__, *arguments, "--off").popitem()[1]
    )
    for name, value in results.items():
        print(f"{name:36}{value:10.2f}")


if __name__ == "__main__":
    main()
