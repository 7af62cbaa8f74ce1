import itertools
import random
from dataclasses import replace

import networkx
import numpy as np
import pytest
import torch

from workbench.algorithms.projectivity import crossings
from workbench.neural.batches import TokenizedSentence, WordBatch
from workbench.neural.device import running
from workbench.neural.nudge import nudge
from workbench.neural.pins import Pins
from workbench.pipeline.build import build_pipeline
from workbench.pipeline.opinions import ArcChoice, TagChoice
from workbench.pipeline.spec import PipelineSpec
from workbench.pipeline.stages.scoring import pins_in, score
from workbench.treebank import edits
from workbench.treebank.partial import ANNOTATION_COLUMNS, Partial
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import (
    Pin,
    Review,
    approve,
    as_draft,
    flag,
    pins_of,
    review_of,
    with_pins,
    without_review,
)
from workbench.treebank.sentence import NodeId, Sentence, Word

TELESCOPE = "The boy saw a girl with a telescope ."


def draft(pipeline, tokens):
    return again(pipeline, raw_sentences(tokens, layout="tokens", prefix="t")[0])


def again(pipeline, sentence):
    [[result]] = pipeline.draft([sentence])
    return result


def is_tree(heads):
    arcs = networkx.DiGraph((head, word) for word, head in enumerate(heads, 1))
    return list(heads).count(0) == 1 and networkx.is_arborescence(arcs)


@pytest.mark.parametrize(("head", "relation"), [(3, "obl"), (5, "nmod")])
def test_the_relation_follows_a_pinned_head(english, head, relation):
    first = draft(english, TELESCOPE)
    moved = first.replace(words=(replace(w, head=head) if w.id.word == 8 else w for w in first.words))
    result = again(english, with_pins(moved, [Pin(8, "head")]))
    assert (result.words[7].head, result.words[7].deprel) == (head, relation)
    assert pins_of(result) == {Pin(8, "head")}
    assert review_of(result) is Review.EDITED


@pytest.mark.parametrize(("relation", "head"), [("obl", 3), ("nmod", 5)])
def test_the_network_reads_pins_so_the_head_follows_a_pinned_relation(english, relation, head):
    pinned = edits.set_column(draft(english, TELESCOPE), NodeId(8), "deprel", relation)
    assert again(english, pinned).words[7].head == head


def test_other_tags_and_the_lemma_follow_a_pinned_upos(english):
    word = again(english, edits.set_column(draft(english, "I saw it"), NodeId(2), "upos", "NOUN")).words[1]
    assert (word.upos, word.xpos[:2], word.lemma) == ("NOUN", "NN", "saw")


def test_random_pins_are_never_violated(english):
    chance = random.Random(4)
    first, pinned = draft(english, TELESCOPE), []
    for _ in range(40):
        order = chance.sample(range(1, 10), 9)
        heads = {word: chance.choice(order[:place] or [0]) for place, word in enumerate(order)}
        words = [
            Word(
                word.id,
                word.form,
                lemma="made-up",
                upos=chance.choice(["VERB", "NEW"]),
                xpos=chance.choice(["NN", "new"]),
                feats=chance.choice(["_", "New=Yes"]),
                head=heads[word.id.word],
                deprel=chance.choice(["obj", "comp:new"]) if heads[word.id.word] else "root",
            )
            for word in first.words
        ]
        pins = [Pin(n, column) for n in order for column in ANNOTATION_COLUMNS if chance.random() < 0.3]
        pinned.append(with_pins(first.replace(words=words), pins))
    for before, [after] in zip(pinned, english.draft(pinned), strict=True):
        assert pins_of(after) == pins_of(before)
        for word, column in pins_of(before):
            assert after.words[word - 1].column(column) == before.words[word - 1].column(column)
        assert is_tree([word.head for word in after.words])


def test_a_partial_tree_is_completed_and_what_was_given_is_pinned(english):
    given = Sentence(
        [Word(NodeId(1), "Birds"), Word(NodeId(2), "sing", upos="X", head=1), Word(NodeId(3), "here")]
    )
    result = again(english, given)
    assert (result.words[1].upos, result.words[1].head) == ("X", 1)
    assert pins_of(result) == {Pin(2, "upos"), Pin(2, "head")}
    assert is_tree([word.head for word in result.words])


def test_a_cycle_that_a_person_gave_stays_for_them_to_mend(english):
    given = Sentence(
        [Word(NodeId(1), "Old", head=2), Word(NodeId(2), "dogs", head=1), Word(NodeId(3), "bark")]
    )
    assert [word.head for word in again(english, given).words] == [2, 1, 0]


def test_a_persons_finished_work_is_left_alone(english):
    odd = edits.set_column(approve(draft(english, "Birds sing")), NodeId(1), "deprel", "obj")
    unreadable = Sentence.from_source("1\tBirds\n")
    for sentence in (odd, odd.with_comment("review", None), flag(odd, "why?"), unreadable):
        assert again(english, sentence) is sentence


