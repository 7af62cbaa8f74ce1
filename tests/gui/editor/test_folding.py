"""Folding, in "The cat chased a mouse ." """

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.gui.person import Person
from workbench.gui.editor.overlays import fold_button
from workbench.gui.workspace import Level, Mark
from workbench.treebank.sentence import NodeId


def cards(person):
    return [node.phrase or node.form for node in person.diagram.graph.nodes]


def test_a_key_folds_the_phrase_around_a_word_and_the_file_is_untouched(person):
    person.select(4)
    person.press("Z")
    assert (cards(person), person.workspace.selected) == (["The", "cat", "chased", "a mouse", "."], NodeId(5))
    person.press("Left", "Right", "Right", "Down", "Up")
    assert "a mouse" in cards(person)
    person.press("U")
    assert len(cards(person)) == 6
    assert not person.workspace.document.is_modified


def test_clicks_fold_and_unfold(person):
    def button():
        return person.at(fold_button(person.diagram.shapes.nodes[NodeId(2)]))

    person.click(button())
    assert cards(person)[0] == "The cat"
    person.click(button())
    assert cards(person)[0] == "The"
    person.click(button())
    person.click(person.word(2, "phrase"))
    person.qtbot.mouseDClick(person.viewport, Qt.MouseButton.LeftButton, pos=person.word(2, "phrase"))
    assert (cards(person)[0], person.field) == ("The", None)


def test_a_folded_phrase_is_attached_as_one_and_opens_for_its_heads_columns(person):
    person.select(3)
    person.press("Shift+Z")
    assert cards(person) == ["The cat", "chased", "a mouse", "."]
    person.drag(person.word(6), person.word(5, "phrase"))
    person.answer("L", "nmod")
    assert (person.column("head")[4], person.column("deprel")[4], len(cards(person))) == ("6", "nmod", 4)
    person.press("T")
    assert cards(person) == ["The cat", "chased", "a", "mouse", "."]


def test_folds_follow_renumbering_and_open_for_an_undo_inside(person):
    person.select(4)
    person.answer("W", "one")
    person.press("Z", "Home", "Delete")
    assert cards(person) == ["cat", "chased", "one mouse", "."]
    person.workspace.document.undo()
    assert "one mouse" in cards(person)
    person.workspace.document.undo()
    assert len(cards(person)) == 6


@pytest.mark.parametrize(
    ("layer", "mark", "sign"),
    [
        ("doubt", Mark(NodeId(1), columns=("head",)), "?"),
        ("doubt", Mark(NodeId(2), columns=("upos",)), "?"),
        ("problems", Mark(NodeId(1), "Wrong", Level.ERROR), "!"),
    ],
)
def test_a_box_shows_the_doubt_or_error_that_it_hides(person, layer, mark, sign):
    person.select(2)
    person.press("Z")
    person.workspace.set_marks(layer, [mark])
    assert person.diagram.styles.nodes[NodeId(2)].badge.sign == sign


@pytest.mark.parametrize("word", ["a", "mouse"])
def test_the_next_match_is_unfolded(opened, qtbot, press, word):
    person = Person(opened, opened.editor, qtbot, press)
    opened.search.field.setPlainText(f'pattern {{ X [form="{word}"] }}')
    qtbot.waitUntil(lambda: opened.search.scan.total == 1)
    person.select(5)
    person.press("Z")
    QApplication.processEvents()
    assert "a mouse" in cards(person)
    person.press("F3")
    qtbot.waitUntil(lambda: len(cards(person)) == 6)
