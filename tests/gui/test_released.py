"""Everything that users stored with a released version opens whole."""

import shutil
from hashlib import sha256
from pathlib import Path

import pytest

import workbench
from workbench.document.document import Document
from workbench.gui.appearance import chosen_theme
from workbench.gui.document_settings import DocumentSettings, settings_of
from workbench.gui.main_window import MainWindow
from workbench.gui.search.examples import recent_searches
from workbench.gui.settings import recent_paths, settings
from workbench.hanzi.corrections import Correction, users_table
from workbench.lessons.examples import heads_of, read_examples
from workbench.lessons.exercises import is_unanswered, key_of
from workbench.training.ini import read_config
from workbench.treebank.review import Pin, note_of, pins_of, review_of
from workbench.treebank.sentence import NodeId

RELEASED = Path(__file__).parents[1] / "released" / "v1"


def digest(path):
    return sha256(str(path).encode()).hexdigest()[:16]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    folder = shutil.copytree(RELEASED, tmp_path / "corpus")
    for path in (folder / "home/settings.ini", *folder.glob("home/recovery/v1/*/*")):
        text = path.read_text(encoding="utf-8").replace("/srv/corpus", folder.as_posix())
        text = text.replace(digest("/srv/corpus/walk.conllu"), digest(folder / "walk.conllu"))
        path.write_bytes(text.encode())
    monkeypatch.setenv("WORKBENCH_HOME", str(folder / "home"))
    return folder


def test_drafts_keep_their_states_pins_and_notes(stored):
    document = Document.open(stored / "walk.conllu")
    assert [review_of(sentence) for sentence in document] == ["edited", "done", "flagged", "draft", "raw"]
    assert pins_of(document[0]) == {Pin(7, "head"), Pin(7, "deprel")}
    assert note_of(document[2]) == "obl or iobj?"


def test_a_crash_journal_is_recovered(stored, window, boxes):
    boxes.answers.append("Recover")
    window.files.offer_recovery()
    assert window.workspace.document.files[0].to_bytes() == (stored / "recovered.conllu").read_bytes()


def test_settings(stored, window):
    window.files.open(stored / "walk.conllu")
    assert (window.workspace.index, window.workspace.selected) == (2, NodeId(2))
    assert settings_of(window.workspace.document) == DocumentSettings(
        "en", False, "en-lstm, tags by en", "", True
    )
    assert (chosen_theme(), recent_paths()) == ("dark", [stored / "walk.conllu"])
    assert recent_searches() == ["V -[obl]-> N", "heron"]
    assert window.editor.source.isVisible()
    assert window.commands["parse.projective"].isChecked()


@pytest.mark.parametrize(
    "wrong",
    [
        "x" * 5000,
        ["a", "b"],
        7,
        "[1]",
        '{"PATH": 3}',
        '{"PATH": [-9, 1, "x"]}',
        '{"PATH": [1, null, [1, 2, 3]]}',
    ],
)
def test_a_wrong_value_in_any_setting_does_not_stop_the_window(stored, shown, wrong):
    store, path = settings(), stored / "walk.conllu"
    for key in store.allKeys():
        store.setValue(key, wrong.replace("PATH", path.as_posix()) if isinstance(wrong, str) else wrong)
    window = shown(MainWindow())
    window.files.open(path)
    assert len(window.workspace.document) == 5
    assert window.close()


def test_character_corrections(stored):
    assert users_table().corrections == {"好": Correction("⿰女子", "女", "子")}


def test_a_practice_sheet_and_a_class_list(stored):
    first, second = Document.open(stored / "practice.conllu")
    assert is_unanswered(first)
    assert [heads_of(key_of(question)[0]) for question in (first, second)] == [
        [2, 0, 4, 2, 7, 7, 4, 2],
        [2, 4, 4, 0, 4],
    ]
    ambiguous, plain = read_examples(stored / "class.conllu")
    assert [reading.words[6].head for reading in ambiguous.readings] == [4, 2]
    assert plain.text == "A heron watched us."


def test_a_model_folder_and_its_config(stored):
    [sentence] = workbench.Pipeline("toy").parse("luna dogo sees-ne.")
    assert [(word.lemma, word.head, word.deprel) for word in sentence.words] == [
        ("lun", 3, "subj"),
        ("dog", 3, "comp:obj"),
        ("sees", 0, "root"),
        ("-ne", 3, "mod"),
        (".", 3, "punct"),
    ]
    assert read_config(stored / "home/models/toy/config.ini").parser.epochs == 4