@pytest.mark.parametrize("pins", [[], [Pin(4, "head")]])
def test_alternatives_and_doubt_match_brute_force(english, pins):
    sentence = with_pins(draft(english, "time flies like arrows"), pins)
    [(_, scored)] = score(english.model, [Partial.of(sentence)])
    weights = {
        heads: np.exp(
            scored.arcs[range(1, 5), heads].sum(dtype=float) / english.model.manifest.temperatures.arcs
        )
        for heads in itertools.product(range(5), repeat=4)
        if is_tree(heads) and all(heads[pin.word - 1] == sentence.words[pin.word - 1].head for pin in pins)
    }
    total = sum(weights.values())
    alternatives = english.alternatives(sentence, 6)
    best = sorted(weights, key=weights.get, reverse=True)[:6]
    assert [tuple(word.head for word in found.sentence.words) for found in alternatives] == best
    assert [found.probability for found in alternatives] == pytest.approx(
        [weights[h] / total for h in best], rel=1e-3
    )

    # With its relation pinned, a word's doubt is about its head alone.
    sentence = with_pins(sentence, [*pins, Pin(3, "deprel")])
    by_head = {choice.head: choice.probability for choice in english.assess(sentence)[2].arcs}
    for head, probability in by_head.items():
        trees = english.alternatives(sentence, 100)
        assert probability == pytest.approx(
            sum(tree.probability for tree in trees if tree.sentence.words[2].head == head), abs=1e-4
        )


def test_an_ambiguous_arc_is_doubted_more_until_it_is_pinned(english):
    sentence = draft(english, TELESCOPE)
    opinions = english.assess(sentence)
    assert opinions[7].arc == min(opinion.arc for opinion in opinions)
    assert {(choice.head, choice.deprel) for choice in opinions[7].arcs[:2]} == {(3, "obl"), (5, "nmod")}
    assert float(sentence.comment("doubt")) == pytest.approx(sum(1 - o.arc for o in opinions), abs=0.02)
    confirmed = with_pins(sentence, [Pin(8, "head"), Pin(8, "deprel")])
    assert english.assess(confirmed)[7].arc == pytest.approx(1)


def test_checking_finds_a_slip_and_nothing_in_a_right_tree(english):
    right = approve(draft(english, "She bought a new car ."))
    slipped = edits.set_column(edits.attach(right, 3, 2), NodeId(1), "upos", "NOUN")
    nothing, [tag, arc] = english.check([right, slipped])
    assert nothing == []
    assert (tag.word, type(tag.choice), tag.choice.upos) == (1, TagChoice, "PRON")
    assert (arc.word, type(arc.choice), arc.choice[:2]) == (3, ArcChoice, (5, "det"))


def test_a_corrected_tag_leads_to_the_other_reading(english):
    first = draft(english, "They heard her cry .")
    second = again(english, with_pins(edits.set_column(first, NodeId(4), "upos", "NOUN"), [Pin(4, "upos")]))
    # Whether "her" is then the object or the subject is a near tie, which processors round differently.
    assert (first.words[3].upos, first.words[3].deprel) == ("VERB", "xcomp")
    assert [word.deprel for word in second.words[2:4]] == ["nmod:poss", "obj"]


def test_the_nudge_makes_a_surprising_pin_likely_and_leaves_an_expected_one_alone(english):
    sentence = draft(english, TELESCOPE)
    analyser = english.model.network.analyser
    batch = WordBatch.of([TokenizedSentence.of(TELESCOPE.split(), english.model.tokenizer)])
    with torch.no_grad(), running(english.model.network):
        words = english.model.network.word_vectors(batch).float()

    def nudged(head_of_a):
        pinned = with_pins(edits.attach(sentence, 4, head_of_a), [Pin(4, "head")])
        pins = pins_in([Partial.of(pinned)], english.model.vocabulary)
        return nudge(analyser, words, batch.mask, pins).words

    def belief(vectors, head_of_a):
        return analyser(vectors, batch.mask, Pins.none(batch.mask)).arcs[0, 4].softmax(-1)[head_of_a]

    assert belief(nudged(3), 3) > 10 * belief(words, 3)
    assert (nudged(5) - words).norm() < (nudged(3) - words).norm() / 5


def test_only_untouched_drafts_are_split_into_words_again(english):
    [[right]] = english.draft(raw_sentences("Birds sing here.", prefix="t"))
    wrong = as_draft(edits.join_words(without_review(right), 3, 4))
    edited = with_pins(wrong, [Pin(3, "form")])
    mended, kept, same = english.words.resegment([wrong, edited, right])
    assert [word.form for word in mended.words] == ["Birds", "sing", "here", "."]
    assert (mended.sent_id, kept, same) == (right.sent_id, edited, right)


def test_pins_that_cross_still_give_a_tree_under_the_projective_decoder(english):
    [[draft]] = english.draft(raw_sentences("I met a man yesterday who knows you.", prefix="t"))
    pinned = with_pins(draft, [Pin(5, "head"), Pin(7, "head")])
    projective = build_pipeline(PipelineSpec("en", projective=True), {"en": english.model})
    [[free]], [[kept]] = (projective.draft([s]) for s in (draft, pinned))
    assert not crossings([word.head for word in free.words])
    assert [word.head for word in kept.words] == [2, 0, 4, 2, 2, 7, 4, 7, 2]
