"""A whole training run, from a config to a model folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.errors import WorkbenchError
from workbench.pipeline.catalog import CARD, MANIFEST
from workbench.pipeline.model import Model
from workbench.training.building import starting_model
from workbench.training.calibration import calibrated
from workbench.training.card import model_card
from workbench.training.config import Config, Schedule, read_config
from workbench.training.corpus import read_examples, read_gold
from workbench.training.evaluation import scores_from_raw_text
from workbench.training.loop import Task, fit
from workbench.training.parser_task import ParserTask
from workbench.training.progress import Epoch, Event, Note, Step
from workbench.training.splitter_task import SplitterTask
from workbench.treebank.atomic import write_atomically
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Sentence

CONFIG = "config.ini"
TRAIN_LOG = "train.log"
TEST_LOG = "test.log"
_CHECKPOINTS = "checkpoint-{}.safetensors"
# An epoch of the splitter takes about this share of the time of one of the parser.
_SPLITTER_COST = 0.06


def train(config_file: Path, folder: Path, data: Path, resume: bool = False) -> Iterator[Event]:
    """`data` is the folder that the config's file names are relative to."""
    config = read_config(config_file)
    examples = read_examples(data / path for path in config.data.train)
    dev = read_gold(data / path for path in config.data.dev)
    tests = {path.as_posix(): read_gold([data / path]) for path in config.data.test}
    if resume:
        _check_resumable(folder, config)
    else:
        claim_folder(folder)
    model = starting_model(config, examples)
    write_atomically(folder / CONFIG, config_file.read_bytes())
    for event in fit_model(model, config, examples, dev, checkpoints=folder):
        if isinstance(event, Epoch):
            append_to_log(folder / TRAIN_LOG, event)
        yield event

    model.round_as_stored()
    if dev:
        model = calibrated(model, dev)
    scores = {name: scores_from_raw_text(model, gold) for name, gold in tests.items()}
    for name, by_metric in scores.items():
        note = Note(f"{name}, from raw text:" + "".join(f"  {m} {f1:.2f}" for m, f1 in by_metric.items()))
        append_to_log(folder / TEST_LOG, note)
        yield note
    model = replace(model, manifest=replace(model.manifest, scores=scores))
    write_atomically(folder / CARD, model_card(model, config, examples, "from raw text").encode())
    model.save(folder)
    for checkpoint in folder.glob(_CHECKPOINTS.format("*")):
        checkpoint.unlink()
    yield Note(f"The model is in {folder}.")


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
    parser = ParserTask(model, examples, dev, config.parser, rehearsal)
    splitter = SplitterTask(model, [*examples, *rehearsal], dev, config.splitter)
    stages: list[tuple[Task[Any], Schedule, float]] = [
        (parser, config.parser, config.parser.epochs),
        (splitter, config.splitter, config.splitter.epochs * _SPLITTER_COST),
    ]
    done, total = 0.0, sum(cost for *_, cost in stages)
    for task, schedule, cost in stages:
        checkpoint = checkpoints and checkpoints / _CHECKPOINTS.format(task.name)
        for event in fit(task, schedule, config.model.seed, checkpoint):
            yield (
                replace(event, done=(done + event.done * cost) / total) if isinstance(event, Step) else event
            )
        done += cost


def claim_folder(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        unfinished = (folder / CONFIG).exists() and not (folder / MANIFEST).exists()
        remedy = "Go on with --resume, or choose" if unfinished else "Choose"
        raise WorkbenchError(
            f"{folder} is in use, and is never overwritten. {remedy} another folder with -o."
        )
    folder.mkdir(parents=True, exist_ok=True)


def append_to_log(path: Path, *entries: Event) -> None:
    with path.open("a", encoding="utf-8") as log:
        log.writelines(f"{entry}\n" for entry in entries)


def _check_resumable(folder: Path, config: Config) -> None:
    if (folder / MANIFEST).exists():
        raise WorkbenchError(f"{folder} holds a finished model, so there is nothing to resume.")
    if not (folder / CONFIG).exists():
        raise WorkbenchError(f"{folder} holds no interrupted run. Start one without --resume.")
    if read_config(folder / CONFIG) != config:
        raise WorkbenchError(f"The run in {folder} was started with other settings: see {folder / CONFIG}.")
