"""Table 4.4 of the thesis: what the parser's character model does for accuracy and for speed.

python benchmarks/character_model.py TREEBANKS RUNS

Each bundled LSTM model is trained again into RUNS with `characters = no` in [lstm], which takes about
half an hour and can be resumed. The tagger is the same in both. Scores and speeds are on gold words.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import torch

from workbench.cli.progress import show_progress
from workbench.pipeline.build import build_pipeline
from workbench.pipeline.models.parser import ParserModel
from workbench.store.catalog import find_model, is_model
from workbench.training.corpus import read_gold
from workbench.training.ini import read_config, to_ini
from workbench.training.run import train
from workbench.treebank.partial import Partial
from workbench.treebank.scoring import score_trees

ROUNDS = 5
PART = 250


def without_characters(config):
    changes = {"lstm": {"characters": False}, "splitter": {"epochs": 0}, "data": {"dev": [], "test": []}}
    return config.model_copy(
        update={name: getattr(config, name).model_copy(update=values) for name, values in changes.items()}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("runs", type=Path)
    options = parser.parse_args()
    torch.set_num_threads(1)

    print("| Model | Character model | UPOS | UAS | LAS | Words a second, on one core |")
    for name in ("en-lstm", "zh-lstm"):
        config, folder = read_config(find_model(name) / "config.ini"), options.runs / f"{name}-plain"
        if not is_model(folder):
            options.runs.mkdir(exist_ok=True)
            folder.with_suffix(".ini").write_text(to_ini(without_characters(config)), encoding="utf-8")
            show_progress(train(folder.with_suffix(".ini"), folder, options.treebanks, folder.exists()))
        gold = read_gold([options.treebanks / config.data.test[0]])
        bundled, plain = ParserModel.load(name), ParserModel.load(folder)
        plain = replace(plain, manifest=replace(plain.manifest, temperatures=bundled.manifest.temperatures))
        pipelines = {"no": build_pipeline(plain), "yes": build_pipeline(bundled)}
        seconds, parsed = Counter(), {label: [] for label in pipelines}
        # Taking turns on short parts, and the best of each, keeps a busy machine from favouring either.
        for start in range(0, len(gold), PART):
            part, times = [Partial(sentence) for sentence in gold[start : start + PART]], {}
            for label in [*pipelines] * ROUNDS:
                began = time.perf_counter()
                parsed[label][start:] = pipelines[label].parse(part)
                times[label] = min(times.get(label, float("inf")), time.perf_counter() - began)
            seconds.update(times)
        for label, sentences in parsed.items():
            scores, words = score_trees(gold, sentences), sum(len(sentence.words) for sentence in gold)
            figures = " | ".join(f"{scores[metric].f1:.2f}" for metric in ("UPOS", "UAS", "LAS"))
            print(f"| {name} | {label} | {figures} | {words / seconds[label]:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
