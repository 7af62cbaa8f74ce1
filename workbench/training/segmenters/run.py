"""Training a segmenter: pre-training if the config asks for it, then the segmenter itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

import torch

from workbench.hanzi.corrections import users_table
from workbench.hanzi.embedding import Embedding
from workbench.locations import RESOURCES
from workbench.neural.atoms import atoms_of
from workbench.neural.segmenters.shapes import CharacterShape
from workbench.neural.segmenters.signs import signs_of
from workbench.pipeline.models.files import round_as_stored, save_manifest
from workbench.pipeline.models.segmenter import SegmenterModel
from workbench.store.catalog import CARD, Kind, describe, find_model, load_embedding
from workbench.store.manifests import FORMAT_VERSION
from workbench.training.config import ConfigError, Schedule
from workbench.training.folder import TEST_LOG, append_to_log, checkpoint_in
from workbench.training.loop import Task, fit, part_of_run
from workbench.training.progress import Epoch, Note, Step, score_note
from workbench.training.segmenters.building import grown_segmenter, new_segmenter
from workbench.training.segmenters.card import segmenter_card
from workbench.training.segmenters.config import SegmenterConfig
from workbench.training.segmenters.corpus import Corpus, Words, read_raw, read_segmented
from workbench.training.segmenters.pretraining import BigramPretraining, CharacterPretraining
from workbench.training.segmenters.task import SegmenterTask, scores_of
from workbench.treebank.atomic import write_atomically
from workbench.treebank.bakeoff import vocabulary_of

_PRETRAINING_SHARE = 0.04
# So many sentences are practised under every criterion, which shows where the new one differs.
_CONTRASTED = 60


@dataclass
class SegmenterRun:
    config: SegmenterConfig
    corpora: Sequence[Corpus]
    raw_text: Sequence[str] = ()
    tests: Mapping[str, tuple[str, Sequence[Words]]] | None = None
    """The criterion and the sentences of each test set."""
    embedding: Embedding | None = None
    model: SegmenterModel | None = None
    """At first the segmenter to go on from, if there is one."""

    @classmethod
    def of(cls, config: SegmenterConfig, data: Path) -> "SegmenterRun":
        corpora = [Corpus.of(name, files, data) for name, files in config.criteria.items()]
        raw_text = read_raw(data / path for path in config.pretraining.text) if config.pretraining else []
        tests = {
            path.as_posix(): (name, read_segmented([data / path]))
            for name, files in config.criteria.items()
            for path in files.test
        }
        return cls(config, corpora, raw_text, tests).with_starting_point()

    def with_starting_point(self) -> "SegmenterRun":
        start = self.config.training.start_from
        goes_on = start and describe(find_model(start)).kind is not Kind.EMBEDDING and not self.config.shape
        if self.corpora and not (self.config.shape or goes_on):
            raise ConfigError(
                "Add [character-based] or [word-based], or name a segmenter in [training] start_from."
            )
        if start is None:
            return self
        embedding = load_embedding(find_model(start))
        if not (embedding or goes_on):
            raise ConfigError(f"[training] start_from: the model {start} has no character vectors.")
        return replace(self, embedding=embedding, model=SegmenterModel.load(start) if goes_on else None)

    def fit(self, checkpoints: Path | None = None) -> Iterator[Step | Epoch]:
        config, table = self.config, users_table()
        shape = self.model.manifest.shape if self.model else config.shape or CharacterShape()
        clauses = {corpus.criterion: corpus.clauses(shape.simplify) for corpus in self.corpora}
        once = list(chain.from_iterable(clauses.values()))
        done = 0.0

        def run(task: Task[Any], schedule: Schedule, share: float) -> Iterator[Step | Epoch]:
            nonlocal done
            checkpoint = checkpoints and checkpoint_in(checkpoints, task.name)
            yield from part_of_run(fit(task, schedule, config.model.seed, checkpoint), done, done + share)
            done += share

        bigrams = {}
        if settings := config.pretraining:
            torch.manual_seed(config.model.seed)
            rows = [signs_of(atoms_of(line), shape.simplify) for line in self.raw_text]
            characters = CharacterPretraining(rows, settings, table, settings.width or shape.width)
            yield from run(characters, settings, _PRETRAINING_SHARE if self.corpora else 1)
            self.embedding = characters.embedding()
            if settings.bigrams and isinstance(shape, CharacterShape):
                torch.manual_seed(config.model.seed)
                rows += [clause.signs for clause in once]
                pairs = BigramPretraining(rows, shape.most_bigrams, shape.bigram_width)
                yield from run(pairs, pairs.schedule, _PRETRAINING_SHARE)
                bigrams = dict(zip(pairs.bigrams, pairs.vectors(), strict=True))
        if not self.corpora:
            return
        lessons = [clause for corpus in self.corpora for clause in clauses[corpus.criterion] * corpus.repeat]
        if base := self.model:
            self.model = grown_segmenter(config.model, base, self.corpora, once, table)
            for corpus in self._rehearsal(base, self.model.manifest.criteria[len(clauses) :]):
                lessons += corpus.clauses(shape.simplify)
        else:
            self.model = new_segmenter(config.model, shape, once, table, self.embedding, bigrams)
        task = SegmenterTask(self.model, lessons, self.corpora, config.training)
        yield from run(task, config.training, 1 - done)
        round_as_stored(self.model.network)

    def finish(self, folder: Path) -> Iterator[Note]:
        scores = self.test_scores()
        for name, by_metric in scores.items():
            append_to_log(folder / TEST_LOG, note := score_note(name, by_metric))
            yield note
        write_atomically(folder / CARD, segmenter_card(self.config, self.corpora, scores).encode())
        shape = self.model and self.model.manifest.shape
        # Only vectors that knew of radicals are worth keeping beside a segmenter, for the window to show.
        if self.embedding and (shape is None or (isinstance(shape, CharacterShape) and shape.radicals)):
            self.embedding.save(folder)
        if self.model:
            replace(self.model, manifest=replace(self.model.manifest, scores=scores)).save(folder)
        else:
            about = self.config.model.model_dump(include={"language", "description"})
            save_manifest(folder, about | {"scores": {}, "kind": Kind.EMBEDDING, "format": FORMAT_VERSION})

    def test_scores(self) -> dict[str, dict[str, float]]:
        vocabularies = {corpus.criterion: vocabulary_of(corpus.train) for corpus in self.corpora}
        return {
            name: scores_of(self.model, criterion, gold, vocabularies[criterion])
            for name, (criterion, gold) in (self.tests or {}).items()
            if self.model
        }

    def _rehearsal(self, base: SegmenterModel, criteria: Sequence[str]) -> Iterator[Corpus]:
        """Text as the base model segments it under its old criteria, which are then not forgotten."""
        texts = ["".join(words) for corpus in self.corpora for words in corpus.train]
        contrasted, shared_out = texts[:_CONTRASTED], texts[_CONTRASTED:]
        shared_out += read_raw([RESOURCES / "rehearsal" / "zh.txt"])
        for turn, criterion in enumerate(criteria):
            yield Corpus(criterion, base.words(contrasted + shared_out[turn :: len(criteria)], criterion))
