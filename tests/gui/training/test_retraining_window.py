"""Retraining from the window, with a real child process, and managing the models that come of it."""

import json
import shutil

import pytest
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from tests.gui.person import PATIENCE
from workbench.gui.parsing.document_models import document_model
from workbench.store.catalog import find_model, installed_models, user_models_folder
from workbench.treebank import edits
from workbench.treebank.sentence import NodeId


@pytest.fixture
def corrected(linguist):
    """Two drafts in which “Please” has a relation of the linguist's own, and one that nobody has touched."""
    *taught, untouched = linguist.drafts(
        "Please stop the race .", "Please watch a race .", "Please join the race ."
    )
    linguist.open(*(edits.set_column(s, NodeId(1), "deprel", "discourse:polite") for s in taught), untouched)
    return linguist


def plan(linguist, action="training.retrain", **fields):
    linguist.window.commands.trigger(action)
    dialog = QApplication.activeModalWidget()
    for field, text in fields.items():
        getattr(dialog, field).setText(text)
    return dialog


def own_models():
    return [path.name for path in user_models_folder().glob("*")]


def test_retrain_while_editing_then_switch_undo_and_reopen(corrected, qtbot, tmp_path):
    window, document = corrected.window, corrected.workspace.document
    dialog = plan(corrected, name="polite")
    dialog.rehearse.setChecked(False)
    with qtbot.waitSignal(window.training.run.finished, timeout=PATIENCE):
        dialog.confirmed.emit()
        monitor = window.training.monitor
        assert (monitor.isVisible(), monitor.isModal(), window.training.indicator.isVisible()) == (
            True,
            False,
            True,
        )
        corrected.workspace.edit(
            "Lemma", lambda sentence: edits.set_column(sentence, NodeId(4), "lemma", "run")
        )
    assert "discourse:polite" in monitor.status.text()
    assert "too few" in monitor.status.text()
    qtbot.waitUntil(lambda: not monitor.curves.image.isNull(), timeout=PATIENCE)

    before = document.sentences
    corrected.push(monitor.switch)
    corrected.wait()
    assert (document[2].words[0].deprel, document[2].comment("parser")) == ("discourse:polite", "polite")
    assert document[0].words[3].lemma == "run"
    document.undo()
    assert document.sentences == before

    document.save_as(tmp_path / "races.conllu")
    window.commands.trigger("file.close")
    window.files.open(tmp_path / "races.conllu")
    assert document_model(corrected.workspace.document) == "polite"


def test_cancel_stops_the_child_and_leaves_no_model(corrected):
    plan(corrected).confirmed.emit()
    assert corrected.window.training.run.running
    corrected.push(corrected.window.training.monitor.cancel)
    assert (corrected.window.training.run.running, own_models()) == (False, [])


def test_quitting_asks_first(corrected, boxes):
    plan(corrected).confirmed.emit()
    assert not corrected.window.close()
    assert "still being trained" in boxes.shown[0]
    assert corrected.window.training.run.running
    corrected.window.training.run.cancel()


def test_a_failure_says_why(corrected, qtbot, tmp_path):
    dialog = plan(corrected, "training.language", language="cy", encoder=str(tmp_path))
    with qtbot.waitSignal(corrected.window.training.run.failed, timeout=PATIENCE):
        dialog.confirmed.emit()
    assert str(tmp_path) in corrected.window.training.monitor.status.text()
    assert "Traceback" not in corrected.window.training.monitor.report.toPlainText()
    assert own_models() == []


@pytest.mark.parametrize(
    ("name", "cause"), [("EN", "taken"), ("none", "taken"), ("../up", "letters"), ("", "letters")]
)
def test_a_name_that_will_not_do_is_refused_in_the_dialog(corrected, name, cause):
    dialog = plan(corrected, name=name)
    dialog.confirmed.emit()
    assert cause in dialog.problem.text()
    assert not corrected.window.training.run.running


def test_untouched_drafts_are_nothing_to_learn_from(linguist):
    linguist.open_drafts("Cats purr .")
    dialog = plan(linguist)
    dialog.confirmed.emit()
    assert "nothing to learn" in dialog.problem.text()


def test_the_manager_adds_selects_and_deletes_only_the_users_own(corrected, pick_file, boxes, tmp_path):
    shutil.copytree(find_model("en"), tmp_path / "theirs")
    document = corrected.workspace.document
    chinese = document[2].with_comment("parser", "zh")
    document.insert("Add", 3, [chinese])
    manager = plan(corrected, "training.models")
    assert not manager.delete.isEnabled()
    pick_file(tmp_path / "theirs")
    corrected.push(manager.add)
    assert [model.name for model in installed_models() if not model.bundled] == ["theirs"]
    corrected.push(manager.use)
    corrected.wait()
    assert [sentence.comment("parser") for sentence in document] == ["theirs", "theirs", "theirs", "zh"]

    manager = plan(corrected, "training.models")
    boxes.answers.append("Delete")
    corrected.push(manager.delete)
    assert (own_models(), document_model(document)) == ([], "")


def test_stages_of_two_models_are_combined_and_pins_stay(corrected, qtbot):
    document = corrected.workspace.document
    document.edit("Retag", {2: [edits.set_column(document[2], NodeId(4), "upos", "PROPN")]})
    dialog = plan(corrected, "training.stages")
    dialog.trees.setCurrentText("en-lstm")
    assert "zh" not in [dialog.tags.itemText(row) for row in range(dialog.tags.count())]
    dialog.tags.setCurrentText("en")
    corrected.push(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok))
    corrected.wait()
    assert {sentence.comment("parser") for sentence in document} == {"en-lstm, tags by en"}
    assert (document[2].words[3].upos, document[2].comment("pinned")) == ("PROPN", "4:upos")
    assert corrected.window.opinions.words
    reopened = plan(corrected, "training.stages")
    assert (reopened.trees.currentText(), reopened.tags.currentText()) == ("en-lstm", "en")
    reopened.reject()


def test_a_download_is_asked_for_with_its_size_and_being_offline_changes_nothing(corrected, in_dialog, qtbot):
    folder = user_models_folder() / "far"
    folder.mkdir(parents=True)
    base = {"name": "nobody/encoder", "revision": None, "architecture": "bert", "megabytes": 412, "rank": 2}
    about = {"format": 1, "language": "en", "description": "", "scores": {}, "base": base}
    (folder / "model.json").write_text(json.dumps(about))
    manager = plan(corrected, "training.models")
    manager.list.setCurrentItem(manager.list.topLevelItem(manager.list.topLevelItemCount() - 1))

    def try_to_download(dialog):
        assert "nobody/encoder (412 MB)" in dialog.explanation.text()
        corrected.push(dialog.start)
        qtbot.waitUntil(dialog.start.isEnabled, timeout=PATIENCE)
        assert "Check the network" in dialog.problem.text()

    in_dialog(lambda: corrected.push(manager.use), try_to_download)
    assert document_model(corrected.workspace.document) == ""
    manager.reject()
