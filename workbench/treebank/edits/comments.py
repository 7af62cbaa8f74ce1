"""Editing a sentence's comments, without letting `# text` contradict its words."""

import unicodedata
from collections.abc import Iterable

from workbench.treebank.edits.workpiece import Workpiece
from workbench.treebank.errors import EditError
from workbench.treebank.rawtext import raw_lines
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence


def set_comments(sentence: Sentence, lines: Iterable[str]) -> Sentence:
    """Replace the comments with typed lines, which may leave out the `#`."""
    typed = (part for line in lines for part in line.splitlines() if part.strip())
    edited = sentence.replace(
        comments=[line if line in sentence.comments else _as_comment(line) for line in typed]
    )
    text = edited.comment("text")
    if not text or text == sentence.comment("text") or sentence.problem:
        return edited
    if review_of(sentence) is Review.RAW:
        return Sentence.from_source("\n".join([*edited.comments, *raw_lines(text)]))
    return space_as_text(edited)


def space_as_text(sentence: Sentence) -> Sentence:
    """Make SpaceAfter agree with `# text`, which must spell the tokens."""
    rest, corrections = sentence.text, {}
    for token in sentence.tokens():
        if not rest.startswith(token.form):
            raise EditError(f"The text must go on with “{token.form}”. Edit the words, and it will follow.")
        rest = rest.removeprefix(token.form)
        if rest and rest[0].isspace() != token.space_after:
            corrections[token.words[-1].id.word] = rest[0].isspace()
        rest = rest.lstrip()
    if rest:
        raise EditError("The text goes on past the last word. Insert words, and it will follow.")
    if not corrections:
        return sentence
    work = Workpiece(sentence)
    for word, space in corrections.items():
        work.set_space_after(word, space)
        work.pin(word, "misc")
    return work.finish().with_comment("text", sentence.comment("text"))


def _as_comment(line: str) -> str:
    line = unicodedata.normalize("NFC", line.strip())
    return line if line.startswith("#") else f"# {line}"
