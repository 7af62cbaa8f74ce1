import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from workbench.document.document import Document
from workbench.gui.structure.commands import StructureCommands
from workbench.gui.structure.lines_dialog import LinesDialog
from workbench.treebank.review import Review, as_draft, review_of
from workbench.treebank.sentence import NodeId

CONTROL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
TEXTS = ["The cat chased a mouse.", "Dogs don't purr.", "我喜欢猫。"]


@pytest.fixture
def workspace(frame):
    StructureCommands(frame.workspace, frame.commands, frame)
    return frame.workspace


def texts(workspace):
    return [sentence.text for sentence in workspace.document]


def ids(workspace):
    return [sentence.sent_id for sentence in workspace.document]


def open_dialog(qtbot, frame, key, modifiers=CONTROL):
    qtbot.keyClick(frame, key, modifiers)
    dialog = frame.findChild(LinesDialog)
    qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def test_split_and_join_are_one_undo_step_each(qtbot, frame, workspace):
    workspace.select(NodeId(4))
    qtbot.keyClick(frame, "J", CONTROL | SHIFT)
    assert texts(workspace)[:2] == ["The cat chased", "a mouse."]
    assert (workspace.sentence.sent_id, workspace.selected) == ("pets-1-2", NodeId(1))
    workspace.go_to(0)
    qtbot.keyClick(frame, "J", CONTROL)
    assert (texts(workspace), workspace.selected) == (TEXTS, NodeId(4))
    workspace.document.undo()
    workspace.document.undo()
    assert not workspace.document.is_modified


def test_a_selection_is_joined_only_if_it_is_unbroken(frame, workspace):
    workspace.take_chosen_from(lambda: [0, 2])
    frame.commands.trigger("sentence.join")
    assert frame.notices == ["Only sentences that follow each other can be joined."]
    workspace.take_chosen_from(lambda: [0, 1, 2])
    frame.commands.trigger("sentence.join")
    assert texts(workspace) == [" ".join(TEXTS)]


def test_refusals_are_shown_and_change_nothing(frame, workspace):
    workspace.go_to(1, NodeId(3))
    frame.commands.trigger("sentence.split")
    workspace.go_to(2)
    frame.commands.trigger("sentence.join")
    QGuiApplication.clipboard().setText(" ")
    frame.commands.trigger("sentence.paste")
    assert [notice.split()[-1] for notice in frame.notices] == ["“don't”.", "sentence.", "paste."]
    assert not workspace.document.can_undo


def test_cut_and_paste_moves_a_sentence_and_a_second_paste_copies_it(frame, workspace):
    frame.commands.trigger("sentence.cut")
    workspace.go_to(1)
    frame.commands.trigger("sentence.paste")
    frame.commands.trigger("sentence.paste")
    assert ids(workspace) == ["pets-2", "pets-3", "pets-1", "pets-1-2"]
    assert workspace.index == 3


def test_pasting_into_an_emptied_document(frame, workspace):
    workspace.take_chosen_from(lambda: range(len(workspace.document)))
    frame.commands.trigger("sentence.cut")
    assert texts(workspace) == []
    frame.commands.trigger("sentence.paste")
    assert texts(workspace) == TEXTS


def test_pasted_prose_waits_for_the_parser(frame, workspace):
    QGuiApplication.clipboard().setText("Fish swim in\nthe sea.")
    frame.commands.trigger("sentence.paste")
    assert (workspace.sentence.sent_id, workspace.sentence.text) == ("pets-4", "Fish swim in the sea.")
    assert review_of(workspace.sentence) is Review.RAW


def test_extra_columns_are_pasted_by_name(frame, workspace, tmp_path):
    path = tmp_path / "plus.conllup"
    path.write_bytes(b"# global.columns = ID FORM SENSE NER\n1\tOslo\tcity\tLOC\n\n")
    workspace.set_document(Document.open(path))
    frame.commands.trigger("sentence.copy")
    path.write_bytes(b"# global.columns = ID FORM NER\n1\tAnn\tPER\n\n")
    workspace.set_document(Document.open(path))
    frame.commands.trigger("sentence.paste")
    workspace.document.save()
    assert path.read_bytes().endswith(b"PER\n\n1\tOslo\tLOC\n\n")
    assert frame.notices == ["Left out SENSE: this file has no such column."]


def test_markers_and_joins_stay_within_their_file(frame, workspace, tmp_path):
    folder = tmp_path / "corpus"
    folder.mkdir()
    for name, comment in (("a", "# newdoc id = a\n"), ("b", "")):
        (folder / f"{name}.conllu").write_text(f"{comment}1\t{name}" + "\t_" * 8 + "\n\n")
    workspace.set_document(Document.open(folder))
    frame.commands.trigger("sentence.join")
    frame.commands.trigger("sentence.delete")
    assert [(sentence.text, sentence.comments) for sentence in workspace.document] == [("b", ())]


@pytest.mark.parametrize(("modifiers", "index"), [(CONTROL, 1), (CONTROL | SHIFT, 0)])
def test_typing_new_sentences(qtbot, frame, workspace, modifiers, index):
    dialog = open_dialog(qtbot, frame, "I", modifiers)
    qtbot.keyClicks(dialog.box, "Birds sing")
    qtbot.keyClick(dialog.box, Qt.Key.Key_Return)
    qtbot.keyClicks(dialog.box, "and fly")
    qtbot.keyClick(dialog.box, Qt.Key.Key_Return, CONTROL)
    assert texts(workspace) == [*TEXTS[:index], "Birds sing", "and fly", *TEXTS[index:]]
    assert (workspace.index, workspace.document.undo_text) == (index, "Insert 2 sentences")


def test_editing_comments_keeps_the_review_state_and_no_break_spaces(qtbot, frame, workspace):
    workspace.edit("Draft", lambda sentence: as_draft(sentence.with_comment("source", "p.\xa07")))
    dialog = open_dialog(qtbot, frame, "/")
    assert "review" not in dialog.box.toPlainText()
    qtbot.keyClicks(dialog.box, "speaker = <b>Ann</b>")
    qtbot.keyClick(dialog.box, Qt.Key.Key_Return, CONTROL)
    assert workspace.sentence.comments[2:4] == ("# source = p.\xa07", "# speaker = <b>Ann</b>")
    assert review_of(workspace.sentence) is Review.DRAFT


@pytest.mark.parametrize(
    ("typed", "problem"),
    [("# sent_id = pets-2", "Another sentence has the ID"), ("# text = The dog", "“cat”")],
)
def test_comments_that_would_be_untrue_keep_the_dialog_open(qtbot, frame, workspace, typed, problem):
    dialog = open_dialog(qtbot, frame, "/")
    dialog.box.setPlainText(typed)
    qtbot.keyClick(dialog.box, Qt.Key.Key_Return, CONTROL)
    assert dialog.isVisible()
    assert problem in dialog.problem.text()
    assert not workspace.document.can_undo
