"""The sentences that lessons work on. A list of them is a CoNLL-U file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.locations import RESOURCES
from workbench.treebank.atomic import write_atomically
from workbench.treebank.conllu import parse_treebank, read_treebank
from workbench.treebank.ids import numbered_ids
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.sentence import Sentence

LONGEST_EXAMPLE = 120


@dataclass(frozen=True)
class Example:
    readings: tuple[Sentence, ...]
    """One sentence, or several trees over the same words."""

    @classmethod
    def typed(cls, text: str) -> "Example":
        blocks = raw_sentences(" ".join(text.split()), layout="lines", prefix="typed")
        if not blocks:
            raise WorkbenchError("Type a sentence first.")
        return cls((blocks[0],))

    @property
    def text(self) -> str:
        return self.readings[0].text

    @property
    def topic(self) -> str:
        return self.readings[0].comment("topic") or ""


def heads_of(sentence: Sentence) -> list[int]:
    return [word.head or 0 for word in sentence.words]


def with_arcs(sentence: Sentence, heads: Sequence[int | None], labels: Sequence[str]) -> Sentence:
    arcs = zip(sentence.words, heads, labels, strict=True)
    return sentence.replace(
        words=(replace(w, head=head, deprel=label or "_", deps="_") for w, head, label in arcs)
    )


def with_word(sentence: Sentence, number: int, form: str) -> str:
    """The sentence's text, with one word changed."""
    pieces = []
    for token in sentence.tokens():
        forms = [form if word.id.word == number else word.form for word in token.words]
        has_it = any(word.id.word == number for word in token.words)
        pieces.append(("".join(forms) if has_it else token.form) + token.whitespace)
    return "".join(pieces).strip()


def bundled_examples() -> list[Example]:
    return read_examples(RESOURCES / "lessons" / "examples.conllu")


def read_examples(path: Path) -> list[Example]:
    """Read a list of examples. Consecutive sentences with the same words are readings of one."""
    readable = (sentence for sentence in read_treebank(path).sentences if not sentence.problem)
    return [Example(tuple(readings)) for _, readings in groupby(readable, lambda sentence: sentence.forms)]


def change_list(
    path: Path, old: Example | None, new: Sequence[Sentence] = (), *, afresh: bool = False
) -> Example:
    """Replace `old` with `new` in the file, or append `new`. Returns the example as stored."""
    file = parse_treebank(b"") if afresh else read_treebank(path)
    ids = numbered_ids(path.stem, (sentence.sent_id or "" for sentence in file.sentences))
    stored = tuple(sentence.with_comment("sent_id", next(ids)) for sentence in new)
    gone = old.readings if old else ()
    place = next(
        (index for index, sentence in enumerate(file.sentences) if sentence in gone), len(file.sentences)
    )
    after = (sentence for sentence in file.sentences[place:] if sentence not in gone)
    write_atomically(path, file.to_bytes([*file.sentences[:place], *stored, *after]))
    return Example(stored)
