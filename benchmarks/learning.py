"""What learning from each approved sentence gains, on gold words.

python benchmarks/learning.py gain MODEL LEARNT.conllu SCORED.conllu [--first 200]
python benchmarks/learning.py annotator MODEL GOLD.conllu [--first 500]

`gain` learns the first sentences of one file, and scores the other before and after.
`annotator` corrects each draft as benchmarks/corrections.py does, with pins, and then approves it.
Targets: 30% fewer LAS errors on en_atis; at most 0.2 LAS lost on en_ewt; calibration error under 3%; and half
as many corrections as the base model has errors.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

from corrections import count_corrections, errors
from doubt import report_doubt

from workbench.pipeline.build import assemble, build_pipeline
from workbench.pipeline.pipeline import Pipeline
from workbench.training.online.learner import Learner
from workbench.training.online.selection import is_learnable
from workbench.treebank.conllu import read_treebank
from workbench.treebank.partial import Partial
from workbench.treebank.review import words_only
from workbench.treebank.scoring import score_trees
from workbench.treebank.sentence import Sentence


def parsed(pipeline: Pipeline, gold: Sequence[Sentence]) -> list[Sentence]:
    return pipeline.parse([Partial(words_only(sentence)) for sentence in gold])


def gain(base: Pipeline, learnt: Sequence[Sentence], gold: Sequence[Sentence]) -> None:
    learner, start = Learner(base), time.perf_counter()
    state = learner.blank
    for sentence in learnt:
        state = learner.learn(state, sentence)
    print(f"{len(learnt):,} sentences, at {(time.perf_counter() - start) / len(learnt):.2f} s each")
    adapted = assemble(learner.model(state))
    before, after = (score_trees(gold, parsed(pipeline, gold)) for pipeline in (base, adapted))
    for metric in ("Lemmas", "UPOS", "UFeats", "UAS", "LAS"):
        old, new = before[metric].f1, after[metric].f1
        print(f"{metric}: {old:.2f} -> {new:.2f}, {(new - old) / max(100 - old, 1e-9):.1%} fewer errors")
    report_doubt(adapted, gold)


def annotator(base: Pipeline, gold: Sequence[Sentence]) -> None:
    learner, drafter = Learner(base), base
    state, needed = learner.blank, 0
    for sentence in gold:
        needed += count_corrections([sentence], parsed(drafter, [sentence]), drafter.parse)
        state = learner.learn(state, sentence)
        drafter = assemble(learner.model(state))
    first = parsed(base, gold)
    wrong = sum(map(len, map(errors, gold, first)))
    print(f"Errors of the base model in {sum(len(sentence.words) for sentence in gold):,} words: {wrong:,}")
    for name, count in (("pins", count_corrections(gold, first, base.parse)), ("pins and learning", needed)):
        print(f"Corrections with {name}: {count:,}, {1 - count / wrong:.1%} fewer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=("gain", "annotator"))
    parser.add_argument("model")
    parser.add_argument("learnt", type=Path)
    parser.add_argument("scored", type=Path, nargs="?")
    parser.add_argument("--first", type=int)
    options = parser.parse_args()
    base = build_pipeline(options.model)
    learnt = list(filter(is_learnable, read_treebank(options.learnt).sentences))
    if options.part == "annotator":
        annotator(base, learnt[: options.first or 500])
    elif options.scored:
        gain(base, learnt[: options.first or 200], read_treebank(options.scored).sentences)
    else:
        parser.error("name the file to score")


if __name__ == "__main__":
    main()
