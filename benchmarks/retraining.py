"""What `workbench retrain` gains and costs. Scores are on gold words, by the official UD scorer.

python benchmarks/retraining.py MODEL TRAIN.conllu --first 100 --on GOLD.conllu ... [options of retrain]

Target: the first 100 sentences of en_atis raise LAS on its test set by 5, within 2 minutes on two cores.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workbench.pipeline.build import build_pipeline
from workbench.training.evaluation import scores_from_raw_text, scores_on_gold_words
from workbench.treebank.conllu import read_treebank

MAIN = Path(__file__).parents[1] / "main.py"


def report(name: str, model: str | Path, files: list[Path], raw: bool) -> None:
    loaded = build_pipeline(model).model
    for file in files:
        scores = (scores_from_raw_text if raw else scores_on_gold_words)(
            loaded, read_treebank(file).sentences
        )
        figures = "  ".join(f"{m} {scores[m]:.2f}" for m in ("Words", "UPOS", "UAS", "LAS") if m in scores)
        print(f"{name}, on {file.parent.name}/{file.name}: {figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("train", type=Path)
    parser.add_argument("--first", type=int, help="use only this many sentences")
    parser.add_argument("--on", type=Path, nargs="+", required=True)
    parser.add_argument("--raw", action="store_true", help="score from raw text instead")
    options, passed_on = parser.parse_known_args()

    if "--new-language" not in passed_on:
        report("Before", options.model, options.on, options.raw)
    with tempfile.TemporaryDirectory() as scratch:
        corrections, folder = Path(scratch, "corrections.conllu"), Path(scratch, "retrained")
        treebank = read_treebank(options.train)
        corrections.write_bytes(treebank.to_bytes(treebank.sentences[: options.first]))
        started = time.perf_counter()
        command = ["retrain", corrections, "--model", options.model, "-o", folder, *passed_on]
        subprocess.run([sys.executable, MAIN, *command], check=True)
        print(f"Retraining took {time.perf_counter() - started:.0f} s")
        report("After", folder, options.on, options.raw)


if __name__ == "__main__":
    main()
