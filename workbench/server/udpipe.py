"""The `/process` method of UDPipe's REST service."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from workbench.errors import WorkbenchError
from workbench.pipeline.annotator import drafting, tagging
from workbench.server.models import Models
from workbench.treebank.conllu import format_sentence, parse_treebank
from workbench.treebank.markers import starts_paragraph
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import without_review
from workbench.treebank.sentence import Sentence
from workbench.treebank.tagged import sentence_from

_TAGS = ("lemma", "upos", "xpos", "feats")
_TOKENIZER_OPTIONS = ("presegmented", "normalized_spaces")


def process(models: Models, fields: Mapping[str, str]) -> dict[str, object]:
    """A stage runs if its field is there at all, and then replaces that stage's columns."""
    if "data" not in fields:
        raise WorkbenchError("Required argument 'data' is missing.")
    output = fields.get("output", "").partition("=")[0] or "conllu"
    if output not in _WRITERS:
        raise WorkbenchError(f"Unknown output format '{output[:80]}'. Choose from {', '.join(_WRITERS)}.")
    blocks, is_conllu = _read(fields)
    name = models.choose(fields.get("model", ""), blocks)
    sentences = list(map(without_review, models.sentences(name, blocks)))
    if not is_conllu:
        sentences = [_as_udpipe_names_it(sentence, number) for number, sentence in enumerate(sentences, 1)]
    sentences = _annotated(models, name, sentences, "tagger" in fields, "parser" in fields)
    return {"model": name, "acknowledgements": ["Parse Workbench"], "result": _WRITERS[output](sentences)}


def _read(fields: Mapping[str, str]) -> tuple[list[Sentence], bool]:
    data = fields["data"]
    form, _, options = fields.get("input", "").partition("=")
    if "tokenizer" in fields or form == "generic_tokenizer":
        chosen = {each.partition("=")[0].strip() for each in fields.get("tokenizer", options).split(";")} - {
            ""
        }
        if unknown := chosen.difference(_TOKENIZER_OPTIONS):
            raise WorkbenchError(f"This server has no tokenizer option '{unknown.pop()[:80]}'.")
        data = (
            "\n".join(" ".join(line.split()) for line in data.splitlines())
            if "normalized_spaces" in chosen
            else data
        )
        return raw_sentences(
            data, layout="lines" if "presegmented" in chosen else "text", prefix="s", name="data"
        ), False
    if form == "horizontal":
        return raw_sentences(data, layout="tokens", prefix="s", name="data"), False
    if form == "vertical":
        lines = (line.partition("\t")[0].strip() for line in data.splitlines())
        return [sentence_from(list(forms)) for filled, forms in groupby(lines, key=bool) if filled], False
    if form not in ("", "conllu"):
        raise WorkbenchError(f"Unknown input format '{form[:80]}'. Choose from conllu, horizontal, vertical.")
    treebank = parse_treebank(data, "data (send 'tokenizer' with raw text)")
    for sentence, line in zip(treebank.sentences, treebank.first_lines(), strict=True):
        if sentence.problem:
            raise WorkbenchError(f"data, line {line + sentence.problem_line}: {sentence.problem}")
    return list(treebank.sentences), True


def _as_udpipe_names_it(sentence: Sentence, number: int) -> Sentence:
    opening = ["# newdoc"] * (number == 1) + ["# newpar"] * (number == 1 or starts_paragraph(sentence))
    return sentence.replace(comments=[*opening, f"# sent_id = {number}"]).with_comment("text", sentence.text)


def _annotated(
    models: Models, name: str, sentences: list[Sentence], tags: bool, trees: bool
) -> list[Sentence]:
    if not (tags or trees):
        return sentences
    blanks = dict.fromkeys(_TAGS * tags, "_") | ({"head": None, "deprel": "_", "deps": "_"} if trees else {})
    cleared = [s.replace(words=(replace(word, **blanks) for word in s.words)) for s in sentences]  # type: ignore[arg-type]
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


def _horizontal(sentence: Sentence) -> str:
    return " ".join(form.replace(" ", "\N{NO-BREAK SPACE}") for form in sentence.forms) + "\n"


def _plain_text(sentences: Sequence[Sentence]) -> Iterator[str]:
    for position, sentence in enumerate(sentences):
        if position:
            yield (
                "\n\n"
                if starts_paragraph(sentence)
                else " " * sentences[position - 1].tokens()[-1].space_after
            )
        yield sentence.surface_text()
    yield "\n" * bool(sentences)


_WRITERS: dict[str, Callable[[Sequence[Sentence]], str]] = {
    "conllu": lambda sentences: "".join(map(format_sentence, sentences)),
    "horizontal": lambda sentences: "".join(map(_horizontal, sentences)),
    "vertical": lambda sentences: "".join("\n".join([*sentence.forms, "\n"]) for sentence in sentences),
    "plaintext": lambda sentences: "".join(_plain_text(sentences)),
}
