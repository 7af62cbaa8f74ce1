"""The learner that adapts a parser to one sentence at a time."""

import random
from types import SimpleNamespace

import pytest
import torch

from tests.training.taught import CITIES, PARSING, SUPPER, flight, sentence
from workbench.pipeline.build import assemble, build_pipeline
from workbench.store.catalog import describe
from workbench.training.online import cache, selection, tracker
from workbench.training.online.corrections import Corrections, is_retraining_better, moving_rates
from workbench.training.online.keeping import keep_as_model
from workbench.training.online.learner import Learner
from workbench.training.online.selection import choose, key_of
from workbench.training.online.tracker import Tracker
from workbench.treebank import edits
from workbench.treebank.rawtext import raw_sentences


def taught(learner, *sentences):
    state = learner.blank
    for each in sentences:
        state = learner.learn(state, each)
    return state


def draft(model, text):
    [[parsed]] = assemble(model).draft(raw_sentences(text, prefix="s"))
    return parsed


def columns(parsed):
    return [(word.form, word.lemma, word.upos, word.head, word.deprel) for word in parsed.words]


@pytest.fixture(scope="module")
def learner(english):
    return Learner(english)


@pytest.fixture(scope="module")
def flights(learner):
    return taught(learner, *map(flight, CITIES[:2]))


def test_new_labels_and_lemmas_reach_other_sentences_and_the_base_is_unchanged(english, learner, flights):
    before = draft(english.model, "They flew to Madrid")
    adapted = learner.model(
        learner.learn(flights, draft(english.model, "He slept in a barn").replace(comments=()))
    )
    assert columns(draft(adapted, "They flew to Madrid")) == columns(flight("Madrid", "They"))
    assert draft(english.model, "They flew to Madrid") == before
    unrelated = "The old cat chased a mouse in the garden."
    assert [row[3:] for row in columns(draft(adapted, unrelated))] == [
        row[3:] for row in columns(draft(english.model, unrelated))
    ]


def test_each_sentence_is_scored_before_it_is_learnt(flights):
    first, second = flights.corrections
    assert first.needed == first.needed_by_base == second.needed_by_base > second.needed


def test_the_thesis_parser_learns_too():
    learner = Learner(build_pipeline("en-lstm"))
    adapted = learner.model(taught(learner, *map(flight, CITIES[:3])))
    assert columns(draft(adapted, "We flew to Madrid")) == columns(flight("Madrid"))


def test_a_multiword_token_is_remembered_at_once(learner):
    parsed = draft(learner.model(taught(learner, SUPPER)), "Au revoir, said the author.")
    assert parsed.forms[:3] == ("À", "le", "revoir")
    assert ([token.form for token in parsed.multiwords], parsed.forms[-2]) == (["Au"], "author")


def test_a_word_boundary_is_remembered_at_once(chinese):
    text, learner = "依存分析很有用。", Learner(chinese)
    assert "依存分析" not in draft(chinese.model, text).forms
    assert draft(learner.model(taught(learner, PARSING)), text).forms[0] == "依存分析"


def test_the_guard_returns_to_the_base_model_when_learning_misleads(english, learner):
    """Two labels take turns, so whatever was learnt last is wrong for the next sentence."""
    usual = [draft(english.model, f"We flew to {city}").replace(comments=()) for city in CITIES[:6]]
    odd = [edits.attach(edits.attach(each, 3, 2, "mark"), 1, 4, "dislocated") for each in usual]
    state = taught(learner, *(odd[n] if n % 2 == 0 else usual[n] for n in range(6)))
    assert state.guard.best == 0
    weights = learner.model(state).network.analyser.state_dict()
    assert all(torch.equal(weights[name], base) for name, base in learner.blank.start.items())


def test_a_kept_model_parses_as_the_learner_did(learner, flights, home):
    adapted, folder = learner.model(flights), home / "models" / "flights"
    keep_as_model(adapted, "en", folder, "flights.conllu", 2)
    kept = build_pipeline("flights").model
    assert columns(draft(kept, "They flew to Madrid")) == columns(flight("Madrid", "They"))
    assert (describe(folder).origin, [path.name for path in folder.parent.iterdir()]) == ("en", ["flights"])


