"""The parser learns while a linguist approves sentences in the window."""

import pytest

from tests.gui.person import PATIENCE
from tests.training.taught import CITIES, SUPPER, flight
from workbench.gui.learning import commands
from workbench.scheduler import redrafting, tutor
from workbench.store.catalog import installed_models
from workbench.treebank import edits
from workbench.treebank.review import all_pins, approve, pins_of, with_pins
from workbench.treebank.sentence import NodeId


@pytest.fixture(autouse=True)
def _on_any_machine(monkeypatch):
    monkeypatch.setattr(commands, "ARRIVAL_SECONDS", 3600)


def corrected(sentence):
    return with_pins(sentence, all_pins(sentence)).with_comment("parser", "en")


def settle(linguist):
    learner = linguist.window.learner
    linguist.qtbot.waitUntil(lambda: not (learner.learning.busy or learner.redrafting.busy), timeout=PATIENCE)
    linguist.wait()


def goals(linguist):
    return [sentence.words[-1].deprel == "obl:goal" for sentence in linguist.workspace.document]


def parsers(linguist):
    return [sentence.comment("parser") for sentence in linguist.workspace.document]


def save(path, *sentences):
    path.write_text("".join(sentence.source for sentence in sentences))
    return path


@pytest.fixture
def flights(linguist):
    """One corrected sentence, and three drafts that have its mistakes."""
    drafts = linguist.drafts(*(f"We flew to {city}" for city in CITIES[1:4]))
    linguist.open(corrected(flight("Boston")), *drafts)
    linguist.wait()
    return linguist


def test_approving_mends_the_drafts_and_undo_takes_that_back(flights):
    before = [sentence.body for sentence in flights.workspace.document]
    flights.press("Ctrl+Return")
    settle(flights)
    assert (goals(flights), parsers(flights)) == ([True] * 4, ["en"] + ["en, adapted"] * 3)
    assert flights.column("lemma")[1] == "FLY"
    assert 4 in flights.marked("changed")
    assert flights.window.learnt.indicator.text() == "Learnt 1"
    flights.press("Ctrl+Z")
    settle(flights)
    assert ([sentence.body for sentence in flights.workspace.document], parsers(flights)) == (
        before,
        ["en"] * 4,
    )


def test_the_sentence_in_hand_and_corrected_drafts_stay_as_they_are(flights):
    document = flights.workspace.document
    document.edit("Attach", {3: [edits.attach(document[3], 1, 2, "vocative")]})
    flights.wait()
    on_screen, edited = document[1], document[3]
    flights.press("Ctrl+Return", "Right")
    settle(flights)
    assert (document[1], document[3], goals(flights)) == (on_screen, edited, [True, False, True, False])
    flights.answer("L", "nsubj:pass")
    flights.wait()
    assert (goals(flights)[1], flights.arc(1)) == (True, (2, "nsubj:pass"))


def test_a_draft_that_has_been_on_screen_for_a_while_stays(flights, monkeypatch):
    monkeypatch.setattr(commands, "ARRIVAL_SECONDS", 0)
    flights.press("Ctrl+Return")
    settle(flights)
    assert goals(flights) == [True, False, True, True]


def test_a_pinned_tag_survives_a_redraft(flights):
    document = flights.workspace.document
    document.edit("Tag", {2: [edits.set_column(document[2], NodeId(3), "upos", "X")]})
    flights.wait()
    pins = pins_of(document[2])
    flights.press("Ctrl+Return")
    settle(flights)
    assert (document[2].words[2].upos, pins_of(document[2]), parsers(flights)[2]) == (
        "X",
        pins,
        "en, adapted",
    )


def test_editing_an_earlier_approved_sentence_takes_its_lesson_back(linguist):
    drafts = linguist.drafts("We eat au pair", "We flew to Oslo")
    linguist.open(approve(corrected(SUPPER)), approve(corrected(flight("Boston"))), *drafts)
    settle(linguist)
    document = linguist.workspace.document
    assert document[2].forms == ("We", "eat", "à", "le", "pair")
    document.edit("Join", {0: [edits.join_words(document[0], 3, 4)]})
    settle(linguist)
    assert (document[2].forms, goals(linguist)[3]) == (("We", "eat", "au", "pair"), True)
    assert len(linguist.window.learner.learning.progress.corrections) == 2


