import os
import time

import pytest

from tests.document.samples import content, names, sentences, write
from workbench.document import backups
from workbench.document.backups import dated_copies, keep_copy
from workbench.document.document import Document
from workbench.document.saving import ConflictError
from workbench.errors import WorkbenchError
from workbench.treebank.atomic import SaveError


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "x.conllu", "a b c")


def edited(path, index, replacement):
    document = Document.open(path)
    document.edit("Edit", {index: sentences(replacement)})
    return document


def test_saves_keep_the_spelling_of_the_file_and_undo_restores_its_bytes(path):
    def odd(names):
        return b"\xef\xbb\xbf" + content(names).replace(b"\n\n", b"\n\n\n").replace(b"\n", b"\r\n")

    path.write_bytes(odd("a b c"))
    document = edited(path, 1, "b/x")
    document.save()
    assert path.read_bytes() == odd("a b/x c")
    path.write_bytes(odd("a b/x c/y"))
    document.edit("Edit", {0: sentences("a/z")})
    document.save()
    assert path.read_bytes() == odd("a/z b/x c/y")
    while document.can_undo:
        document.undo()
    document.save()
    assert path.read_bytes() == odd("a b c")


def test_two_windows_that_change_different_sentences_keep_both(path):
    first, second = edited(path, 0, "a/x"), edited(path, 1, "b1 b2")
    first.save()
    second.save()
    assert path.read_bytes() == content("a/x b1 b2 c")
    first.merge_from_disk()
    assert (names(first), first.is_modified) == ("a/x b1 b2 c", False)


def test_a_change_is_noticed_even_with_the_same_size_and_time(path):
    document, before = edited(path, 0, "a/x"), path.stat()
    write(path, "a b c/y")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    document.save()
    assert path.read_bytes() == content("a/x b c/y")


def test_a_conflict_stops_every_save_until_it_is_settled(path):
    document = edited(path, 1, "b/mine")
    write(path, "a/y b/theirs c")
    for _ in range(2):
        with pytest.raises(ConflictError, match=r"x\.conllu") as refusal:
            document.save()
    assert (names(document), path.read_bytes()) == ("a b/mine c", content("a/y b/theirs c"))
    [conflict] = refusal.value.conflicts
    document.save({conflict: sentences("b/both")})
    assert path.read_bytes() == content("a/y b/both c")


def test_a_choice_does_not_cover_a_later_change_on_disk(path):
    document = edited(path, 1, "b/mine")
    write(path, "a b/theirs c")
    with pytest.raises(ConflictError) as refusal:
        document.save()
    write(path, "a b/again c")
    with pytest.raises(ConflictError):
        document.save({conflict: conflict.mine for conflict in refusal.value.conflicts})


def test_a_file_that_has_become_unreadable_is_not_overwritten(path):
    document = edited(path, 0, "a/x")
    path.write_bytes(b"\0binary")
    with pytest.raises(WorkbenchError, match="binary"):
        document.save()
    assert (path.read_bytes(), document.is_modified) == (b"\0binary", True)


def test_save_brings_back_a_deleted_file_but_not_an_unedited_one_of_a_folder(path):
    alone, folder = Document.open(path), Document.open(path.parent)
    path.unlink()
    folder.save()
    assert not path.exists()
    alone.save()
    assert path.read_bytes() == content("a b c")


def test_one_unwritable_file_does_not_stop_the_others(path):
    other = write(path.with_name("y.conllu"), "d")
    document = Document.open(path.parent)
    document.edit("Edit", {0: sentences("a/x"), 3: sentences("d/x")})
    path.chmod(0o444)
    with pytest.raises(SaveError, match=r"x\.conllu: not written"):
        document.save()
    assert other.read_bytes() == content("d/x")
    assert [file.is_modified for file in document.files] == [True, False]


def test_save_as_leaves_the_old_file_and_goes_on_in_the_new(path):
    document, new = edited(path, 0, "a/x"), path.with_name("new.conllu")
    document.save_as(new)
    assert (document.path, document.name, document.is_modified) == (new, "new.conllu", False)
    assert (path.read_bytes(), new.read_bytes()) == (content("a b c"), content("a/x b c"))


def test_save_as_under_another_name_of_the_same_file_still_merges(path):
    document, link = edited(path, 0, "a/x"), path.with_name("link.conllu")
    link.symlink_to(path)
    write(path, "a b c/y")
    document.save_as(link)
    assert path.read_bytes() == content("a/x b c/y")


def test_save_as_never_replaces_raw_text(tmp_path):
    source = tmp_path / "story.txt"
    source.write_text("Once upon a time.")
    with pytest.raises(SaveError, match="not a treebank"):
        Document.untitled("story", sentences("a")).save_as(source)
    assert source.read_text() == "Once upon a time."


def test_a_folder_is_saved_into_another_without_replacing_anything(tmp_path):
    write(tmp_path / "old/part/x.conllu", "a")
    taken = write(tmp_path / "taken/part/x.conllu", "z")
    document = edited(tmp_path / "old", 0, "a/x")
    with pytest.raises(SaveError, match="exists already"):
        document.save_as(tmp_path / "taken")
    document.save_as(tmp_path / "new")
    assert taken.read_bytes() == content("z")
    assert (tmp_path / "new/part/x.conllu").read_bytes() == content("a/x")


def test_every_saved_version_and_the_original_have_a_copy_outside_the_checkout(path):
    document = edited(path, 0, "a/1")
    document.save()
    document.edit("Edit", {0: sentences("a/2")})
    document.save()
    kept = [copy.path.read_bytes() for copy in dated_copies(path)]
    assert kept == [content("a/2 b c"), content("a/1 b c"), content("a b c")]
    assert list(path.parent.iterdir()) == [path]


def test_a_file_that_save_as_replaces_has_a_copy(path):
    Document.untitled("new", sentences("z")).save_as(path)
    assert dated_copies(path)[1].path.read_bytes() == content("a b c")


def test_a_burst_of_saves_does_not_push_out_earlier_days(path):
    now = time.time()
    keep_copy(path, b"last week", now - 7 * 86400)
    for number in range(30):
        keep_copy(path, b"today %d" % number, now + number / 1000)
    kept = [copy.path.read_bytes() for copy in dated_copies(path)]
    assert (len(kept), kept[0], kept[-1]) == (backups.RECENT_COPIES + 2, b"today 29", b"last week")


def test_copies_of_a_huge_file_stay_within_their_limit(path, monkeypatch):
    monkeypatch.setattr(backups, "BYTES_PER_FILE", 35)
    for number in range(6):
        keep_copy(path, b"version  %d" % number, 1e9 + number)
    assert len(dated_copies(path)) == 3


def test_an_unusable_data_folder_does_not_stop_a_save(path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_HOME", str(path / "not a folder"))
    edited(path, 0, "a/x").save()
    assert path.read_bytes() == content("a/x b c")