def test_the_cache_restores_the_state_unless_it_is_stale_or_damaged(learner, flights, tmp_path):
    path, third = tmp_path / "learners" / "a.safetensors", flight("Oslo")
    cache.write_cache(path, flights, {"skipped"})
    restored, passed_over = cache.read_cache(path, learner, flights.sentences)
    one, other = (learner.learn(state, third) for state in (flights, restored))
    assert (passed_over, one.vocabulary, one.guard) == (["skipped"], other.vocabulary, other.guard)
    assert all(torch.equal(weight, other.fast[name]) for name, weight in one.fast.items())
    assert cache.read_cache(path, learner, {key_of(third): third})[0] is learner.blank
    path.write_bytes(path.read_bytes()[:1_000_000])
    assert cache.read_cache(path, learner, flights.sentences)[0] is learner.blank


class Recorder:
    """A learner whose state is just what it was given."""

    blank = SimpleNamespace(sentences={})
    steps = 0

    def learn(self, state, each):
        self.steps += 1
        return SimpleNamespace(sentences=state.sentences | {key_of(each): each})


def by_key(sentences):
    return {key_of(each): each for each in sentences}


@pytest.mark.parametrize("seed", range(30))
def test_whatever_happens_the_tracker_ends_with_exactly_the_approved_sentences(seed):
    chance, pool, approved = random.Random(seed), list(map(flight, CITIES)), set()
    follower = Tracker(Recorder(), lambda each: "Oslo" not in each.text)
    for _ in range(40):
        approved ^= set(chance.sample(pool, chance.choice([1, 1, 1, 10])))
        follower.follow(by_key(each for each in pool if each in approved), near=0)
        for _ in range(chance.randrange(4)):
            follower.step()
    for _ in range(follower.pending + len(pool)):
        follower.step()
    assert (follower.pending, set(follower.state.sentences.values())) == (0, approved - {flight("Oslo")})


def test_the_latest_sentence_is_taken_back_without_learning_again():
    recorder, sentences = Recorder(), list(map(flight, CITIES[:4]))
    follower = Tracker(recorder, bool)
    follower.follow(by_key(sentences), near=4)
    while follower.pending:
        follower.step()
    follower.follow(by_key(sentences[:3]), near=3)
    assert (list(follower.state.sentences.values()), follower.pending, recorder.steps) == (
        sentences[:3],
        0,
        4,
    )


def test_catching_up_is_bounded_and_a_fresh_approval_goes_first(monkeypatch):
    for module in (selection, tracker):
        monkeypatch.setattr(module, "MOST_AT_ONCE", 12)
    old, follower = [flight(f"Town{n}") for n in range(100)], Tracker(Recorder(), bool)
    follower.follow(by_key(old), near=100)
    follower.follow(by_key([*old, SUPPER]), near=101)
    assert follower.pending == 13
    follower.step()
    assert list(follower.state.sentences.values()) == [SUPPER]


def test_the_chosen_part_has_the_rare_labels_and_ends_next_to_the_drafts(monkeypatch):
    monkeypatch.setattr(selection, "MOST_AT_ONCE", 6)
    sentences = [flight(f"Town{n}") for n in range(50)]
    sentences[7] = sentence("Hello", "Hello hello INTJ 0 root")
    assert choose(sentences, near=50) == [0, 7, 46, 47, 48, 49]


def test_rates_are_over_the_latest_words():
    rates = moving_rates([Corrections(250, 100, 100)] * 2 + [Corrections(250, 25, 100)] * 2, points=10)
    assert rates == [(40, 40), (40, 40), (25, 40), (10, 40)]


@pytest.mark.parametrize(
    ("needed", "by_base", "words", "expected"),
    [(15, 30, 2_000, False), (15, 30, 20_000, True), (60, 95, 2_000, True), (8, 8, 200_000, False)],
)
def test_retraining_is_suggested_for_much_data_or_a_distant_text(needed, by_base, words, expected):
    assert is_retraining_better([Corrections(100, needed, by_base)], words) == expected