def test_a_remembered_word_reaches_drafts_beyond_the_horizon(linguist, monkeypatch):
    monkeypatch.setattr(redrafting, "HORIZON", 1)
    filler = [f"Nobody knows number {n}" for n in range(8)]
    linguist.open(corrected(flight("Boston")), corrected(SUPPER), *linguist.drafts(*filler, "We eat au pair"))
    for _ in range(2):
        linguist.press("Ctrl+Return")
        settle(linguist)
    assert linguist.workspace.document[-1].forms == ("We", "eat", "à", "le", "pair")


def test_the_switch_restores_the_base_drafts_and_is_remembered(flights, tmp_path):
    flights.press("Ctrl+Return")
    settle(flights)
    flights.window.commands.trigger("learning.on")
    settle(flights)
    assert (goals(flights), parsers(flights)) == ([True, False, False, False], ["en"] * 4)
    flights.workspace.document.save_as(tmp_path / "flights.conllu")
    flights.workspace.set_document(None)
    flights.window.files.open(tmp_path / "flights.conllu")
    assert not flights.window.commands["learning.on"].isChecked()


def test_reopening_restores_the_learner_and_changes_nothing_until_an_edit(linguist, tmp_path, monkeypatch):
    monkeypatch.setattr(tutor, "_CACHE_EVERY", 2)
    drafts = linguist.drafts("We flew to Oslo", "We flew to Lima")
    path = save(tmp_path / "flights.conllu", flight("Boston"), flight("Denver"), *drafts)
    window, learning = linguist.window, linguist.window.learner.learning
    window.files.open(path)
    settle(linguist)
    corrections = learning.progress.corrections
    window.workspace.set_document(None)
    counts = []
    learning.changed.connect(
        lambda: counts.append((len(learning.progress.corrections), learning.progress.pending))
    )
    window.files.open(path)
    window.workspace.go_to(2)
    settle(linguist)
    assert (set(counts), learning.progress.corrections) == ({(0, 0), (2, 0)}, corrections)
    assert not window.workspace.document.is_modified
    linguist.press("Right")
    linguist.answer("L", "nsubj:pass")
    settle(linguist)
    assert goals(linguist) == [True] * 4


def test_a_finished_treebank_is_not_learnt_until_there_is_a_draft(linguist, tmp_path):
    linguist.window.files.open(save(tmp_path / "done.conllu", flight("Boston"), flight("Denver")))
    settle(linguist)
    assert linguist.window.learner.learning.progress == tutor.Progress()
    linguist.workspace.document.insert("Append", 2, linguist.drafts("We flew to Oslo"))
    settle(linguist)
    assert goals(linguist) == [True] * 3


def test_the_panel_shows_the_plot_and_keeps_a_model(flights, reply):
    window, panel = flights.window, flights.window.learnt
    assert (panel.indicator.isVisible(), window.commands["learning.keep"].isEnabled()) == (False, False)
    flights.press("Ctrl+Return")
    settle(flights)
    flights.push(panel.indicator)
    assert (panel.plot.isVisible(), panel.status.text()) == (True, "en has learnt 1 sentence.")
    assert not panel.plot.grab().toImage().allGray()
    reply("goals")
    flights.push(panel.keep)
    flights.qtbot.waitUntil(lambda: any("Kept as goals" in text for text in window.notices), timeout=PATIENCE)
    assert [model.name for model in installed_models() if not model.bundled] == ["goals"]


def test_a_transition_parser_says_that_it_cannot_learn(linguist):
    [draft] = linguist.drafts("We flew to Oslo")
    linguist.open(flight("Boston"), draft.with_comment("parser", "en-arc-hybrid"))
    settle(linguist)
    assert "transition parser" in linguist.window.learnt.status.text()
