"""Training a model that has every stage, on treebanks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.pipeline.catalog import CARD
from workbench.pipeline.model import Model
from workbench.pipeline.storage import round_as_stored
from workbench.training.building import starting_model
from workbench.training.calibration import calibrated
from workbench.training.card import model_card
from workbench.training.config import Config
from workbench.training.corpus import read_examples, read_gold
from workbench.training.evaluation import scores_from_raw_text
from workbench.training.folder import TEST_LOG, append_to_log, checkpoint_in
from workbench.training.loop import Task, fit, part_of_run
from workbench.training.parser_task import ParserTask
from workbench.training.progress import Epoch, Note, Step, score_note
from workbench.training.splitter_task import SplitterTask
from workbench.treebank.atomic import write_atomically
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Sentence

# An epoch of the splitter takes about this share of the time of one of the parser.
_SPLITTER_COST = 0.06


class ParserRun:
    def __init__(self, config: Config, data: Path) -> None:
        self._config = config
        self._examples = read_examples(data / path for path in config.data.train)
        self._dev = read_gold(data / path for path in config.data.dev)
        self._tests = {path.as_posix(): read_gold([data / path]) for path in config.data.test}
        self.model = starting_model(config, self._examples)

    def fit(self, checkpoints: Path) -> Iterator[Step | Epoch]:
        return fit_model(self.model, self._config, self._examples, self._dev, checkpoints=checkpoints)

    def finish(self, folder: Path) -> Iterator[Note]:
        round_as_stored(self.model.network, self.model.manifest.bits)
        model = calibrated(self.model, self._dev) if self._dev else self.model
        scores = {name: scores_from_raw_text(model, gold) for name, gold in self._tests.items()}
        for name, by_metric in scores.items():
            append_to_log(folder / TEST_LOG, note := score_note(f"{name}, from raw text", by_metric))
            yield note
        model = replace(model, manifest=replace(model.manifest, scores=scores))
        write_atomically(
            folder / CARD, model_card(model, self._config, self._examples, "from raw text").encode()
        )
        model.save(folder)


def fit_model(
    model: Model,
    config: Config,
    examples: Sequence[Partial],
    dev: Sequence[Sentence],
    *,
    rehearsal: Sequence[Partial] = (),
    checkpoints: Path | None = None,
) -> Iterator[Step | Epoch]:
    """Trains the parser and then the splitter. Steps count both as one piece of work."""
    parser: Task[Any] = ParserTask(model, examples, dev, config.parser, rehearsal)
    splitter: Task[Any] = SplitterTask(model, [*examples, *rehearsal], dev, config.splitter)
    turn = config.parser.epochs / (config.parser.epochs + config.splitter.epochs * _SPLITTER_COST or 1)
    for task, schedule, start, end in (
        (parser, config.parser, 0, turn),
        (splitter, config.splitter, turn, 1),
    ):
        checkpoint = checkpoints and checkpoint_in(checkpoints, task.name)
        yield from part_of_run(fit(task, schedule, config.model.seed, checkpoint), start, end)
