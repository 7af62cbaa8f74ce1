"""Marking answers against a key, in which several trees can be right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.lessons.exercises import by_words, key_of
from workbench.treebank.conllu import read_treebank
from workbench.treebank.edits.boundaries import word_ends
from workbench.treebank.sentence import Sentence
from workbench.treebank.spacing import without_spaces
from workbench.treebank.trees import has_whole_tree

Span = tuple[int, int]


@dataclass(frozen=True)
class Marked:
    """An answer's errors against the closest correct tree, by that tree's word numbers."""

    key: Sentence
    answer: Sentence | None
    unanswered: frozenset[int]
    wrong_heads: frozenset[int]
    wrong_labels: frozenset[int]
    """Of the words whose head is right. A difference in the subtype alone does not count."""

    @classmethod
    def of(cls, answer: Sentence | None, keys: Sequence[Sentence]) -> "Marked":
        return max((cls._against(answer, key) for key in keys), key=lambda each: (each.arcs, each.heads))

    @classmethod
    def _against(cls, answer: Sentence | None, key: Sentence) -> "Marked":
        """Words are aligned by character span, so a segmentation error affects only that word's arcs."""
        given, blank, heads, labels = _arcs(answer) if answer else {}, set(), set(), set()
        for number, (span, (head, label)) in enumerate(_arcs(key).items(), 1):
            their_head, their_label = given.get(span, (None, ""))
            if their_head is None:
                blank.add(number)
            elif their_head != head:
                heads.add(number)
            elif their_label != label:
                labels.add(number)
        return cls(key, answer, frozenset(blank), frozenset(heads), frozenset(labels))

    @property
    def words(self) -> int:
        return len(self.key.words)

    @property
    def heads(self) -> int:
        return self.words - len(self.unanswered) - len(self.wrong_heads)

    @property
    def arcs(self) -> int:
        return self.heads - len(self.wrong_labels)


@dataclass(frozen=True)
class Script:
    """One student's file."""

    name: str
    answers: Sequence[Marked] = ()
    """One for each question, or none if the file cannot be read."""
    remarks: Sequence[str] = ()

    @property
    def words(self) -> int:
        return sum(answer.words for answer in self.answers)

    @property
    def heads(self) -> int:
        return sum(answer.heads for answer in self.answers)

    @property
    def arcs(self) -> int:
        return sum(answer.arcs for answer in self.answers)


def read_key(path: Path) -> list[list[Sentence]]:
    """The correct trees of each question, from a key file, a practice sheet or any treebank."""
    sentences = read_treebank(path).sentences
    trees = [
        tree for s in sentences for tree in (key_of(s) if s.comment("key") else [s]) if has_whole_tree(tree)
    ]
    if not trees:
        raise WorkbenchError(f"{path}: there is no tree in it. Choose the key, and not the graded sheet.")
    return by_words(trees)


def mark_folder(key: Path, folder: Path, skipped: Sequence[Path] = ()) -> Iterator[Script]:
    questions, left_out = read_key(key), [path.resolve() for path in (key, *skipped)]
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
        if path.is_file() and not is_hidden and not any(map(path.resolve().is_relative_to, left_out)):
            yield _mark_file(path, name.as_posix(), questions)


def _mark_file(path: Path, name: str, questions: Sequence[Sequence[Sentence]]) -> Script:
    try:
        file = read_treebank(path)
    except WorkbenchError as error:
        return Script(name, remarks=[str(error).replace(str(path), path.name)])
    except OSError as error:
        return Script(name, remarks=[f"{path.name}: {error.strerror}"])
    remarks = [
        f"line {line + sentence.problem_line}: {sentence.problem}"
        for sentence, line in zip(file.sentences, file.first_lines(), strict=True)
        if sentence.problem
    ]
    answers: dict[str, list[Sentence]] = {}
    for sentence in file.sentences:
        answers.setdefault(_letters(sentence), []).append(sentence)
    marked = []
    for keys in questions:
        found = answers.get(_letters(keys[0]), [])
        # Two questions can spell the same text with different words. Only one attempt at each counts.
        same_id = [sentence for sentence in found if sentence.sent_id == keys[0].sent_id]
        marked.append(Marked.of(next(iter(same_id or found), None), keys))
    missing = [str(number) for number, each in enumerate(marked, 1) if each.answer is None]
    if len(missing) == len(marked):
        return Script(name, remarks=remarks[:1] or ["it has none of the worksheet's sentences"])
    if missing:
        remarks.append(f"missing or changed: sentence {', '.join(missing)}")
    if any(each.answer and each.answer.comment("parser") not in (None, "none") for each in marked):
        remarks.append("a parser has been run on it")
    return Script(name, marked, remarks)


def _letters(sentence: Sentence) -> str:
    return without_spaces("".join(sentence.forms))


def _arcs(sentence: Sentence) -> dict[Span, tuple[Span | None, str]]:
    spans = list(pairwise([0, 0, *word_ends(sentence.forms)]))
    heads: dict[int | None, Span] = dict(enumerate(spans))
    return {
        span: (heads.get(w.head), w.udeprel.lower())
        for span, w in zip(spans[1:], sentence.words, strict=True)
    }
