"""A model at work: from raw text to trees, around whatever a person has decided."""

import copy
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from workbench.algorithms.chu_liu_edmonds import best_tree
from workbench.errors import WorkbenchError
from workbench.pipeline.blocks import in_place_of, no_longer_raw, spaced_like
from workbench.pipeline.catalog import Kind, kind_of
from workbench.pipeline.doubt import (
    LONGEST_EXACT,
    disagreements,
    expected_errors,
    likeliest_trees,
    word_opinions,
)
from workbench.pipeline.mending import mended
from workbench.pipeline.mix import Mix
from workbench.pipeline.model import Model
from workbench.pipeline.opinions import Alternative, Disagreement, WordOpinion
from workbench.pipeline.outside_tagger import OutsideTagger
from workbench.pipeline.reader import Encoded, word_memory
from workbench.pipeline.scorer import ScoredSentence, score, score_vectors
from workbench.pipeline.segmenter import Segmenter
from workbench.pipeline.stages import WordSource
from workbench.pipeline.tagger import Tagger
from workbench.pipeline.transition_model import TransitionModel
from workbench.pipeline.transition_search import parse_by_transitions
from workbench.pipeline.trees import Decoder, attach_all, best_heads
from workbench.pipeline.word_model import WordModel
from workbench.treebank.edits.enhanced import follow_basic_tree
from workbench.treebank.partial import Partial
from workbench.treebank.review import Review, as_draft, review_of, takes_pins, with_pins
from workbench.treebank.sentence import Sentence, Word

_DECISIVE = 1e4
_SENTENCES_IN_STEP = 200


