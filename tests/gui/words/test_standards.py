import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.person import PATIENCE
from workbench.store.standards import WordStandard
from workbench.treebank.review import Pin, approve, pins_of

TEXT = "记者王小明报道了这件事。\n\n老师李大山也来了。"


@pytest.fixture
def linguist(linguist, chinese):
    linguist.window.inference.models["zh"] = chinese.model
    return linguist


def paste(linguist, source=None):
    form = linguist.window.start_page.form
    assert not form.words.isVisible()
    form.box.setPlainText(TEXT)
    assert form.words.isVisible()
    form.words.select(source)
    with linguist.qtbot.waitSignal(linguist.window.importer.imported):
        form.box.submitted.emit()
    linguist.wait()
    return linguist.workspace.document


def names(document):
    return [sentence.words[1].form for sentence in document]


def test_text_is_split_by_the_chosen_standard_and_the_menu_changes_only_untouched_drafts(linguist):
    document, menu = paste(linguist, WordStandard("zh-multi", "ctb")), linguist.window.word_standards
    assert names(document) == ["王小明", "李大山"]
    linguist.workspace.edit("Approve", approve)
    menu.aboutToShow.emit()
    assert [action.text() for action in menu.actions() if action.isChecked()] == ["CTB, by zh-multi"]
    next(action for action in menu.actions() if action.text() == "PKU, by zh-multi").trigger()
    linguist.wait()
    assert (names(document), document[1].comment("segmenter")) == (["王小明", "李"], "zh-multi pku")
    document.undo()
    assert names(document) == ["王小明", "李大山"]


def test_one_click_adopts_another_standard_with_a_warning(linguist, qtbot):
    document = paste(linguist)
    before = document[0]
    linguist.press("Shift+W")
    dialog = QApplication.activeModalWidget()
    qtbot.waitUntil(lambda: len(dialog.buttons) == 7, timeout=PATIENCE)
    assert (dialog.strips[0].differing, dialog.buttons[0].isEnabled()) == ([], False)
    assert (2, 5) in dialog.strips[3].differing
    linguist.push(dialog.buttons[3])
    linguist.wait()
    assert names(document)[0] == "王小明"
    assert Pin(2, "form") in pins_of(document[0])
    assert "now follows CTB, while the document follows UD" in linguist.window.notices[-1]
    document.undo()
    assert document[0] == before


def test_a_corpus_is_taught_as_a_new_standard_and_the_document_switches_to_it(
    linguist, qtbot, pick_file, tmp_path
):
    document, window = paste(linguist), linguist.window
    (tmp_path / "mine.txt").write_text("记者 王小明 报道了 这件 事 。\n" * 30, encoding="utf-8")
    window.commands.trigger("words.train")
    dialog = QApplication.activeModalWidget()
    dialog.confirmed.emit()
    assert "nothing to learn" in dialog.problem.text()
    pick_file(tmp_path / "mine.txt")
    linguist.push(dialog.sources.add_file)
    with qtbot.waitSignal(window.training.run.finished, timeout=PATIENCE):
        dialog.confirmed.emit()
    window.training.monitor.new_words.setChecked(True)
    linguist.push(window.training.monitor.switch)
    linguist.wait()
    assert document[0].words[2].form == "报道了"
    assert document[0].comment("segmenter").endswith(" mine")
