"""The product beside its peers: the same text, in the same run, from raw text to a file.

python benchmarks/peers.py TREEBANKS RUNS [--python PYTHON] [--spacy PYTHON] [--effort brief] [--languages en]

The peers are no dependencies of the product. `--python` has ufal.udpipe and jieba, and `--spacy` has spaCy
with en_core_web_sm and zh_core_web_sm. A peer that is missing is left out. UDPipe 1 is trained once into
RUNS, on the product's own training file, which takes hours unless the effort is brief.

Each system runs as a new process. Its speed is over the first words of the training text, and includes its
start. Its LAS is on the test text. Memory is read as Linux reports it.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from workbench.treebank.conllu import read_treebank
from workbench.treebank.markers import starts_paragraph
from workbench.treebank.scoring import score_trees

RUNNERS = Path(__file__).parent / "peer_runners"
TREEBANKS = {"en": "en_ewt", "zh": "zh_gsdsimp"}
UDPIPE = "UDPipe 1"
WORKBENCH = [sys.executable, "-m", "workbench"]


def has(python: str, module: str) -> bool:
    return subprocess.run([python, "-c", f"import {module}"], capture_output=True).returncode == 0


def systems(language: str, options: argparse.Namespace):
    """Each one's name, its command, its arithmetic, and whether its trees can be scored."""
    treebank = options.treebanks / TREEBANKS[language]
    if has(options.python, "ufal.udpipe"):
        udpipe = [options.python, RUNNERS / "udpipe_runner.py"]
        model = options.runs / f"{treebank.name}-{options.effort}.udpipe"
        if not model.exists():
            subprocess.run([*udpipe, "train", model, treebank / "train.conllu", options.effort], check=True)
        yield UDPIPE, [*udpipe, "parse", model], "", True
    if has(options.spacy, f"{language}_core_web_sm"):
        yield (
            "spaCy, small",
            [options.spacy, RUNNERS / "spacy_runner.py", f"{language}_core_web_sm"],
            "",
            False,
        )
    if language == "zh" and has(options.python, "jieba"):
        yield "jieba, words only", [options.python, RUNNERS / "jieba_runner.py"], "", False
        yield "`zh-multi`, words only", [*WORKBENCH, "segment", "--model", "zh-multi"], "", False
    for model in (f"{language}-lstm", language, *[f"{language}-accurate"] * options.accurate):
        yield f"`{model}`", [*WORKBENCH, "parse", "--model", model], "", True
    for arithmetic in options.arithmetic:
        yield f"`{language}`, {arithmetic} only", [*WORKBENCH, "parse", "--model", language], arithmetic, True


def write_text(treebank: Path, path: Path, wanted: int) -> int:
    """Returns the number of its words. A treebank that marks no paragraphs gets one in five sentences."""
    parts, words = [], 0
    for number, sentence in enumerate(read_treebank(treebank).sentences):
        if words >= wanted:
            break
        parts += ["\n\n" * (starts_paragraph(sentence) or number % 5 == 0), sentence.text]
        parts.append(" " * sentence.tokens()[-1].space_after)
        words += len(sentence.words)
    path.write_text("".join(parts).strip() + "\n", encoding="utf-8")
    return words


def run(command: list, arithmetic: str, text: Path, output: Path) -> tuple[float, float]:
    """Seconds, and megabytes at the peak."""
    environment = os.environ | {
        "WORKBENCH_ARITHMETIC": arithmetic,
        "WORKBENCH_DEVICE": "cpu",
        "PYTHONUTF8": "1",
    }
    start = time.perf_counter()
    with output.open("wb") as stream:
        child = subprocess.Popen([*command, text], stdout=stream, stderr=subprocess.DEVNULL, env=environment)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(map(str, command))} {text}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def las_of(command: list, arithmetic: str, treebank: Path, output: Path) -> float:
    run(command, arithmetic, treebank / "test.txt", output)
    gold, found = (read_treebank(path).sentences for path in (treebank / "test.conllu", output))
    return score_trees(gold, found)["LAS"].f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--spacy", default=sys.executable)
    parser.add_argument("--effort", choices=("full", "brief"), default="full")
    parser.add_argument("--languages", nargs="+", choices=TREEBANKS, default=TREEBANKS)
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=1, help="the speed is their median")
    parser.add_argument("--arithmetic", nargs="*", default=("int8", "bfloat16", "float32"))
    parser.add_argument("--accurate", action="store_true", help="also the models that download an encoder")
    options = parser.parse_args()
    options.runs.mkdir(exist_ok=True)
    text, output = options.runs / "text.txt", options.runs / "output.txt"

    for language in options.languages:
        treebank = options.treebanks / TREEBANKS[language]
        words = write_text(treebank / "train.conllu", text, options.words)
        found = list(systems(language, options))
        # The systems take turns, so that a busy spell of the machine does not fall on one alone.
        rounds = [
            {name: run(command, arithmetic, text, output) for name, command, arithmetic, _ in found}
            for _ in range(options.rounds)
        ]
        print(f"\n| {treebank.name}, {words:,} words | Words a second | Times UDPipe | Peak MB | Test LAS |")
        for name, command, arithmetic, is_scored in found:
            seconds, megabytes = zip(*(each[name] for each in rounds), strict=True)
            ratios = [f"{each[UDPIPE][0] / each[name][0]:.2f}" for each in rounds if UDPIPE in each]
            las = f"{las_of(command, arithmetic, treebank, output):.2f}" if is_scored else ""
            speed = words / statistics.median(seconds)
            print(f"| {name} | {speed:,.0f} | {', '.join(ratios)} | {max(megabytes):,.0f} | {las} |")


if __name__ == "__main__":
    main()
