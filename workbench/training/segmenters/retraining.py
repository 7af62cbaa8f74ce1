"""Teaching a segmenter a person's own corpus, as a new criterion or as more of an old one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.store.catalog import ModelInfo
from workbench.store.user_models import criterion_problem
from workbench.training.folder import CONFIG, TEST_LOG, TRAIN_LOG, append_to_log, claim_folder
from workbench.training.holding_out import FEWEST_TO_JUDGE, is_held_out
from workbench.training.ini import to_ini
from workbench.training.progress import Epoch, Event, Outcome, start_note
from workbench.training.recipes import adapting_a_segmenter
from workbench.training.segmenters.config import Criterion, SegmenterConfig, SegmenterSection
from workbench.training.segmenters.corpus import Corpus, read_segmented
from workbench.training.segmenters.run import SegmenterRun
from workbench.training.segmenters.task import scores_of
from workbench.treebank.atomic import write_atomically


def retrain_segmenter(
    files: Sequence[Path], folder: Path, base: ModelInfo, criterion: str | None
) -> Iterator[Event]:
    criterion = criterion or base.criteria[0]
    if problem := criterion_problem(criterion):
        raise WorkbenchError(problem)
    sentences = read_segmented(files)
    held_out = [words for words in sentences if is_held_out("".join(words))]
    if len(held_out) < FEWEST_TO_JUDGE or len(held_out) == len(sentences):
        held_out = []
    learnt = [words for words in sentences if not (held_out and is_held_out("".join(words)))]
    config = _config(files, folder, base, criterion, sum(map(len, learnt)))
    run = SegmenterRun(config, [Corpus(criterion, learnt, held_out)]).with_starting_point()
    claim_folder(folder)
    yield start_note(base.name, len(learnt), len(held_out))

    def best_score(criteria: Sequence[str]) -> dict[str, float]:
        scores = (scores_of(run.model, name, held_out)["F"] for name in criteria if run.model)
        return {"Words": max(scores)} if held_out else {}

    before = best_score([criterion] if criterion in base.criteria else base.criteria)
    epochs = []
    for event in run.fit():
        if isinstance(event, Epoch):
            event = replace(event, scores={"Words": event.scores[criterion]} if held_out else {})
            epochs.append(event)
        yield event
    outcome = Outcome(str(folder), len(learnt), len(held_out), before, best_score([criterion]), [])
    write_atomically(folder / CONFIG, to_ini(config).encode())
    append_to_log(folder / TRAIN_LOG, *epochs)
    run.tests = {"held out": (criterion, held_out)} if held_out else {}
    yield from run.finish(folder)
    append_to_log(folder / TEST_LOG, outcome)
    yield outcome


def _config(
    files: Sequence[Path], folder: Path, base: ModelInfo, criterion: str, words: int
) -> SegmenterConfig:
    return SegmenterConfig(
        model=SegmenterSection(
            name=folder.resolve().name,
            language=base.language,
            description=f"{base.name}, retrained for the criterion {criterion}",
            licence=f"That of your data, and of {base.name}.",
        ),
        criterion={criterion: Criterion(train=[Path(file.name) for file in files])},
        training=adapting_a_segmenter(base.name if base.bundled else str(base.folder.resolve()), words),
    )
