import pytest
from PySide6.QtWidgets import QLineEdit

from tests.document.samples import content, crash, names, sentences, write
from tests.gui.compare.clicks import button, click
from workbench.document.document import Document
from workbench.document.journal import Journal
from workbench.document.recovery import unsaved_work
from workbench.gui.files.commands import FileCommands
from workbench.gui.settings import recent_paths
from workbench.treebank.sentence import NodeId


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "work" / "x.conllu", "a b c")


@pytest.fixture
def files(frame, path):
    frame.setCentralWidget(QLineEdit())
    frame.centralWidget().setFocus()
    files = FileCommands(frame.workspace, frame.commands, frame)
    files.open(path)
    yield files
    files.shut_down()


@pytest.fixture
def workspace(frame, files):
    return frame.workspace


def edit(workspace, index, replacement):
    workspace.document.edit("Edit", {index: sentences(replacement)})


def notice_changes(files):
    files.watcher.poll()
    files.watcher.poll()


def test_open_edit_save_and_close_from_the_keyboard(workspace, path, pick_file, press, boxes):
    other = write(path.with_name("y.conllu"), "d")
    pick_file(other)
    press("Ctrl+O")
    edit(workspace, 0, "d/x")
    press("Ctrl+S")
    press("Ctrl+W")
    assert (other.read_bytes(), workspace.is_open, boxes.shown) == (content("d/x"), False, [])
    assert recent_paths() == [other, path]


def test_a_folder_opens_and_save_counts_its_changed_files(frame, workspace, path, pick_file, press):
    write(path.with_name("y.conllu"), "d")
    pick_file(path.parent)
    press("Ctrl+Shift+O")
    edit(workspace, 3, "d/x")
    press("Ctrl+S")
    assert frame.notices[-1] == "Saved 1 file in work."


@pytest.mark.parametrize(
    ("answers", "is_open", "on_disk"),
    [([], True, "a b c"), (["Don't save"], False, "a b c"), (["Save"], False, "a/x b c")],
)
def test_closing_asks_about_unsaved_work(workspace, path, press, boxes, answers, is_open, on_disk):
    edit(workspace, 0, "a/x")
    boxes.answers += answers
    press("Ctrl+W")
    assert boxes.shown == ["Save the changes to “x.conllu”?"]
    assert (workspace.is_open, path.read_bytes()) == (is_open, content(on_disk))
    assert not list(unsaved_work())


def test_a_cancelled_first_save_keeps_the_document_and_a_bare_name_gets_a_suffix(
    files, workspace, tmp_path, pick_file, boxes
):
    workspace.set_document(Document.untitled("Story", sentences("a")))
    boxes.answers += ["Save", "Save"]
    assert not files.release()
    pick_file(tmp_path / "story")
    assert files.release()
    assert (tmp_path / "story.conllu").read_bytes() == content("a")


def test_a_name_that_exists_only_with_the_suffix_is_asked_about(files, workspace, path, pick_file, boxes):
    workspace.set_document(Document.untitled("Story", sentences("z")))
    pick_file(path.with_suffix(""))
    assert not files.save()
    assert (boxes.shown, path.read_bytes()) == (["x.conllu exists already."], content("a b c"))


def test_a_failed_save_says_why_and_offers_another_place(files, workspace, path, pick_file, boxes):
    edit(workspace, 0, "a/x")
    path.chmod(0o444)
    boxes.answers.append("Save elsewhere…")
    pick_file(path.with_name("y.conllu"))
    assert files.save()
    assert "read-only" in boxes.shown[0]
    assert path.with_name("y.conllu").read_bytes() == content("a/x b c")


def test_raw_text_goes_to_the_import_and_is_never_saved_over(files, workspace, tmp_path, pick_file, boxes):
    source, offered = tmp_path / "story.txt", []
    source.write_text("Once upon a time.")
    workspace.text_offered.connect(offered.append)
    files.open(source)
    assert (offered, names(workspace.document)) == ([source], "a b c")
    pick_file(source)
    assert not files.save_as()
    assert "not a treebank" in boxes.shown[0]
    assert source.read_text() == "Once upon a time."


@pytest.mark.parametrize(("data", "cause"), [(None, "No such file"), (b"\0\1", "binary")])
def test_a_file_that_cannot_be_opened_leaves_the_document(files, workspace, tmp_path, boxes, data, cause):
    bad = tmp_path / "bad.conllu"
    if data:
        bad.write_bytes(data)
    files.open(bad)
    assert cause in boxes.shown[0]
    assert names(workspace.document) == "a b c"


