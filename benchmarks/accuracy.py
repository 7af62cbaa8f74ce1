"""Scores of the bundled models from raw text: `workbench parse` on test.txt, by the official UD scorer.

python benchmarks/accuracy.py TREEBANKS [--split dev]
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from workbench.treebank.conllu import parse_treebank, read_treebank
from workbench.treebank.scoring import score_trees

MAIN = Path(__file__).parents[1] / "main.py"
METRICS = ("Sentences", "Words", "Lemmas", "UPOS", "XPOS", "UFeats", "UAS", "LAS")
TARGETS = {
    "en_ewt": {"Words": 98.5, "UPOS": 96.0, "LAS": 87.5},
    "zh_gsdsimp": {"Words": 95.5, "UPOS": 91.0, "LAS": 72.0},
    "zh_gsd": {"Words": 95.5, "UPOS": 91.0, "LAS": 72.0},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, help="the folder that holds en_ewt, zh_gsdsimp and zh_gsd")
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    options = parser.parse_args()

    print(f"| Set | {' | '.join(METRICS)} | Seconds | Targets missed |")
    for name, targets in TARGETS.items():
        stem = options.treebanks / name / options.split
        started = time.perf_counter()
        parsed = subprocess.check_output([sys.executable, MAIN, "parse", stem.with_suffix(".txt")])
        seconds = time.perf_counter() - started
        scores = score_trees(
            read_treebank(stem.with_suffix(".conllu")).sentences, parse_treebank(parsed).sentences
        )
        figures = " | ".join(f"{scores[metric].f1:.2f}" for metric in METRICS)
        missed = [f"{metric} {target}" for metric, target in targets.items() if scores[metric].f1 < target]
        print(f"| {name} | {figures} | {seconds:.0f} | {', '.join(missed) or 'none'} |", flush=True)


if __name__ == "__main__":
    main()
