"""One run of a model over a command's input, a portion at a time."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from tqdm import tqdm

from workbench.algorithms.chu_liu_edmonds import best_tree
from workbench.algorithms.eisner import best_projective_tree
from workbench.cli.options import STANDARD_INPUT, name_of, read_input, warn
from workbench.errors import WorkbenchError
from workbench.pipeline.catalog import language_of
from workbench.pipeline.stages import choose_stages
from workbench.treebank.conllu import TREEBANK_SUFFIXES, TreebankFile, looks_like_treebank, parse_treebank
from workbench.treebank.partial import Partial
from workbench.treebank.rawtext import TextLayout, decode_text, raw_sentences
from workbench.treebank.review import Review, review_of, without_review
from workbench.treebank.sentence import Sentence, Word

if TYPE_CHECKING:
    from workbench.pipeline.pipeline import Pipeline

# Enough to fill batches with sentences of similar length.
_PORTION_CHARACTERS = 40_000


class Models(NamedTuple):
    """What the command line says of the models to use."""

    names: list[str] | None
    language: str | None
    criterion: str | None
    beam: int | None = None


class Job:
    def __init__(
        self, file: Path, layout: str | None, encoding: str | None, models: Models, overwrite: bool = False
    ) -> None:
        self._name = name_of(file)
        self._treebank: TreebankFile | None = None
        data = read_input(file)
        is_treebank = file.suffix.lower() in TREEBANK_SUFFIXES or looks_like_treebank(data)
        if layout == "conllu" or (layout is None and is_treebank):
            self._treebank = self._read_treebank(data)
            self._blocks = [_words_only(s) if overwrite else s for s in self._treebank.sentences]
        else:
            text, _ = decode_text(data, encoding, self._name)
            prefix = "stdin" if file == STANDARD_INPUT else file.stem
            self._blocks = raw_sentences(
                text, layout=cast(TextLayout, layout or "text"), prefix=prefix, name=self._name
            )
        if not self._blocks:
            warn(f"{self._name} has no text")
        language = models.language or language_of(" ".join(block.text for block in self._blocks[:200]))
        self._stages = choose_stages(models.names or [], models.criterion, language)
        self._beam = models.beam
        if (words := self._stages.words) and models.language not in (None, "zh"):
            raise WorkbenchError(f"{words.model} finds Chinese words, so leave out --lang {language}.")

    def segmented(self) -> Iterator[Sentence]:
        for pipeline, blocks in self._portions():
            yield from (sentence for sentence in chain(*pipeline.segment(blocks)) if sentence.words)

    def tagged(self) -> Iterator[Sentence]:
        for pipeline, blocks in self._portions():
            yield from pipeline.tag([Partial.of(s) for s in chain(*pipeline.segment(blocks)) if s.words])

    def parsed(self, projective: bool) -> Iterator[bytes]:
        portions = (chain(*pipeline.draft(blocks)) for pipeline, blocks in self._portions(projective))
        if self._treebank is None:
            yield from ("".join(sentence.source for sentence in portion).encode() for portion in portions)
        else:
            yield self._treebank.to_bytes(list(chain.from_iterable(portions)))

    def _portions(self, projective: bool = False) -> Iterator[tuple["Pipeline", list[Sentence]]]:
        if not self._blocks:
            return
        pipeline = self._load(projective)
        portion: list[Sentence] = []
        size = 0
        for block in tqdm(self._blocks, unit=" blocks", disable=None, leave=False, delay=2):
            portion.append(block)
            size += len(block.text)
            if size >= _PORTION_CHARACTERS:
                yield pipeline, portion
                portion, size = [], 0
        yield pipeline, portion

    def _load(self, projective: bool) -> "Pipeline":
        from workbench.pipeline.pipeline import Pipeline
        from workbench.pipeline.transition_model import TransitionModel
        from workbench.pipeline.word_model import WordModel

        parser, words, transitions = self._stages
        pipeline = Pipeline(parser, best_projective_tree if projective else best_tree)
        if transitions:
            pipeline = pipeline.with_transitions(TransitionModel.load(transitions), self._beam or 1)
        has_beam = transitions is not None
        if words:
            segmenter = WordModel.load(words.model)
            has_beam = has_beam or bool(self._beam and segmenter.set_beam(self._beam))
            pipeline = pipeline.with_words(segmenter, words.criterion)
        if self._beam and not has_beam:
            raise WorkbenchError(
                "--beam is for a transition parser or a word-based segmenter. Name one with --model."
            )
        return pipeline

    def _read_treebank(self, data: bytes) -> TreebankFile:
        treebank = parse_treebank(data, self._name)
        for sentence, line in zip(treebank.sentences, treebank.first_lines(), strict=True):
            if sentence.problem:
                warn(
                    f"{self._name}, line {line + sentence.problem_line}: {sentence.problem}; it is not parsed"
                )
        return treebank


def _words_only(sentence: Sentence) -> Sentence:
    if sentence.problem or review_of(sentence) is Review.RAW:
        return sentence
    words = (
        Word(w.id, w.form, misc="_" if w.has_projective_head else w.misc, extra=w.extra)
        for w in sentence.words
    )
    return without_review(sentence).replace(words=words, empty_nodes=())
