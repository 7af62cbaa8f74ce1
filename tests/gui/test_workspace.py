import pytest

from workbench.gui.workspace import Mark
from workbench.treebank import edits
from workbench.treebank.sentence import NodeId


@pytest.fixture
def workspace(frame):
    return frame.workspace


@pytest.fixture
def heard(workspace):
    names = []
    for name in ("moved", "current_changed", "selection_changed"):
        getattr(workspace, name).connect(lambda name=name: names.append(name))
    return names


def test_moving_stops_at_the_ends_and_drops_the_marks(workspace, heard):
    workspace.set_marks("search", [Mark(NodeId(1))])
    workspace.go_to(-5)
    assert (workspace.index, len(workspace.marks), heard) == (0, 1, [])
    workspace.go_to(99, NodeId(2))
    assert (workspace.index, workspace.selected, workspace.marks) == (2, NodeId(2), {})
    assert heard == ["moved", "current_changed", "selection_changed"]


def test_a_change_above_shifts_the_index_and_nothing_else(workspace, heard):
    workspace.go_to(2, NodeId(3))
    sentence = workspace.sentence
    heard.clear()
    workspace.document.edit("Delete", {0: []})
    assert (workspace.index, workspace.sentence, workspace.selected, heard) == (1, sentence, NodeId(3), [])


def test_the_selection_stays_on_a_word_that_exists(workspace):
    workspace.select(NodeId(6))
    assert workspace.edit("Delete word", lambda sentence: edits.delete_word(sentence, 6))
    assert workspace.selected == NodeId(5)


def test_undo_goes_to_the_sentence_that_it_changes(workspace):
    workspace.edit("Tag", lambda sentence: edits.set_column(sentence, NodeId(2), "upos", "PROPN"))
    workspace.go_to(2)
    workspace.document.undo()
    assert (workspace.index, workspace.sentence.words[1].upos) == (0, "NOUN")


def test_a_refused_edit_is_a_notice_and_no_undo_step(frame, workspace):
    assert not workspace.edit("Attach", lambda sentence: edits.attach(sentence, 2, 2))
    assert len(frame.notices) == 1
    assert not workspace.document.can_undo
