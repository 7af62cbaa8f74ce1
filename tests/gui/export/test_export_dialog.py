import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog

from tests.treebank.samples import level_2_errors
from workbench.gui.export.commands import ExportCommands
from workbench.gui.export.dialog import ExportDialog
from workbench.gui.export.scopes import Scope
from workbench.treebank import edits
from workbench.treebank.conllu import read_treebank
from workbench.treebank.review import approve, as_draft
from workbench.treebank.sentence import NodeId


@pytest.fixture
def open_dialog(frame):
    ExportCommands(frame.workspace, frame.commands, frame, matches=lambda: [0, 2])

    def open_dialog(action_id="export.dialog"):
        frame.commands.trigger(action_id)
        [dialog] = [dialog for dialog in frame.findChildren(ExportDialog) if dialog.isVisible()]
        return dialog

    return open_dialog


@pytest.fixture
def click(qtbot):
    return lambda button: qtbot.mouseClick(
        button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2)
    )


@pytest.fixture
def export_to(qtbot, frame, click, monkeypatch, tmp_path):
    def export_to(dialog, name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        click(dialog.confirm)
        qtbot.waitUntil(frame.commands["export.dialog"].isEnabled)
        return tmp_path / name

    return export_to


def ids(path):
    return [sentence.sent_id for sentence in read_treebank(path).sentences]


def test_everything_is_exported_as_valid_conllu(frame, open_dialog, export_to, treebank):
    path = export_to(open_dialog(), "out.conllu")
    assert path.read_bytes() == treebank.read_bytes()
    assert frame.notices == ["Exported 3 sentences to out.conllu."]


def test_only_approved_with_a_report(frame, open_dialog, click, export_to, boxes):
    frame.workspace.edit("Draft", as_draft)
    dialog = open_dialog()
    click(dialog.only_approved)
    assert ids(export_to(dialog, "out.conllu")) == ["pets-2", "pets-3"]
    assert "Left out, as not approved: 1 sentence (pets-1)." in boxes.shown[0]


def test_drafts_stay_marked_unless_one_chooses_otherwise(frame, open_dialog, click, export_to):
    frame.workspace.edit("Draft", as_draft)
    assert b"# review = draft" in export_to(open_dialog(), "kept.conllu").read_bytes()
    dialog = open_dialog()
    click(dialog.mark_drafts)
    assert b"review" not in export_to(dialog, "plain.conllu").read_bytes()


def test_approvals_are_kept_on_request(frame, open_dialog, click, export_to):
    frame.workspace.edit("Approve", lambda sentence: approve(as_draft(sentence)))
    assert b"review" not in export_to(open_dialog(), "plain.conllu").read_bytes()
    dialog = open_dialog()
    click(dialog.keep_review)
    assert b"# review = done" in export_to(dialog, "kept.conllu").read_bytes()


@pytest.mark.parametrize(
    ("action_id", "expected"),
    [
        ("export.selection", ["pets-1"]),
        ("export.matches", ["pets-1", "pets-3"]),
        ("export.subtree", ["pets-1-w5"]),
    ],
)
def test_fragments_are_valid_treebanks(frame, open_dialog, export_to, action_id, expected):
    frame.workspace.select(NodeId(5))
    path = export_to(open_dialog(action_id), "part.conllu")
    assert ids(path) == expected
    assert level_2_errors(path.read_text(encoding="utf-8")) == []


def test_other_formats(qtbot, open_dialog, click, export_to):
    dialog = open_dialog()
    click(dialog.scopes.button(Scope.MATCHES.value))
    qtbot.keyClick(dialog.format, Qt.Key.Key_End)
    assert export_to(dialog, "out.txt").read_text(encoding="utf-8") == "The cat chased a mouse.\n我喜欢猫。\n"
    dialog = open_dialog("export.selection")
    qtbot.keyClick(dialog.format, Qt.Key.Key_Down)
    assert export_to(dialog, "out.conllx").read_bytes().startswith(b"1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_\n")


def test_a_split_asks_before_replacing_its_files(open_dialog, click, export_to, boxes, tmp_path):
    (tmp_path / "set-dev.conllu").touch()
    dialog = open_dialog()
    click(dialog.split)
    export_to(dialog, "set.conllu")
    assert not (tmp_path / "set-train.conllu").exists()
    boxes.answers.append("Replace them")
    export_to(dialog, "set.conllu")
    parts = [ids(tmp_path / f"set-{part}.conllu") for part in ("train", "dev", "test")]
    assert sorted(parts) == [["pets-1"], ["pets-2"], ["pets-3"]]


def test_empty_choices_are_disabled(frame, open_dialog, click):
    frame.workspace.edit("Draft", as_draft)
    dialog = open_dialog("export.selection")
    click(dialog.only_approved)
    assert not dialog.confirm.isEnabled()
    assert not dialog.scopes.button(Scope.SUBTREE.value).isEnabled()


def test_a_word_in_a_label_stays_text(frame, open_dialog):
    frame.workspace.edit("Respell", lambda sentence: edits.set_column(sentence, NodeId(4), "form", "R&D"))
    frame.workspace.select(NodeId(4))
    assert open_dialog().scopes.button(Scope.SUBTREE.value).shortcut().isEmpty()


@pytest.mark.parametrize("name", ["pets.conllu", "source.txt"])
def test_the_open_file_and_raw_text_are_never_replaced(open_dialog, export_to, boxes, tmp_path, name):
    (tmp_path / "source.txt").write_text("Somebody's text.")
    before = (tmp_path / name).read_bytes()
    dialog = open_dialog("export.selection")
    assert export_to(dialog, name).read_bytes() == before
    assert name in boxes.shown[0]
    assert dialog.isVisible()


def test_a_failure_says_why(open_dialog, export_to, boxes):
    export_to(open_dialog(), "missing/out.conllu")
    assert "folder does not exist" in boxes.shown[0]
