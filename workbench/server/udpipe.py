"""The `/process` method of UDPipe's REST service."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from workbench.errors import WorkbenchError
from workbench.pipeline.annotator import drafting, tagging
from workbench.server.models import Models
from workbench.server.spacing import original_text, with_spacing_of
from workbench.treebank.conllu import format_sentence, parse_treebank
from workbench.treebank.markers import starts_paragraph
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import without_review
from workbench.treebank.sentence import Sentence
from workbench.treebank.tagged import sentence_from

_NO_TAGS: dict[str, Any] = {"lemma": "_", "upos": "_", "xpos": "_", "feats": "_"}
_NO_TREE: dict[str, Any] = {"head": None, "deprel": "_", "deps": "_"}
# Python ends a line at these too, and UDPipe does not.
_OTHER_LINE_ENDS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
_OPTIONS = {
    "tokenizer": ("presegmented", "normalized_spaces", "ranges"),
    "conllu": ("v2",),
    "horizontal": ("paragraphs",),
    "vertical": ("paragraphs",),
    "plaintext": ("normalized_spaces",),
}
_OUTPUTS = ("conllu", "horizontal", "vertical", "plaintext")


def process(models: Models, fields: Mapping[str, str]) -> dict[str, object]:
    """A stage runs if its field is there at all, and then replaces that stage's columns."""
    if "data" not in fields:
        raise WorkbenchError("Required argument 'data' is missing.")
    output, _, written_options = (fields.get("output") or "conllu").partition("=")
    if output not in _OUTPUTS:
        raise WorkbenchError(f"Unknown output format '{output[:80]}'. Choose from {', '.join(_OUTPUTS)}.")
    output_options = _options(output, written_options)
    form, _, input_options = fields.get("input", "").partition("=")
    tokenizer = None
    if "tokenizer" in fields or form == "generic_tokenizer":
        tokenizer = _options("tokenizer", fields.get("tokenizer", input_options))
    blocks = _read(fields["data"], form) if tokenizer is None else _raw_blocks(fields["data"], tokenizer)
    name = models.choose(fields.get("model", ""), blocks)
    sentences = list(map(without_review, models.sentences(name, blocks)))
    if tokenizer is not None or form not in ("", "conllu"):
        sentences = [_with_udpipe_comments(sentence, number) for number, sentence in enumerate(sentences, 1)]
    sentences = _annotated(models, name, sentences, "tagger" in fields, "parser" in fields)
    if tokenizer is not None:
        spaces, ranges = "normalized_spaces" not in tokenizer, "ranges" in tokenizer
        sentences = with_spacing_of(fields["data"], sentences, spaces=spaces, ranges=ranges)
    result = "".join(_serialise(sentences, output, output_options))
    return {"model": name, "acknowledgements": ["Parse Workbench"], "result": result}


def _options(owner: str, written: str) -> set[str]:
    chosen = {option.partition("=")[0].strip() for option in written.split(";")} - {""}
    if unknown := chosen.difference(_OPTIONS[owner]):
        raise WorkbenchError(f"This server has no {owner} option '{min(unknown)[:80]}'.")
    return chosen


def _raw_blocks(data: str, options: set[str]) -> list[Sentence]:
    if "presegmented" in options:
        data = _OTHER_LINE_ENDS.sub(" ", data)
    if "normalized_spaces" in options:
        data = "\n".join(" ".join(line.split()) for line in data.splitlines())
    return raw_sentences(
        data, layout="lines" if "presegmented" in options else "text", prefix="s", name="data"
    )


def _horizontal_sentences(lines: list[str]) -> Iterator[Sentence]:
    """A no-break space stands for a space inside a word."""
    for before, line in pairwise(["", *lines]):
        forms = (form.replace("\N{NO-BREAK SPACE}", " ").strip() for form in re.split("[ \t]", line))
        if line.strip():
            sentence = sentence_from(list(filter(None, forms)))
            yield sentence if before.strip() else sentence.replace(comments=("# newpar", *sentence.comments))


def _read(data: str, form: str) -> list[Sentence]:
    lines = _OTHER_LINE_ENDS.sub(" ", data.removeprefix("\ufeff")).splitlines()
    if form == "horizontal":
        return list(_horizontal_sentences(lines))
    if form == "vertical":
        forms = (line.partition("\t")[0].strip() for line in lines)
        return [sentence_from(list(run)) for filled, run in groupby(forms, key=bool) if filled]
    if form not in ("", "conllu"):
        raise WorkbenchError(f"Unknown input format '{form[:80]}'. Choose from conllu, horizontal, vertical.")
    treebank = parse_treebank(data, "data (send 'tokenizer' with raw text)")
    for sentence, line in zip(treebank.sentences, treebank.first_lines(), strict=True):
        if sentence.problem:
            raise WorkbenchError(f"data, line {line + sentence.problem_line}: {sentence.problem}")
    return list(treebank.sentences)


def _with_udpipe_comments(sentence: Sentence, number: int) -> Sentence:
    opening = []
    if number == 1:
        opening = ["# newdoc", "# newpar"]
    elif starts_paragraph(sentence):
        opening = ["# newpar"]
    return sentence.replace(comments=[*opening, f"# sent_id = {number}"]).with_comment("text", sentence.text)


def _annotated(
    models: Models, name: str, sentences: list[Sentence], tags: bool, trees: bool
) -> list[Sentence]:
    if not (tags or trees):
        return sentences
    blanks = (_NO_TAGS if tags else {}) | (_NO_TREE if trees else {})
    cleared = [s.replace(words=(replace(word, **blanks) for word in s.words)) for s in sentences]
    found = models.run(name, drafting if trees else tagging, cleared)
    return [
        old.replace(
            words=(
                replace(word, **{column: getattr(answer, column) for column in blanks})
                for word, answer in zip(old.words, new.words, strict=True)
            )
        )
        for old, new in zip(sentences, found, strict=True)
    ]


def _serialise(sentences: Sequence[Sentence], output: str, options: set[str]) -> Iterator[str]:
    for position, sentence in enumerate(sentences):
        if output == "conllu":
            yield format_sentence(sentence)
        elif output == "plaintext" and not options:
            yield original_text(sentence)
        else:
            if options and position and starts_paragraph(sentence):
                yield "\n"
            yield _LINES[output](sentence) + "\n"


_LINES: dict[str, Callable[[Sentence], str]] = {
    "horizontal": lambda sentence: " ".join(
        form.replace(" ", "\N{NO-BREAK SPACE}") for form in sentence.forms
    ),
    "vertical": lambda sentence: "".join(f"{form}\n" for form in sentence.forms),
    "plaintext": Sentence.surface_text,
}
