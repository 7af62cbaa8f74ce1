"""More to learn from: raw text, as a better model analyses it."""

import random
from collections.abc import Iterator
from pathlib import Path

from workbench.pipeline.annotator import Annotator, drafting
from workbench.pipeline.spec import PipelineSpec
from workbench.training.config import DistilSection
from workbench.training.corpus import LONGEST_EXAMPLE
from workbench.training.progress import Note
from workbench.treebank.atomic import write_atomically
from workbench.treebank.extraction import read_text
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import doubt_of, without_review
from workbench.treebank.spacing import without_word_spaces

# Expected wrong arcs per word. Beyond this the teacher is guessing.
_GREATEST_DOUBT = 0.4
_BLOCKS_PER_NOTE = 2_000


def teach(settings: DistilSection, data: Path, seed: int, store: Path) -> Iterator[Note]:
    """Writes the teacher's trees to `store`."""
    lines = [line for path in settings.text for line in read_text(data / path).text.splitlines()]
    random.Random(seed).shuffle(lines)
    text = "\n\n".join(map(without_word_spaces, lines))[: settings.characters].rpartition("\n")[0]
    blocks, teacher, kept = (
        raw_sentences(text, prefix="taught"),
        Annotator(PipelineSpec.of([settings.teacher])),
        [],
    )
    for start in range(0, len(blocks), _BLOCKS_PER_NOTE):
        yield Note(f"{settings.teacher} has parsed {start:,} of {len(blocks):,} passages.")
        for draft in teacher.annotate(drafting, blocks[start : start + _BLOCKS_PER_NOTE]):
            if (doubt_of(draft) or 0) <= _GREATEST_DOUBT * len(draft.words) <= LONGEST_EXAMPLE:
                kept.append(without_review(draft).source)
    write_atomically(store, "".join(kept).encode())
