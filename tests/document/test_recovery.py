import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.document.samples import content, crash, names, sentences, write
from workbench.document.document import Document
from workbench.document.journal import Journal
from workbench.document.recovery import RecoveryError, is_open_elsewhere, unsaved_work
from workbench.document.saving import ConflictError

EDITED = "a/x b c1 c2"


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "x.conllu", "a b c")


@contextmanager
def doomed(moment, path):
    command = [sys.executable, "-m", "tests.document.doomed", moment, str(path)]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            yield process
        finally:
            process.kill()


def recovered():
    [work] = unsaved_work()
    return work.document()


def test_edits_survive_a_kill_and_are_offered_only_then(path):
    with doomed("editing", path):
        assert not list(unsaved_work())
        assert is_open_elsewhere(path)
        assert is_open_elsewhere(path.parent)
        assert not is_open_elsewhere(path.with_name("other.conllu"))
    assert not is_open_elsewhere(path)
    document = recovered()
    assert (names(document), document.path, document.is_modified) == (EDITED, path, True)
    assert list(path.parent.iterdir()) == [path]
    document.save()
    assert path.read_bytes() == content(EDITED)


def test_a_document_that_was_never_saved_survives_a_kill(path):
    with doomed("untitled", path):
        pass
    document = recovered()
    assert (names(document), document.name, document.path) == (EDITED, "Story", None)


def test_a_kill_in_mid_save_leaves_the_old_file_and_the_edits(path):
    with doomed("before rename", path):
        pass
    assert path.read_bytes() == content("a b c")
    assert names(recovered()) == EDITED
    assert names(Document.open(path.parent)) == "a b c"


def test_a_kill_just_after_a_save_leaves_nothing_to_offer(path):
    with doomed("after rename", path):
        pass
    assert path.read_bytes() == content(EDITED)
    assert not list(unsaved_work())


@pytest.mark.parametrize("delay", [0.003, 0.02, 0.07])
def test_a_kill_at_any_moment_of_editing_and_saving_loses_nothing(path, delay):
    with doomed("any time", path) as process:
        time.sleep(delay)
        process.kill()
        last_edit = max(map(int, process.stdout.read().split()), default=1)
    versions = [Document.open(path), *(work.document() for work in unsaved_work())]
    assert all(names(version).endswith(" b c") for version in versions)
    assert max(int(version[0].words[0].lemma.replace("_", "0")) for version in versions) >= last_edit


def test_edits_are_merged_into_a_file_that_has_changed_since_and_never_replayed_onto_it(path):
    crash(Document.open(path), {1: sentences("b/x")})
    write(path, "new a b c/y")
    [work] = unsaved_work()
    assert (work.changed_on_disk, work.changed_sentences) == (True, 1)
    document = work.document()
    assert names(document) == "a b/x c"
    document.save()
    assert path.read_bytes() == content("new a b/x c/y")


def test_recovered_edits_can_conflict(path):
    crash(Document.open(path), {1: sentences("b/x")})
    write(path, "a b/y c")
    with pytest.raises(ConflictError):
        recovered().save()


def test_a_folder_comes_back_whole_even_without_the_edited_file(path):
    write(path.with_name("y.conllu"), "d")
    crash(Document.open(path.parent), {0: sentences("a/x")})
    path.unlink()
    document = recovered()
    assert (names(document), document.is_folder) == ("a/x b c d", True)


def test_the_journal_follows_saves_merges_and_new_names(path):
    document = Document.open(path)
    journal = Journal(document)
    document.edit("Edit", {0: sentences("a/1")})
    document.save()
    journal.wait()
    assert not list(journal.session.glob("*.journal"))
    document.edit("Edit", {0: sentences("a/2")})
    write(path, "new a/1 b c")
    document.merge_from_disk()
    document.save_as(path.with_name("y.conllu"))
    document.undo()
    journal.wait()
    shutil.copytree(journal.session, journal.session.with_name("dead"))
    journal.discard()
    assert (names(recovered()), recovered().name) == ("a/2 b c", "y.conllu")


def test_a_torn_last_record_costs_only_itself(path):
    journal = crash(Document.open(path), {0: sentences("a/x")}, {1: sentences("b/x")}) / "0.journal"
    journal.write_bytes(journal.read_bytes()[:-9])
    assert names(recovered()) == "a/x b c"


def test_a_damaged_journal_is_reported_once_and_kept(path):
    session = crash(Document.open(path), {0: sentences("a/x")})
    (session / "0.journal").write_bytes(b"\0\0")
    with pytest.raises(RecoveryError, match="What is left of it"):
        list(unsaved_work())
    assert not list(unsaved_work())
    assert session.with_suffix(".damaged").is_dir()


def test_two_starting_windows_are_not_offered_the_same_work(path, home):
    crash(Document.open(path), {0: sentences("a/x")})
    for work in unsaved_work():
        assert not list(unsaved_work())
        work.discard()
    assert not [found for found in home.rglob("*") if found.is_file()]


def test_a_journal_that_fails_says_so_and_catches_up(path):
    document = Document.open(path)
    journal = Journal(document)
    document.edit("Edit", {0: sentences("a/x")})
    journal.wait()
    shutil.rmtree(journal.session)
    document.edit("Edit", {1: sentences("b/x")})
    journal.wait()
    assert journal.problem
    journal.catch_up()
    journal.wait()
    assert journal.problem is None
    shutil.copytree(journal.session, journal.session.with_name("dead"))
    journal.discard()
    assert names(recovered()) == "a/x b/x c"
