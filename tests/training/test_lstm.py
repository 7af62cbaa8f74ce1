"""The tagger and the parser of the thesis's chapter 4."""

import numpy as np
import pytest
import torch

from tests.training.conftest import LSTM_CONFIG, NOUNS
from workbench import Parser, Pipeline, Tagger, WorkbenchError
from workbench.pipeline.models.parser import ParserModel
from workbench.training.ini import read_config
from workbench.training.retraining import retrain
from workbench.training.word_vectors import read_vectors


@pytest.fixture(scope="module")
def folder(toy_treebank, tmp_path_factory):
    """With pretrained vectors, one of them for a word that training never sees."""
    home = tmp_path_factory.mktemp("lstm")
    rows = [f"{word} {row} 1 0 -1 {row % 2}" for row, word in enumerate([*NOUNS, "zeta"])]
    (home / "vectors.txt").write_text("\n".join(rows))
    (home / "lstm.ini").write_text(f"{LSTM_CONFIG}[vectors]\nfile = {home / 'vectors.txt'}")
    Parser.train(home / "lstm.ini", home / "toy", data=toy_treebank.parent)
    return home / "toy"


def test_a_language_is_learnt_from_raw_text_to_trees(folder):
    _, sentence = Pipeline(folder).parse("kata dogo sees-ne. luna bera bites-ne.")
    assert [(word.lemma, word.upos, word.head, word.deprel) for word in sentence][:4] == [
        ("lun", "NOUN", 3, "subj"),
        ("ber", "NOUN", 3, "comp:obj"),
        ("bites", "VERB", 0, "root"),
        ("-ne", "PART", 3, "mod"),
    ]


def test_pretrained_vectors_stay_frozen_and_set_the_width(folder):
    model = ParserModel.load(folder)
    vector = model.network.analyser.tagger.pretrained.weight[model.tokenizer.piece_ids("Zeta")[0]]
    torch.testing.assert_close(vector / vector[0], torch.tensor([6, 1, 0, -1, 0]) / 6, atol=0.01, rtol=0)
    assert model.network.words.embedding_dim == 5


@pytest.mark.parametrize("language", [None, "xx"])
def test_it_can_be_retrained(folder, toy_treebank, tmp_path, language):
    sentences = toy_treebank.read_text().replace("comp:obj", "thing").split("\n\n")[::6]
    (tmp_path / "new.conllu").write_text("\n\n".join(sentences))
    list(retrain([tmp_path / "new.conllu"], tmp_path / "new", model=str(folder), new_language=language))
    labels = ParserModel.load(tmp_path / "new").vocabulary.labels["deprel"]
    assert ("thing" in labels, "comp:obj" in labels) == (True, language is None)


@pytest.mark.parametrize("characters", [True, False])
def test_only_the_character_model_tags_unseen_words_by_their_spelling(tmp_path, characters):
    stems = [first + second for first in "bdgklm" for second in "aeio"]
    lines = [f"{stem}{ending}\t{tag}\n\n" for stem in stems for ending, tag in (("us", "N"), ("ix", "V"))]
    (tmp_path / "tags.tsv").write_text("".join(lines))
    settings = f"[tagger]\nepochs = 12\nbatch_size = 48\nhidden = 32\ncharacters = {characters}"
    (tmp_path / "tagger.ini").write_text(f"[model]\nname = t\n[data]\ntrain = tags.tsv\n{settings}")
    tagger = Tagger.train(tmp_path / "tagger.ini", tmp_path / "t")
    assert ([tagger.tag([word])[0][1] for word in ("molus", "molix")] == ["N", "V"]) == characters
    sentence = Pipeline("en-lstm", tmp_path / "t").parse(["We", "run"])
    assert sentence.word(1).xpos in ("N", "V")
    assert (sentence.comment("parser"), sentence.comment("pinned")) == ("en-lstm, tags by t", None)


def test_a_wrong_key_is_named_with_its_section(tmp_path):
    (tmp_path / "wrong.ini").write_text(LSTM_CONFIG.replace("layers", "depth"))
    with pytest.raises(WorkbenchError, match=r"\[lstm\] depth is unknown \(choose from word_width"):
        read_config(tmp_path / "wrong.ini")


@pytest.mark.parametrize(
    "text",
    [
        "the 1 2\nThe 9 9\n. . . 3 4\nowl 5 6\nelk 7 8",
        "\ufeff5 2\r\nthe 1 2 \r\nThe 9 9 \r\n. . . 3 4 \r\nowl 5 6 \r\nelk 7 8 \r\n\r\n",
    ],
    ids=["GloVe", "word2vec from Windows"],
)
def test_both_formats_give_the_commonest_words_and_the_wanted_ones(tmp_path, text):
    (tmp_path / "v.txt").write_bytes(text.encode())
    np.testing.assert_equal(
        read_vectors(tmp_path / "v.txt", 2, {"elk"}), {"the": [1, 2], ". . .": [3, 4], "elk": [7, 8]}
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a 1 2\nb 1", "line 2: expected a word and 2 numbers"),
        (b"a 1 2\nb 1 nan", "line 2"),
        (b"1 2\na \x00\x00\x80\x3f\xff", "text format"),
        (b"", "no word vectors"),
    ],
)
def test_a_faulty_vector_file_is_named(tmp_path, data, cause):
    (tmp_path / "v.txt").write_bytes(data)
    with pytest.raises(WorkbenchError, match=cause):
        read_vectors(tmp_path / "v.txt", 10, set())
