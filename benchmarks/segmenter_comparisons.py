"""The papers' comparisons, as short runs on part of the data. Every score is F1 on a development set.

python benchmarks/segmenter_comparisons.py DATA [radicals] [scripts] [criteria] [words] [--seed N]

DATA holds `segmentation` and `treebanks`. Character vectors are pre-trained on simplified text only.
"""

import argparse
import functools
import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from pathlib import Path

from workbench.hanzi.embedding import Embedding
from workbench.locations import RESOURCES
from workbench.neural.segmenters.shapes import CharacterShape, Shape, WordShape
from workbench.pipeline.models.segmenter import SegmenterModel
from workbench.training.ini import read_config
from workbench.training.segmenters.config import Criterion, Pretraining, SegmenterConfig, Training
from workbench.training.segmenters.corpus import Corpus, Words, read_segmented
from workbench.training.segmenters.run import SegmenterRun
from workbench.training.segmenters.task import scores_of

FILES = {
    "sxu": "segmentation/sxu/{}.txt",
    "pku": "segmentation/pku/{}.txt",
    "ctb": "segmentation/ctb6/{}.txt",
    "ud": "treebanks/zh_gsdsimp/{}.conllu",
    "traditional": "treebanks/zh_gsd/{}.conllu",
}
CRITERIA = ("ud", "pku", "ctb", "sxu")
WORDS = 95_000
SCHEDULE = Training(epochs=6, batch_size=1000, learning_rate=6e-3)
Row = tuple[str, Sequence[float]]


@dataclass(frozen=True)
class Bench:
    data: Path
    seed: int

    def radicals(self) -> Iterator[Row]:
        """Table 2.2, on sxu."""
        for config in table_rows():
            model = self.train(config.shape, ["sxu"], config.pretraining.radicals)
            yield config.model.description, [self.score(model, "sxu")]

    def scripts(self) -> Iterator[Row]:
        """Trained on simplified GSD, and scored on the same sentences in simplified and in traditional."""
        for config in table_rows()[:5]:
            model = self.train(config.shape, ["ud"], config.pretraining.radicals)
            yield config.model.description, [self.score(model, "ud"), self.score(model, "traditional")]

    def criteria(self) -> Iterator[Row]:
        """Tables 3.3 and 3.4, on ud, pku, ctb and sxu."""
        plain = CharacterShape(bigrams=True)
        yield "Each alone", [self.score(self.train(plain, [name]), name) for name in CRITERIA]
        for title, tokens in (("Together, without tokens", False), ("Together, with tokens", True)):
            model = self.train(plain.model_copy(update={"criterion_tokens": tokens}), CRITERIA)
            yield title, [self.score(model, name, name) for name in CRITERIA]

    def words(self) -> Iterator[Row]:
        """The slides' analyses, on pku. A beam is used both in training and in decoding."""
        variants = {
            "Gates, both scores, beam 4, longest word 4": {},
            "A plain layer for the gates": {"gates": False},
            "Word score alone": {"link_score": False},
            "Link score alone": {"word_score": False},
            **{f"Beam {beam}": {"beam": beam} for beam in (1, 2, 8)},
            "Longest word 6": {"longest_word": 6},
        }
        for title, settings in variants.items():
            yield title, [self.score(self.train(WordShape(**settings), ["pku"]), "pku")]
        yield "No pre-trained characters", [self.score(self.train(WordShape(), ["pku"], None), "pku")]

    def train(self, shape: Shape, criteria: Sequence[str], radicals: bool | None = True) -> SegmenterModel:
        """`radicals` says how the vectors are pre-trained, and None that they are not."""
        section = "character-based" if isinstance(shape, CharacterShape) else "word-based"
        corpora = {name: Criterion(train=[FILES[name].format("train")]) for name in criteria}
        config = self.config(criterion=corpora, training=SCHEDULE, **{section: shape})
        embedding = None if radicals is None else pretrained(self, radicals, shape.width)
        parts = [Corpus(name, part_of(sentences(self.data, name, "train"))) for name in criteria]
        return finished(SegmenterRun(config, parts, embedding=embedding)).model

    def score(self, model: SegmenterModel, name: str, criterion: str | None = None) -> float:
        return scores_of(model, criterion, sentences(self.data, name, "dev"))["F"]

    def config(self, **sections: object) -> SegmenterConfig:
        return SegmenterConfig(model={"name": "trial", "seed": self.seed}, **sections)


def table_rows() -> list[SegmenterConfig]:
    return list(map(read_config, sorted((RESOURCES / "configs" / "table-2.2").glob("*.ini"))))


@functools.cache
def sentences(data: Path, name: str, split: str) -> list[Words]:
    return read_segmented([data / FILES[name].format(split)])


@functools.cache
def pretrained(bench: Bench, radicals: bool, width: int) -> Embedding:
    settings = Pretraining(text=table_rows()[0].pretraining.text, radicals=radicals, width=width)
    return finished(SegmenterRun.of(bench.config(pretraining=settings), bench.data)).embedding


def part_of(corpus: Sequence[Words]) -> list[Words]:
    shuffled = random.Random(0).sample(corpus, len(corpus))
    return shuffled[: len(list(takewhile(WORDS.__ge__, accumulate(map(len, shuffled)))))]


def finished(run: SegmenterRun) -> SegmenterRun:
    deque(run.fit(), maxlen=0)
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", default=["radicals", "scripts", "criteria", "words"])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name in options.tables:
        table = getattr(Bench(options.data, options.seed), name)
        print(f"\n{table.__doc__}")
        for title, scores in table():
            print(f"| {title} | {' | '.join(f'{score:.2f}' for score in scores)} |", flush=True)


if __name__ == "__main__":
    main()
