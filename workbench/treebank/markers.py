"""Document and paragraph boundaries (`newdoc`, `newpar`), which stay in place when sentences move."""

from collections.abc import Container, Iterator, Sequence

from workbench.treebank.sentence import Sentence, comment_key

# Outermost first. `global` stands for declarations such as `# global.Entity`, which hold for the whole file.
_KINDS = ("global", "newdoc", "newpar")


def marker_kind(line: str) -> str | None:
    key = comment_key(line)
    if key.startswith("meta::"):
        return "newdoc"
    kind = key.partition(" ")[0].partition(".")[0]
    return kind if kind in _KINDS and (kind != "global" or key.startswith("global.")) else None


def markers_of(sentence: Sentence) -> list[str]:
    return [line for line in sentence.comments if marker_kind(line)]


def starts_document(sentence: Sentence) -> bool:
    return any(comment_key(line).startswith("newdoc") for line in markers_of(sentence))


def starts_paragraph(sentence: Sentence) -> bool:
    return any(comment_key(line).startswith("new") for line in markers_of(sentence))


def without_markers(sentence: Sentence) -> Sentence:
    return sentence.replace(comments=[line for line in sentence.comments if not marker_kind(line)])


def inherit_markers(sentence: Sentence, earlier: Sequence[str]) -> Sentence:
    """Give a sentence the markers of those that were removed before it, as far as they still hold."""
    inherited = _still_open(earlier, markers_of(sentence))
    return sentence.replace(comments=(*inherited, *sentence.comments)) if inherited else sentence


def keep_sentences(sentences: Sequence[Sentence], kept: Container[int]) -> Iterator[tuple[int, Sentence]]:
    """The kept sentences with their indexes, each still in its own document and paragraph."""
    pending: list[str] = []
    for index, sentence in enumerate(sentences):
        if index in kept:
            yield index, inherit_markers(sentence, pending) if pending else sentence
            pending = []
        else:
            own = markers_of(sentence)
            pending = _still_open(pending, own) + own


def _still_open(earlier: Sequence[str], later: Sequence[str]) -> list[str]:
    """The `earlier` markers that `later` does not end. A `newdoc` ends a paragraph too."""
    kinds = {marker_kind(line) for line in later}
    ended = {"newdoc", "newpar"} if "newdoc" in kinds else kinds & {"newpar"}
    return [line for line in earlier if marker_kind(line) not in ended and line not in later]
