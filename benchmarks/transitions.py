"""The transition parsers on gold words with predicted tags: greedy against beam, dynamic against static.

python benchmarks/transitions.py TREEBANKS [--static MODEL ...]

--static trains that model's config again with the static oracle. Target: 81 LAS for en-arc-hybrid.
"""

import argparse
import time
from collections import deque
from pathlib import Path

from workbench.pipeline.build import build_pipeline
from workbench.pipeline.models.files import round_as_stored
from workbench.pipeline.models.transitions import TransitionModel
from workbench.store.catalog import find_model
from workbench.training.corpus import read_gold
from workbench.training.ini import read_config
from workbench.training.transitions.run import TransitionRun
from workbench.training.transitions.task import with_transition_trees
from workbench.treebank.partial import Partial
from workbench.treebank.scoring import score_trees

MODELS = ("en-arc-hybrid", "en-arc-standard", "zh-arc-hybrid")
BEAMS = (1, 4, 8)


def with_static_oracle(name: str, treebanks: Path) -> TransitionModel:
    config = read_config(find_model(name) / "config.ini")
    settings = config.transitions.model_copy(update={"oracle": "static"})
    run = TransitionRun(config.model_copy(update={"transitions": settings}), treebanks)
    deque(run.fit(), maxlen=0)
    round_as_stored(run.model.network)
    return run.model


def report(title: str, model: TransitionModel, treebanks: Path) -> None:
    gold = read_gold([treebanks / read_config(find_model(model.name) / "config.ini").data.test[0]])
    tagged = build_pipeline(model.manifest.tagger).tag([Partial(sentence) for sentence in gold])
    for beam in BEAMS:
        started = time.perf_counter()
        parsed = with_transition_trees(model, tagged, beam)
        speed = sum(len(sentence.words) for sentence in gold) / (time.perf_counter() - started)
        scores = score_trees(gold, parsed)
        print(
            f"| {title} | {beam} | {scores['UAS'].f1:.2f} | {scores['LAS'].f1:.2f} | {speed:,.0f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("--static", nargs="*", default=[], choices=MODELS)
    options = parser.parse_args()
    print("| Model | Beam | UAS | LAS | Words a second, without tagging |")
    for name in MODELS:
        report(name, TransitionModel.load(name), options.treebanks)
    for name in options.static:
        report(f"{name}, static oracle", with_static_oracle(name, options.treebanks), options.treebanks)


if __name__ == "__main__":
    main()
