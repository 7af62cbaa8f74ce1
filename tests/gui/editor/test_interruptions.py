"""Input methods, background results and the window's own commands, while the person is in mid-edit."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodQueryEvent
from PySide6.QtWidgets import QApplication

from workbench.treebank import edits
from workbench.treebank.sentence import NodeId


def takes_composed_text():
    query = QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled)
    QApplication.sendEvent(QApplication.focusWidget(), query)
    return bool(query.value(Qt.InputMethodQuery.ImEnabled))


def parser_changes(person, index, function):
    document = person.workspace.document
    document.accept_drafts([(document[index], function(document[index]))])


def test_the_input_method_is_off_wherever_letters_are_commands_or_labels(person):
    person.workspace.go_to(2, NodeId(2))
    assert not takes_composed_text()
    for key, expected in (("L", False), ("T", False), ("H", False), ("W", True), ("B", True)):
        person.press(key)
        assert takes_composed_text() == expected, key
        person.press("Esc")


@pytest.mark.parametrize("enter", ["Return", "Ctrl+Return"])
def test_enter_during_composition_commits_and_approves_nothing(person, enter):
    approved = []
    person.frame.commands.bind("review.approve", lambda: approved.append(True))
    person.workspace.go_to(2, NodeId(3))
    person.press("W")
    person.compose("gou")
    person.press(enter)
    assert person.field is not None
    assert not person.workspace.document.is_modified
    person.compose("", commit="狗")
    person.press(enter)
    assert (person.column("form")[2], approved) == ("狗", [])


def test_a_field_outlives_results_that_shift_and_renumber_its_sentence(person):
    person.workspace.go_to(1, NodeId(4))
    person.press("B")
    person.type("me")
    parser_changes(person, 0, lambda sentence: edits.split_sentence(sentence, 4))
    parser_changes(person, 2, lambda sentence: [edits.split_word(sentence, 1, 3)])
    person.type("ow")
    person.press("Return")
    assert dict(zip(person.column("form"), person.column("lemma"), strict=True))["purr"] == "meow"
    assert person.workspace.selected == NodeId(5)


def test_a_field_whose_word_is_gone_changes_no_other(person):
    person.select(3)
    person.press("B")
    person.type("hunt")
    parser_changes(person, 0, lambda sentence: [edits.delete_word(sentence, 3)])
    person.press("Return")
    assert "hunt" not in person.column("lemma")
    assert "changed meanwhile" in person.frame.notices[-1]


def test_a_drag_outlives_a_result(person):
    person.pick_up(person.word(2))
    parser_changes(person, 0, lambda sentence: [edits.attach(sentence, 6, 5)])
    person.drop(person.word(4))
    assert person.column("head") == ["2", "3", "0", "2", "3", "5"]


def test_going_to_another_sentence_ends_a_drag_and_a_field(person):
    person.pick_up(person.word(2))
    person.workspace.go_to(1, NodeId(1))
    person.drop(person.word(1))
    person.press("L")
    person.workspace.go_to(2)
    assert person.field is None
    assert not person.workspace.document.is_modified


def test_a_shortcut_of_the_window_finds_the_typed_text_already_applied(person):
    saved = []
    person.frame.commands.bind("file.save", lambda: saved.append(person.column("lemma")[1]))
    person.select(2)
    person.press("B")
    person.type("feline")
    person.press("Ctrl+S")
    assert saved == ["feline"]


def test_closing_the_window_applies_the_typed_text_first(person):
    person.select(2)
    person.press("B")
    person.type("feline")
    person.frame.close()
    assert person.column("lemma")[1] == "feline"
