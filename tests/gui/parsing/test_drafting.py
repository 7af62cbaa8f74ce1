"""Background parsing with the bundled models."""

import shutil

import pytest
from PySide6.QtCore import Qt

from workbench.gui.parsing.commands import ParseDialog
from workbench.gui.parsing.text_form import RawText
from workbench.locations import BUNDLED_MODELS
from workbench.treebank import edits
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import NodeId

PATIENCE = 180_000
PARAGRAPHS = [f"The committee met on day {day}. It discussed the budget at length." for day in range(60)]


@pytest.fixture
def start(qtbot, window):
    def start(text, **options):
        with qtbot.waitSignal(window.importer.imported):
            window.importer.start_document(RawText(text, **options))
        return window.workspace.document

    return start


@pytest.fixture
def finish(qtbot, window):
    return lambda: qtbot.waitUntil(lambda: not window.drafting.busy, timeout=PATIENCE)


def letters(sentences):
    return "".join("".join(sentence.text for sentence in sentences).split())


def has_tree(sentence):
    heads = [word.head for word in sentence.words]
    return None not in heads and heads.count(0) == 1


def accept_offer(qtbot, window):
    qtbot.waitUntil(lambda: bool(window.notice_area.banners))
    qtbot.mouseClick(window.notice_area.banners[-1].button, Qt.MouseButton.LeftButton)


def test_cancel_loses_nothing_and_parsing_goes_on_after_reopening(qtbot, window, start, finish, tmp_path):
    document = start("\n\n".join(PARAGRAPHS))
    assert window.progress.isVisible()
    window.workspace.go_to(59)
    qtbot.waitUntil(lambda: has_tree(window.workspace.sentence), timeout=PATIENCE)
    qtbot.mouseClick(window.progress.cancel, Qt.MouseButton.LeftButton)
    assert review_of(document[-4]) is Review.RAW, "the sentence on screen did not wait its turn"
    assert not window.progress.isVisible()
    document.save_as(tmp_path / "minutes.conllu")

    window.files.open(tmp_path / "minutes.conllu")
    accept_offer(qtbot, window)
    window.findChild(ParseDialog).accept()
    window.workspace.go_to(0)
    window.workspace.edit("Lemma", lambda sentence: edits.set_column(sentence, NodeId(1), "lemma", "mine"))
    finish()
    document = window.workspace.document
    assert all(map(has_tree, document))
    assert letters(document) == "".join("".join(PARAGRAPHS).split())
    assert len(document.ids) == len(document)
    assert document[0].words[0].lemma == "mine"
    document.undo()
    assert (review_of(document[0]), document.can_undo) == (Review.DRAFT, False)


def test_words_without_a_tree_are_parsed_only_when_asked_and_that_can_be_undone(
    qtbot, window, finish, treebank
):
    bare = "# sent_id = bare\n1\tBirds\t_\tX\t_\t_\t_\t_\t_\t_\n2\tsing\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
    treebank.write_bytes(treebank.read_bytes() + bare.encode())
    window.files.open(treebank)
    document = window.workspace.document
    before = document.sentences
    accept_offer(qtbot, window)
    assert not window.drafting.busy
    window.findChild(ParseDialog).accept()
    finish()
    assert document.sentences[:3] == before[:3]
    assert (has_tree(document[3]), document[3].words[0].upos) == (True, "X")
    assert review_of(document[3]) is Review.EDITED
    document.undo()
    assert (document.sentences, document.is_modified) == (before, False)


def test_each_paragraph_gets_the_model_for_its_script(window, start, finish):
    document = start("The shop is small.\n\n这家书店很小。")
    finish()
    assert [sentence.comment("parser") for sentence in document] == ["en", "zh"]


@pytest.mark.parametrize(("fault", "cause"), [("missing", "no model called mine"), ("damaged", "weights")])
def test_a_bad_model_gives_the_cause_and_another_can_be_chosen(
    qtbot, window, start, finish, home, fault, cause
):
    if fault == "damaged":
        folder = home / "models" / "mine"
        shutil.copytree(BUNDLED_MODELS / "en", folder, ignore=shutil.ignore_patterns("*.safetensors"))
        (folder / "weights.safetensors").write_bytes(b"cut short")
    document = start("Birds sing.", model="mine")
    finish()
    assert cause in window.notices[-1]
    assert [(sentence.text, review_of(sentence)) for sentence in document] == [("Birds sing.", Review.RAW)]

    accept_offer(qtbot, window)
    dialog = window.findChild(ParseDialog)
    dialog.model.setCurrentText("English")
    dialog.accept()
    finish()
    assert has_tree(document[0])
