"""How well the parser knows when it is wrong, on gold words.

python benchmarks/doubt.py MODEL GOLD.conllu

An arc is right if its head and whole relation are.
Targets for English: the least confident 20% of words hold 78% of the errors; calibration error is under 2%.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from workbench.pipeline.build import build_pipeline
from workbench.pipeline.opinions import DOUBTFUL
from workbench.pipeline.pipeline import Pipeline
from workbench.treebank.conllu import read_treebank
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Sentence

BINS = 15


def report(name: str, cases: list[tuple[float, bool]]) -> None:
    confidence, right = np.array(cases).T
    least_confident = np.argsort(confidence, kind="stable")[: len(cases) // 5]
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    calibration_error = np.abs(np.bincount(bins, confidence - right)).sum() / len(cases)
    wrong, marked = 1 - right, confidence < DOUBTFUL
    print(
        f"{name}: accuracy {right.mean():.2%}, mean confidence {confidence.mean():.2%}, "
        f"expected calibration error {calibration_error:.2%}; "
        f"the least confident 20% hold {wrong[least_confident].sum() / wrong.sum():.1%} of the errors; "
        f"{marked.mean():.1%} are marked as doubtful, and hold {wrong[marked].sum() / wrong.sum():.1%}"
    )


def report_doubt(pipeline: Pipeline, gold: Sequence[Sentence]) -> None:
    drafts = pipeline.parse([Partial(sentence) for sentence in gold])
    arcs, tags = [], []
    for sentence, draft, opinions in zip(gold, drafts, pipeline.assess_all(drafts), strict=True):
        for word, guess, opinion in zip(sentence.words, draft.words, opinions, strict=True):
            arcs.append((opinion.arc, (word.head, word.deprel) == (guess.head, guess.deprel)))
            tags.append((opinion.tag, word.upos == guess.upos))
    report("Arcs", arcs)
    report("UPOS", tags)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("gold", type=Path)
    options = parser.parse_args()

    report_doubt(build_pipeline(options.model), read_treebank(options.gold).sentences)


if __name__ == "__main__":
    main()