class Pipeline:
    def __init__(self, model: str | Path | Mix | Model, decoder: Decoder = best_tree) -> None:
        """`model` is an installed model's name, a model folder, or a `Mix`, which may be written as text."""
        self._transitions: TransitionModel | None = None
        if isinstance(model, Model):
            mix = Mix(model.name)
        else:
            mix = (model if isinstance(model, Mix) else Mix.read(str(model))).completed()
            parser = mix.trees
            if kind_of(parser) is Kind.TRANSITIONS:
                self._transitions = TransitionModel.load(parser)
                parser = self._transitions.manifest.tagger
            model = Model.load(parser).ready_for_inference()
        self.model = model
        self._mix = mix
        self._outside = OutsideTagger(mix.tags) if mix.tags else None
        self._splitting = Model.load(mix.words).ready_for_inference() if mix.words else model
        self._beam = 1
        self._recall = word_memory(model)
        self._decoder = decoder
        self._segmenter = Segmenter(self._splitting)
        self._tagger = Tagger(model.vocabulary)
        self._words: WordSource | None = None

    @property
    def name(self) -> str:
        """What `# parser` says of its drafts."""
        tags = self._outside.model.name if self._outside else ""
        words = self._splitting.name if self._mix.words else ""
        return str(Mix((self._transitions or self.model).name, tags, words))

    def with_words(self, segmenter: WordModel, criterion: str) -> "Pipeline":
        """The same, except that a segmenter finds the words."""
        mixed = copy.copy(self)
        mixed._segmenter = Segmenter(
            self._splitting, functools.partial(segmenter.word_ends, criterion=criterion)
        )
        mixed._words = WordSource(segmenter.name, criterion)
        return mixed

    def with_decoder(self, decoder: Decoder) -> "Pipeline":
        mixed = copy.copy(self)
        mixed._decoder = decoder
        return mixed

    def with_transitions(self, parser: TransitionModel, beam: int = 1) -> "Pipeline":
        """The same, except that a transition parser gives the trees."""
        mixed = copy.copy(self)
        mixed._transitions, mixed._beam = parser, beam
        return mixed

    def segment(
        self, blocks: Sequence[Sentence], encoded: Encoded | None = None
    ) -> list[tuple[Sentence, ...]]:
        """The sentences in each block of raw text, with their words. Other sentences pass through."""
        results: list[tuple[Sentence, ...]] = [(block,) for block in blocks]
        raw = [i for i, block in enumerate(blocks) if review_of(block) is Review.RAW and not block.problem]
        for layout in (None, "lines"):
            chosen = [index for index in raw if blocks[index].comment("input") == layout]
            texts = [blocks[index].text for index in chosen]
            found = self._segmenter.segment(texts, one_sentence_each=layout == "lines", encoded=encoded)
            for index, sentences in zip(chosen, found, strict=True):
                source = self._words and str(self._words)
                results[index] = tuple(
                    s.with_comment("segmenter", source) for s in in_place_of(blocks[index], sentences)
                )
        return [tuple(map(no_longer_raw, sentences)) for sentences in results]

    def words(self, text: str) -> list[str]:
        """The tokens of one sentence."""
        [sentences] = self._segmenter.segment([text], one_sentence_each=True)
        return [token.form for sentence in sentences for token in sentence.tokens()]

    def with_new_words(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Splits each draft that nobody has touched into words again. Other sentences pass through."""
        results = list(sentences)
        untouched = [index for index, sentence in enumerate(sentences) if review_of(sentence) is Review.DRAFT]
        found = self._segmenter.segment(
            [sentences[index].text for index in untouched], one_sentence_each=True
        )
        for index, (new, *_) in zip(untouched, found, strict=True):
            if new.forms != sentences[index].forms:
                results[index] = as_draft(spaced_like(sentences[index], new))
        return results

    def tag(self, partials: Sequence[Partial]) -> list[Sentence]:
        """Lemmas, tags and features for the words, wherever they are not decided."""
        if self._outside:
            return [tags.partial.sentence for tags in self._outside.tag(partials)]
        results = [partial.sentence for partial in partials]
        for index, scored in self._score(partials):
            results[index] = results[index].replace(words=self._tagged(scored))
        return results

    def parse(self, partials: Sequence[Partial]) -> list[Sentence]:
        """Tags and a tree. Unlike `draft`, this leaves the review state alone."""
        results = [partial.sentence for partial in partials]
        for index, scored in self._for_trees(partials):
            results[index] = self._with_tree(scored, best_heads(scored, self._decoder))
        return results

    def draft(self, blocks: Sequence[Sentence]) -> list[tuple[Sentence, ...]]:
        """What replaces each block.

        Raw text becomes drafts, a draft is parsed again around its pins, and gaps in other sentences are
        filled in around what they have. A person's complete work, and unreadable blocks, stay as they are.
        """
        encoded: Encoded | None = {} if self._splitting is self.model else None
        results = [list(sentences) for sentences in self.segment(blocks, encoded)]
        partials = {
            (i, j): Partial.of(s) for i, sentences in enumerate(results) for j, s in enumerate(sentences)
        }
        places = [place for place, partial in partials.items() if _is_open(partial)]
        for index, scored in self._for_trees([partials[place] for place in places], encoded):
            block, position = places[index]
            results[block][position] = self._as_draft(scored, best_heads(scored, self._decoder))
        return [tuple(sentences) for sentences in results]

    def assess(self, sentence: Sentence) -> list[WordOpinion]:
        """An opinion of each word. It takes a draft's pins for granted, and nothing in other sentences."""
        return self.assess_all([sentence])[0]

    def assess_all(self, sentences: Sequence[Sentence]) -> list[list[WordOpinion]]:
        results: list[list[WordOpinion]] = [[] for _ in sentences]
        for index, scored in self._score([_under_pins(sentence) for sentence in sentences]):
            results[index] = word_opinions(scored)
        return results

    def alternatives(self, sentence: Sentence, count: int = 5) -> list[Alternative]:
        """The best trees under a draft's pins, best first. They differ only in heads and relations."""
        if len(sentence.words) > LONGEST_EXACT:
            raise WorkbenchError(f"Alternatives are limited to sentences of {LONGEST_EXACT} words.")
        return [
            Alternative(sentence.replace(words=attach_all(scored, sentence.words, heads)), probability)
            for _, scored in self._score([_under_pins(sentence)])
            for heads, probability in likeliest_trees(scored, count)
        ]

    def check(self, sentences: Sequence[Sentence]) -> list[list[Disagreement]]:
        """Where the parser confidently disagrees with each sentence. It sees only the words and any pins."""
        return list(map(disagreements, sentences, self.assess_all(sentences)))

    def _score(
        self, partials: Sequence[Partial], encoded: Encoded | None = None
    ) -> Iterator[tuple[int, ScoredSentence]]:
        """Another model's tags reach the parser as pins, but are never recorded as a person's."""
        outside = self._outside.tag(partials) if self._outside else None
        fed = [tags.partial for tags in outside] if outside else partials
        found: Iterable[tuple[int, ScoredSentence]]
        if len(fed) == 1 and (forms := fed[0].sentence.forms) and not encoded:
            found = enumerate(score_vectors(self.model, fed, *self._recall(forms)))
        else:
            found = score(self.model, fed, encoded)
        for index, scored in found:
            yield (
                index,
                replace(scored, partial=partials[index], outside=outside[index]) if outside else scored,
            )

    def _tagged(self, scored: ScoredSentence) -> list[Word]:
        return self._tagger.tag(scored.for_tagging, scored.tags)

    def _for_trees(
        self, partials: Sequence[Partial], encoded: Encoded | None = None
    ) -> Iterator[tuple[int, ScoredSentence]]:
        """A transition parser knows nothing of pins, so its arcs are kept wherever the pins allow them."""
        found = self._score(partials, encoded)
        if self._transitions is None:
            yield from found
            return
        while portion := list(islice(found, _SENTENCES_IN_STEP)):
            tagged = [self._tagged(scored) for _, scored in portion]
            states = parse_by_transitions(self._transitions, tagged, self._beam)
            for (index, scored), state in zip(portion, states, strict=True):
                arcs = tuple(zip(state.heads[1:], state.labels[1:], strict=True))
                yield index, replace(scored, earlier=arcs, steadiness=_DECISIVE)

    def _with_tree(self, scored: ScoredSentence, heads: Sequence[int]) -> Sentence:
        old = scored.partial.sentence
        words = attach_all(scored, self._tagged(scored), heads)
        if self._transitions is None:
            words = mended(
                scored, words, functools.partial(self._tagger.retag, scored.for_tagging, scored.tags)
            )
        new = old.replace(words=words)
        return follow_basic_tree(
            old, new, but={pin.word for pin in scored.partial.decided if pin.column == "deps"}
        )

    def _as_draft(self, scored: ScoredSentence, heads: Sequence[int]) -> Sentence:
        old, new = scored.partial.sentence, self._with_tree(scored, heads)
        doubt = expected_errors(scored, new.words)
        pins = scored.partial.decided
        untouched = not pins and review_of(old) not in (Review.EDITED, Review.FLAGGED)
        new = as_draft(new) if untouched else with_pins(new, pins)
        return new.with_comment("parser", self.name).with_comment("doubt", f"{doubt:.2f}")


def _under_pins(sentence: Sentence) -> Partial:
    return Partial.of(sentence) if takes_pins(sentence) else Partial(sentence)


def _is_open(partial: Partial) -> bool:
    sentence = partial.sentence
    has_gaps = review_of(sentence) is Review.FINISHED and not partial.is_complete
    return bool(sentence.words) and (takes_pins(sentence) or has_gaps)
