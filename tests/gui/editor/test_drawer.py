"""The word table and the CoNLL-U pane."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from workbench.document.document import Document
from workbench.treebank import edits
from workbench.treebank.sentence import COLUMNS, NodeId, Sentence, Word


def click_cell(person, row, column):
    table = person.pane.table
    position = table.visualRect(table.model().index(row, COLUMNS.index(column))).center()
    person.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=position)


def table_column(person, column):
    table = person.pane.table
    return [table.item(row, column).text() for row in range(table.rowCount())]


def retype(person, old, new):
    text = person.pane.source.text
    text.moveCursor(text.textCursor().MoveOperation.Start)
    assert text.find(old)
    text.insertPlainText(new)


@pytest.fixture(autouse=True)
def _open_table(person):
    person.press("Ctrl+3")
    person.pane.setFocus()
    QApplication.processEvents()


@pytest.fixture
def source(person):
    person.press("Ctrl+4")
    assert person.pane.source.text.hasFocus()
    return person.pane.source


def test_the_table_and_the_diagram_keep_in_step(person):
    person.click(person.word(4))
    assert person.pane.table.currentRow() == 3
    click_cell(person, 1, "lemma")
    assert person.diagram.selected == NodeId(2)
    person.drag(person.word(2), person.word(4))
    assert table_column(person, 6) == ["2", "3", "0", "2", "3", "3"]
    person.workspace.go_to(1)
    assert table_column(person, 0) == ["1", "2-3", "2", "3", "4", "5"]


def test_typing_on_a_cell_edits_it(person):
    click_cell(person, 1, "lemma")
    person.type("feline")
    person.press("Return", "Right")
    person.type("propn")
    person.press("Return")
    assert (person.column("lemma")[1], person.column("upos")[1]) == ("feline", "PROPN")
    assert person.pane.table.hasFocus()


def test_a_multiword_tokens_row_has_its_own_misc(person):
    person.workspace.go_to(1)
    click_cell(person, 1, "misc")
    person.answer("F2", "SpaceAfter=No")
    assert person.workspace.sentence.multiwords[0].misc == "SpaceAfter=No"
    assert person.workspace.sentence.text == "Dogs don'tpurr."


def test_extra_columns_show_and_survive(person, tmp_path):
    names = " ".join([*(column.upper() for column in COLUMNS), "NE"])
    path = tmp_path / "plus.conllup"
    path.write_bytes(f"# global.columns = {names}\n1\tOslo\t_\t_\t_\t_\t0\troot\t_\t_\tB-LOC\n\n".encode())
    person.workspace.set_document(Document.open(path))
    assert (person.pane.table.horizontalHeaderItem(10).text(), table_column(person, 10)) == ("NE", ["B-LOC"])
    person.press("Ctrl+4")
    retype(person, "B-LOC", "B-ORG")
    person.press("Ctrl+Return")
    assert person.workspace.sentence.words[0].extra == ("B-ORG",)


def test_typed_source_is_applied_as_one_undo_step(person, source):
    person.frame.commands.bind("edit.undo", person.workspace.document.undo)
    retype(person, "nsubj", "obj")
    retype(person, "3\tpunct", "3\tdep")
    person.press("Ctrl+Return")
    assert [arc.label for arc in person.diagram.graph.arcs] == ["det", "obj", "root", "det", "obj", "dep"]
    person.press("Ctrl+Z")
    assert not person.workspace.document.is_modified
    assert "nsubj" in source.text.source()


def test_source_takes_spaces_for_tabs_and_a_second_sentence(person, source):
    person.press("Ctrl+End", "Return", "Return")
    person.type("1 Oh oh INTJ _ _ 0 root _ _")
    person.click(person.word(1))
    assert [sentence.text for sentence in person.workspace.document.sentences[:2]] == [
        "The cat chased a mouse.",
        "Oh",
    ]


def test_source_keeps_a_no_break_space(person, source):
    person.open(Sentence([Word(NodeId(1), "10\u00a0000", head=0, deprel="root")]))
    retype(person, "root", "ROOT")
    source.apply_button.click()
    assert (person.column("form"), person.column("deprel")) == (["10\u00a0000"], ["ROOT"])


def test_faulty_source_names_its_line_and_waits_at_its_sentence(person, source):
    retype(person, "3\tnsubj", "three\tnsubj")
    person.press("Ctrl+Return")
    assert source.status.text().startswith("Line 4: ")
    person.workspace.go_to(1)
    assert "Dogs" in source.text.source()
    person.workspace.go_to(0)
    assert "three" in source.text.source()
    person.press("Esc")
    assert "three" not in source.text.source()
    assert not person.workspace.document.is_modified


def test_a_background_result_neither_wipes_typed_source_nor_is_overwritten_unasked(person, source):
    retype(person, "nsubj", "csubj")
    sentence = person.workspace.sentence
    person.workspace.document.accept_drafts([(sentence, [edits.attach(sentence, 6, 5)])])
    person.click(person.word(1))
    assert "csubj" in source.text.source()
    assert "changed meanwhile" in source.status.text()
    assert person.column("head")[5] == "5"


def test_an_unreadable_sentence_is_mended_in_the_source(person):
    person.open(Sentence.from_source("1\tHi\t_\t_\t_\t_\tzero\troot\t_\t_\n"))
    assert person.pane.placeholder.body.text().startswith("Line 1 ")
    person.qtbot.mouseClick(person.pane.placeholder.button, Qt.MouseButton.LeftButton)
    retype(person, "zero", "0")
    person.press("Ctrl+Return")
    assert person.pane.placeholder.isHidden()
    assert person.sees(1)


def test_the_drawer_folds_and_gives_its_room_to_the_diagram(person):
    height = person.diagram.height()
    person.press("Ctrl+3")
    QApplication.processEvents()
    assert person.diagram.height() > height + 100
    person.workspace.go_to(2)
    person.press("Ctrl+3")
    QApplication.processEvents()
    assert table_column(person, 1) == ["我", "喜欢", "猫", "。"]
    assert person.pane.table.height() > 100
