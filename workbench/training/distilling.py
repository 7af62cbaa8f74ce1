"""More to learn from: raw text, as a better model analyses it."""

import random
from pathlib import Path

from workbench.pipeline.annotator import Annotator, drafting
from workbench.pipeline.stages import Request
from workbench.training.config import DistilSection
from workbench.training.corpus import LONGEST_EXAMPLE, read_examples
from workbench.treebank.atomic import write_atomically
from workbench.treebank.partial import Partial
from workbench.treebank.rawtext import raw_sentences, read_text
from workbench.treebank.review import doubt_of, without_review
from workbench.treebank.spacing import without_word_spaces

# Expected wrong arcs per word. Beyond this the teacher is guessing.
_GREATEST_DOUBT = 0.4


def taught_examples(settings: DistilSection, data: Path, seed: int, store: Path) -> list[Partial]:
    """`store` keeps the teacher's trees for a run that is resumed."""
    if not store.exists():
        lines = [line for path in settings.text for line in read_text(data / path)[0].splitlines()]
        random.Random(seed).shuffle(lines)
        text = "\n\n".join(map(without_word_spaces, lines))[: settings.characters].rpartition("\n")[0]
        drafts = Annotator(Request([settings.teacher])).annotate(
            drafting, raw_sentences(text, prefix="taught")
        )
        kept = (s for s in drafts if (doubt_of(s) or 0) <= _GREATEST_DOUBT * len(s.words) <= LONGEST_EXAMPLE)
        write_atomically(store, "".join(without_review(sentence).source for sentence in kept).encode())
    return read_examples([store])
