"""Bakeoff scores of the bundled segmenters, beside jieba's if that is installed.

python benchmarks/segmenters.py DATA [--split dev] [--trees]

DATA holds `segmentation` and `treebanks`. With --trees, each way of finding UD words is also scored by the
LAS that the default parser reaches on them, on the development set.
"""

import argparse
import importlib.util
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from workbench.pipeline.build import build_pipeline
from workbench.pipeline.models.segmenter import SegmenterModel
from workbench.pipeline.spec import PipelineSpec
from workbench.store.standards import word_standards
from workbench.training.segmenters.corpus import read_segmented
from workbench.treebank.bakeoff import bakeoff_scores, vocabulary_of
from workbench.treebank.conllu import read_treebank
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.scoring import score_trees

Segment = Callable[[Sequence[str]], list[list[str]]]

SETS = {
    "sxu": ("sxu", "segmentation/sxu/{}.txt"),
    "ctb6": ("ctb", "segmentation/ctb6/{}.txt"),
    "pku": ("pku", "segmentation/pku/{}.txt"),
    "zh_gsdsimp": ("ud", "treebanks/zh_gsdsimp/{}.conllu"),
    "zh_gsd": ("ud", "treebanks/zh_gsd/{}.conllu"),
}
TARGETS = {
    "zh-multi": {"sxu": 96.0, "ctb6": 95.5, "pku": 95.0, "zh_gsdsimp": 95.0, "zh_gsd": 94.5},
    "zh-radical": {"sxu": 95.3},
    "zh-word": {"pku": 94.3},
}


def jieba_words(texts: Sequence[str]) -> list[list[str]]:
    import jieba

    return [jieba.lcut(text) for text in texts]


def score_words(data: Path, split: str) -> None:
    print("| Set | Model | P | R | F | OOV recall | Characters a second | Target |")
    for name, (criterion, pattern) in SETS.items():
        gold, train = (read_segmented([data / pattern.format(part)]) for part in (split, "train"))
        texts, vocabulary = ["".join(words) for words in gold], vocabulary_of(train)
        systems: dict[str, Segment] = {
            model: partial(SegmenterModel.load(model).words, criterion=criterion)
            for model, targets in TARGETS.items()
            if name in targets
        }
        if importlib.util.find_spec("jieba"):
            systems["jieba"] = jieba_words
        for model, segment in systems.items():
            segment(texts[:1])
            started = time.perf_counter()
            found = segment(texts)
            speed = sum(map(len, texts)) / (time.perf_counter() - started)
            scores, target = bakeoff_scores(gold, found, vocabulary), TARGETS.get(model, {}).get(name)
            verdict = "" if target is None else f"{target}, {'met' if scores['F'] >= target else 'missed'}"
            figures = " | ".join(f"{value:.2f}" for value in scores.values())
            print(f"| {name} | {model} | {figures} | {speed:,.0f} | {verdict} |", flush=True)


def score_parses(treebank: Path) -> None:
    gold = read_treebank(treebank / "dev.conllu").sentences
    blocks = raw_sentences((treebank / "dev.txt").read_text(encoding="utf-8"), prefix="dev")
    default = build_pipeline("zh")
    pipelines = {"the parser's own": default} | {
        str(source): build_pipeline(PipelineSpec("zh", standard=source), {"zh": default.model})
        for source in word_standards()
        if source.model != "zh-multi" or source.criterion == "ud"
    }
    print("\n| Words from | Words | LAS |")
    for name, pipeline in pipelines.items():
        scores = score_trees(gold, chain.from_iterable(pipeline.draft(blocks)))
        print(f"| {name} | {scores['Words'].f1:.2f} | {scores['LAS'].f1:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    parser.add_argument("--trees", action="store_true")
    options = parser.parse_args()
    score_words(options.data, options.split)
    if options.trees:
        score_parses(options.data / "treebanks" / "zh_gsdsimp")


if __name__ == "__main__":
    main()
