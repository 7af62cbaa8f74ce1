import random
from itertools import count

import pytest

from tests.document.samples import content, names, sentence, sentences, write
from workbench.document.change import Cause
from workbench.document.document import Document
from workbench.errors import WorkbenchError


@pytest.fixture
def folder(tmp_path):
    for name, held in {"1.conllu": "a b", "2.conllu": "", "part/3.conllu": "c d"}.items():
        write(tmp_path / name, held)
    return tmp_path


def test_an_edit_of_many_sentences_is_one_step():
    document = Document.untitled("x", sentences("a b c d"))
    assert not document.can_undo
    document.edit("Mixed", {3: sentences("d1 d2"), 0: [], 1: sentences("b/x")})
    assert (names(document), document.undo_text) == ("b/x c d1 d2", "Mixed")
    document.undo()
    assert (names(document), document.redo_text, document.can_undo) == ("a b c d", "Mixed", False)
    document.redo()
    assert names(document) == "b/x c d1 d2"


def test_an_edit_that_changes_nothing_is_no_step_and_a_new_edit_ends_redo():
    document = Document.untitled("x", sentences("a"))
    document.edit("Same", {0: sentences("a")})
    document.insert("Nothing", 0, [])
    assert not document.can_undo
    document.edit("First", {0: sentences("a/x")})
    document.undo()
    document.edit("Second", {0: sentences("a/y")})
    assert not document.can_redo


def test_a_refused_edit_changes_nothing():
    document = Document.untitled("x", sentences("a b"))
    with pytest.raises(IndexError):
        document.edit("Beyond", {0: [], 2: []})
    assert (names(document), document.can_undo) == ("a b", False)


def test_listeners_hear_one_change_with_its_exact_parts():
    document, heard = Document.untitled("x", sentences("a b c d e")), []
    document.subscribe(heard.append)
    document.edit("Two places", {1: sentences("b1 b2"), 3: []})
    [change] = heard
    assert (change.cause, change.start) == (Cause.EDIT, 1)
    assert (names(change.removed), names(change.inserted)) == ("b c d", "b1 b2 c")
    assert [splice.start for splice in change.splices] == [1, 3]
    assert [change.follow(index) for index in range(5)] == [0, 1, 3, 4, 4]
    document.unsubscribe(heard.append)
    document.undo()
    assert len(heard) == 1


def test_undo_finds_its_sentence_after_drafts_have_shifted_it():
    document = Document.untitled("x", sentences("raw a"))
    document.edit("Lemma", {1: sentences("a/x")})
    document.accept_drafts([(document[0], sentences("d1 d2 d3"))])
    document.undo()
    assert (names(document), document.can_undo) == ("d1 d2 d3 a", False)


def test_undoing_appended_text_takes_its_drafts_and_redo_brings_them_back():
    document = Document.untitled("x", sentences("a"))
    document.insert("Append", 1, sentences("raw1 raw2"))
    document.accept_drafts([(document[1], sentences("d1 d2"))])
    document.undo()
    assert names(document) == "a"
    document.redo()
    assert names(document) == "a d1 d2 raw2"


def test_a_knock_on_change_goes_with_its_edit_and_stale_answers_are_dropped():
    document = Document.untitled("x", sentences("a"))
    document.edit("Lemma", {0: sentences("a/x")})
    edited = document[0]
    document.amend([(edited, sentence("a", "y"))])
    document.amend([(edited, sentence("a", "stale"))])
    document.accept_drafts([(sentence("a", "y"), sentences("lookalike"))])
    document.undo()
    assert (names(document), document.can_undo) == ("a", False)
    document.redo()
    assert names(document) == "a/y"


@pytest.mark.parametrize("seed", range(40))
def test_history_stays_right_whenever_drafts_arrive(seed, folder):
    """The model keeps whole snapshots, and makes each draft in those that still have its sentence."""
    rng, fresh = random.Random(seed), (sentence(f"s{n}") for n in count())
    document = Document.open(folder)
    snapshots, now = [list(document)], 0
    for _ in range(60):
        state, action = list(snapshots[now]), rng.choice(["edit", "insert", "draft", "undo", "undo", "redo"])
        if action == "insert" or not state:
            index, new = rng.randint(0, len(state)), [next(fresh), next(fresh)]
            document.insert("Insert", index, new)
            snapshots[now + 1 :], now = [state[:index] + new + state[index:]], now + 1
        elif action == "edit":
            indexes = rng.sample(range(len(state)), min(len(state), 3))
            changes = {index: [next(fresh) for _ in range(rng.randint(0, 2))] for index in indexes}
            document.edit("Edit", changes)
            edited = [new for index, old in enumerate(state) for new in changes.get(index, [old])]
            snapshots[now + 1 :], now = [edited], now + 1
        elif action == "draft":
            olds = rng.sample(state, min(len(state), 2))
            drafts = {old: [next(fresh) for _ in range(rng.randint(1, 3))] for old in olds}
            document.accept_drafts(drafts.items())
            snapshots = [[new for old in each for new in drafts.get(old, [old])] for each in snapshots]
        else:
            getattr(document, action)()
            now = min(max(now + (1 if action == "redo" else -1), 0), len(snapshots) - 1)
        assert list(document) == snapshots[now]
        assert set(document.ids) == {each.sent_id for each in document}


def test_a_folder_is_one_sequence(folder):
    write(folder / ".git" / "hidden.conllu", "z")
    (folder / "notes.txt").write_text("not a treebank")
    document = Document.open(folder)
    assert (names(document), document.is_folder) == ("a b c d", True)
    assert [document.file_of(index).path.name for index in (1, 2)] == ["1.conllu", "3.conllu"]
    assert [document.line_of(index) for index in range(4)] == [1, 5, 1, 5]
    assert document.index_at_line(6, document.file_of(2)) == 3
    assert document.index_of(document[3]) == 3


def test_save_writes_only_the_changed_files_of_a_folder(folder):
    document = Document.open(folder)
    untouched = (folder / "1.conllu").stat()
    document.edit("Both", {0: sentences("a/x"), 3: sentences("d/x")})
    document.edit("Back", {0: sentences("a")})
    document.save()
    after = (folder / "1.conllu").stat()
    assert (after.st_ino, after.st_mtime_ns) == (untouched.st_ino, untouched.st_mtime_ns)
    assert (folder / "part/3.conllu").read_bytes() == content("c d/x")
    assert not document.is_modified
    document.undo()
    assert document.is_modified


def test_a_bad_file_does_not_lock_out_its_folder(folder):
    (folder / "0.conllu").write_bytes(b"\0\1\2")
    document = Document.open(folder)
    assert names(document) == "a b c d"
    assert "0.conllu: this is a binary file" in document.notices[0]


def test_a_file_with_two_names_is_opened_once(folder):
    (folder / "link.conllu").symlink_to("1.conllu")
    assert names(Document.open(folder)) == "a b c d"


def test_a_folder_without_treebanks_is_refused(tmp_path):
    with pytest.raises(WorkbenchError, match="no treebank to open"):
        Document.open(tmp_path)