def test_the_readers_notices_are_shown(frame, files, path):
    path.write_bytes(content("a").replace(b"\t", b" "))
    files.open(path)
    assert "has spaces for tabs" in frame.notices[-1]


def test_a_second_window_is_mentioned_and_the_same_window_is_not(frame, files, path):
    files.guard.journal.wait()
    files.open(path)
    assert frame.notices == []
    other = Journal(Document.open(path))
    other.wait()
    files.open(path)
    other.discard()
    assert "open in another window" in frame.notices[-1]


def test_reopening_finds_the_sentence_even_if_it_has_moved(files, workspace, path):
    workspace.go_to(1, NodeId(1))
    files.close()
    write(path, "new a b c")
    files.open(path)
    assert (workspace.index, workspace.selected) == (2, NodeId(1))


def test_a_change_on_disk_is_merged_and_the_view_stays(frame, workspace, path, qtbot):
    edit(workspace, 1, "b/x")
    workspace.go_to(1)
    write(path, "new a b c/y")
    qtbot.waitUntil(lambda: len(workspace.document) == 4)
    assert (names(workspace.document), workspace.index) == ("new a b/x c/y", 2)
    assert frame.notices == ["Merged 2 sentences that changed on disk."]


def test_a_file_that_is_still_being_written_is_left_alone(frame, files, workspace, path):
    for written in ("", "a", "a b c"):
        write(path, written)
        files.watcher.poll()
    files.watcher.poll()
    assert (frame.notices, workspace.document.can_undo) == ([], False)


def test_a_deleted_file_is_reported_once(frame, files, workspace, path):
    path.unlink()
    notice_changes(files)
    notice_changes(files)
    assert frame.notices == ["No longer on disk: x.conllu. The sentences are still here."]
    assert names(workspace.document) == "a b c"


def test_a_conflict_is_announced_and_saving_goes_through_the_comparison(
    frame, files, workspace, path, in_dialog, press
):
    workspace.document.edit("Edit", {0: sentences("a/mine"), 1: sentences("b/mine")})
    write(path, "a/theirs b/theirs c/theirs")
    notice_changes(files)
    assert "both here and on disk" in frame.notices[-1]
    in_dialog(files.save, lambda dialog: click(dialog, "Cancel"))
    assert path.read_bytes() == content("a/theirs b/theirs c/theirs")

    def settle(dialog):
        press("Shift+M")
        assert not button(dialog, "Merge").isEnabled()
        click(dialog, "Theirs for the rest")
        click(dialog, "Merge")

    in_dialog(files.save, settle)
    assert path.read_bytes() == content("a/mine b/theirs c/theirs")
    assert not workspace.document.is_modified


def test_recovery_is_offered_until_it_is_taken(frame, files, workspace, path, boxes):
    crash(Document.open(path), {2: sentences("c/x")})
    files.offer_recovery()
    assert "1 sentence changed" in boxes.shown[0]
    assert names(workspace.document) == "a b c"
    write(path, "a/y b c")
    boxes.answers.append("Recover")
    files.offer_recovery()
    assert "The file has changed since" in boxes.shown[1]
    assert (names(workspace.document), workspace.index) == ("a/y b c/x", 2)
    assert frame.notices == ["Recovered. Save to keep this work.", "Merged 1 sentence that changed on disk."]
    assert not files.offer_recovery()


def test_unsaved_work_can_be_discarded(files, boxes):
    crash(Document.untitled("Story", sentences("a")))
    boxes.answers.append("Discard")
    assert files.offer_recovery()
    assert "“Story”, which was never saved" in boxes.shown[0]
    assert not files.offer_recovery()


def test_the_user_is_warned_once_when_the_journal_cannot_be_written(frame, files, path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_HOME", str(path / "not a folder"))
    frame.workspace.set_document(Document.open(path))
    for _ in range(2):
        files.guard.journal.wait()
        files.guard.check()
    [warning] = frame.notices
    assert warning.startswith("Unsaved work would not survive a crash")


def test_a_dated_copy_is_restored_as_one_undo_step(frame, files, workspace, path, in_dialog, press, qtbot):
    edit(workspace, 0, "a/x")
    files.save()

    def choose_the_original(dialog):
        qtbot.waitUntil(lambda: dialog.list.topLevelItem(1).text(1) == "Differs in 1 sentence")
        press("Down")
        click(dialog, "Restore")

    in_dialog(frame.commands["file.restore"].trigger, choose_the_original)
    assert (names(workspace.document), path.read_bytes()) == ("a b c", content("a/x b c"))
    workspace.document.undo()
    assert not workspace.document.is_modified
