"""Typed text, deleted files, damaged journals and git conflicts, in the whole window."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

from tests.document.samples import content, crash, names, sentences, write
from tests.gui.compare.clicks import click
from workbench.document.document import Document
from workbench.errors import WorkbenchError
from workbench.treebank.conllu import looks_like_treebank
from workbench.treebank.scoring import score_segmentation


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "x.conllu", "a b c")


@pytest.fixture
def type_source(window, path, qtbot):
    """Types at the start of the second sentence's CoNLL-U."""
    window.files.open(path)
    window.workspace.go_to(1)
    window.commands.trigger("view.source")

    def type_source(line):
        text = window.editor.source.text
        text.moveCursor(QTextCursor.MoveOperation.Start)
        qtbot.keyClicks(text, line)
        qtbot.keyClick(text, Qt.Key.Key_Return)

    return type_source


def banners(window):
    return [banner.notice.text for banner in window.notice_area.banners]


def test_valid_typing_is_saved_on_quit(window, path, type_source, boxes):
    type_source("# note = mine")
    boxes.answers.append("Save")
    assert window.close()
    assert "# note = mine\n# sent_id = b" in path.read_text()


def test_quit_asks_about_typing_that_is_not_valid_yet(window, type_source, boxes):
    type_source("half a line")
    window.workspace.go_to(2)
    window.workspace.document.insert("Insert", 0, sentences("new"))
    boxes.answers.append("Show it")
    assert not window.close()
    assert boxes.shown == ["The CoNLL-U that you typed at sentence 3 has not been applied."]
    assert window.editor.source.text.source().startswith("half a line\n# sent_id = b")


def test_reverted_typing_is_not_asked_about(window, type_source, boxes, press):
    type_source("half a line")
    press("Esc")
    assert window.close()
    assert boxes.shown == []


def test_typing_survives_a_crash(window, type_source, boxes):
    type_source("half a line")
    journal = window.files.guard.journal
    journal.wait()
    shutil.copytree(journal.session, journal.session.with_name("dead"))
    window.workspace.set_document(None)
    boxes.answers.append("Recover")
    window.files.offer_recovery()
    assert window.workspace.index == 1
    assert window.editor.source.text.source().startswith("half a line\n# sent_id = b")
    assert window.editor.source.is_modified


@pytest.mark.parametrize("whole_folder", [False, True])
def test_quit_offers_to_save_a_file_that_was_deleted(window, path, boxes, whole_folder):
    window.files.open(path.parent if whole_folder else path)
    path.unlink()
    boxes.answers.append("Save")
    assert window.close()
    assert boxes.shown[0].startswith("No longer on disk: x.conllu.")
    assert path.read_bytes() == content("a b c")


@pytest.mark.parametrize("garbage", [b"\xff\x00 junk", b"[[0, 1]]", b"[[0, 1, [7]]]", b"{"])
def test_the_changes_after_a_damaged_record_are_recovered(window, path, boxes, garbage):
    edits = {0: sentences("a/x")}, {0: sentences("new a/x")}, {3: sentences("c/y")}, {2: ()}
    session = crash(Document.open(path), *edits)
    lines = (session / "0.journal").read_bytes().split(b"\n")
    lines[-4] = garbage
    (session / "0.journal").write_bytes(b"\n".join(lines))
    boxes.answers.append("Recover")
    window.files.offer_recovery()
    assert names(window.workspace.document) == "a/x b c/y"
    assert "1 of the recorded changes cannot be read" in boxes.shown[0]
    assert "1 of the sentences removed later may be back" in banners(window)[0]
    assert garbage in (session.with_suffix(".damaged") / "0.journal").read_bytes()


def test_the_conflict_banner_goes_when_the_conflict_does(window, path):
    window.files.open(path)
    window.workspace.document.edit("Edit", {0: sentences("a/mine")})
    write(path, "a/theirs b c")
    for _ in range(2):
        window.files.watcher.poll()
    assert len(banners(window)) == 1
    window.workspace.document.undo()
    window.files.watcher.poll()
    assert (banners(window), names(window.workspace.document)) == ([], "a/theirs b c")


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_git_conflict_is_named_and_resolved(window, path, in_dialog, newline):
    ours, base, theirs = (content(name).splitlines(True)[2] for name in ("b/x", "b", "b/y"))
    marked = b"<<<<<<< HEAD\n%s||||||| base\n%s=======\n%s>>>>>>> main\n" % (ours, base, theirs)
    appended = b"<<<<<<< HEAD\n=======\n%s>>>>>>> main\n" % content("d")
    path.write_bytes((content("a b c").replace(base, marked) + appended).replace(b"\n", newline))
    assert looks_like_treebank(marked)
    window.files.open(path)
    assert "git has left a merge conflict" in window.workspace.document[1].problem
    with pytest.raises(WorkbenchError, match="git has left a merge conflict"):
        score_segmentation(window.workspace.document, window.workspace.document)
    [banner] = window.notice_area.banners

    def take_theirs(dialog):
        click(dialog, "Theirs for the rest")
        click(dialog, "Merge")

    in_dialog(banner.button.click, take_theirs)
    window.files.save()
    assert path.read_bytes() == content("a b/y c d").replace(b"\n", newline)
    assert banners(window) == []


@pytest.mark.parametrize(
    ("damaged", "recovered", "message"),
    [("0.journal", "a b c d/y", "one of the files"), ("typed.json", "a/x b c d/y", "was typed")],
)
def test_one_unreadable_part_of_a_session_spares_the_rest(window, path, boxes, damaged, recovered, message):
    write(path.with_name("y.conllu"), "d")
    session = crash(Document.open(path.parent), {0: sentences("a/x")}, {3: sentences("d/y")})
    (session / damaged).write_bytes(b"\0" * 99)
    boxes.answers.append("Recover")
    window.files.offer_recovery()
    assert names(window.workspace.document) == recovered
    assert message in banners(window)[0]


def test_save_as_includes_valid_typing(window, path, type_source, pick_file):
    type_source("# note = mine")
    pick_file(path.with_name("y.conllu"))
    window.files.save_as()
    assert "# note = mine\n" in path.with_name("y.conllu").read_text()


def test_save_says_that_invalid_typing_is_not_in_the_file(window, type_source):
    type_source("half a line")
    window.files.save()
    assert "without the CoNLL-U that you typed" in window.notice_area.toast.text()
