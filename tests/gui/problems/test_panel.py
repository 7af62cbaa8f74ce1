import pytest
from PySide6.QtCore import QPoint, Qt

from workbench.document.document import Document
from workbench.gui.problems.language import document_language
from workbench.gui.problems.panel import ProblemsPanel
from workbench.gui.workspace import Level
from workbench.treebank import edits
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import as_draft
from workbench.treebank.sentence import NodeId, Sentence

PATIENCE = 30_000


@pytest.fixture
def panel(frame):
    panel = ProblemsPanel(frame.workspace, frame.commands, frame)
    frame.setCentralWidget(panel)
    panel.show()
    panel.setFocus()
    return panel


@pytest.fixture
def errors(panel, qtbot):
    """Waits for the validator, and gives each error's sentence and code."""

    def errors():
        qtbot.waitUntil(lambda: not panel.watch.busy, timeout=PATIENCE)
        return [(position, problem.code) for position, problem in panel.rows if problem.is_error]

    return errors


def set_column(frame, index, word, column, value):
    document = frame.workspace.document
    document.edit("Set", {index: [edits.set_column(document[index], NodeId(word), column, value)]})


def marked(frame):
    return {mark.node for mark in frame.workspace.marks.get("problems", ()) if mark.level is Level.ERROR}


def test_a_draft_is_not_marked_for_what_its_model_s_treebank_lacks(frame, panel, errors):
    sentence = Sentence.from_source(
        "# sent_id = 1\n# text = 她\n1\t她\t她\tPRON\t_\tPerson=3\t0\troot\t_\t_\n"
    )
    for shown, marks in ((sentence, 1), (as_draft(sentence), 0)):
        frame.workspace.set_document(Document.untitled("zh", [shown]))
        errors()
        assert [problem.code for _, problem in panel.rows] == ["pron-det-without-prontype"]
        assert len(frame.workspace.marks.get("problems", ())) == marks


def test_an_edit_shows_its_problem_on_the_word_and_undo_clears_it(frame, panel, errors):
    before = errors()
    set_column(frame, 0, 2, "upos", "<b>")
    assert set(errors()) - set(before) >= {(0, "unknown-upos")}
    assert NodeId(2) in marked(frame)
    assert panel.windowTitle() == f"Problems {len(panel.rows)}"
    frame.workspace.document.undo()
    assert not marked(frame)
    assert errors() == before


def test_keys_clicks_and_the_filter_lead_to_each_problem(frame, panel, errors, press, qtbot):
    set_column(frame, 1, 4, "upos", "V")
    set_column(frame, 2, 3, "upos", "N")
    errors()
    qtbot.keyClicks(panel.kind, "unknown-upos")
    assert errors() == [(1, "unknown-upos"), (2, "unknown-upos")]
    visited = []
    for key in ("F8", "F8", "F8", "Shift+F8"):
        press(key)
        visited.append((frame.workspace.index, frame.workspace.selected.word))
    assert visited == [(1, 4), (2, 3), (1, 4), (2, 3)]
    qtbot.mouseClick(panel.list.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(50, 10))
    assert frame.workspace.index == 1
    assert "'V'" in panel.explanation.toPlainText()


def test_the_edited_sentence_is_checked_before_the_rest(frame, panel, qtbot):
    first = frame.workspace.document[0]
    many = [first.with_comment("sent_id", str(number)) for number in range(20_000)]
    frame.workspace.set_document(Document.untitled("many", many), 19_999)
    set_column(frame, 19_999, 2, "upos", "N")
    qtbot.waitUntil(lambda: NodeId(2) in marked(frame), timeout=PATIENCE)
    assert panel.watch.report.unchecked > 10_000


def test_a_folder_is_checked_as_one_treebank(frame, errors, treebank):
    treebank.with_name("windows.conllu").write_bytes(treebank.read_bytes().replace(b"\n", b"\r\n"))
    frame.workspace.set_document(Document.open(treebank.parent))
    assert {(3, "non-unique-sent-id"), (5, "non-unique-sent-id"), (3, "non-unix-newline")} <= set(errors())


def test_an_unreadable_sentence_is_an_error_and_raw_text_is_not(frame, panel, errors):
    raw = raw_sentences("Not parsed.", layout="text", prefix="r")
    frame.workspace.set_document(Document.untitled("new", [*raw, Sentence.from_source("1\tshort")]))
    assert errors() == [(1, "unreadable")]
    assert panel.summary.text() == "1 error; 1 paragraph not parsed yet"


def test_the_language_and_the_switch_are_remembered_for_the_file(frame, panel, errors, qtbot, treebank):
    qtbot.keyClicks(panel.language, "Czech")
    assert (1, "aux-lemma") in errors()
    qtbot.mouseClick(panel.switch, Qt.MouseButton.LeftButton, pos=QPoint(8, panel.switch.height() // 2))
    assert errors() == []
    frame.workspace.set_document(Document.open(treebank))
    assert document_language(frame.workspace.document) == "cs"
    assert not frame.commands["problems.validate"].isChecked()
    frame.commands["problems.validate"].trigger()
    assert (1, "aux-lemma") in errors()


def test_a_validator_that_dies_is_reported_and_can_be_restarted(frame, panel, errors):
    errors()
    panel.watch._validator.process.close()
    set_column(frame, 0, 2, "upos", "N")
    errors()
    assert "has stopped" in panel.summary.text()
    for _ in range(2):
        frame.commands["problems.validate"].trigger()
    assert (0, "unknown-upos") in errors()
