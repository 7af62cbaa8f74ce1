import pytest

from workbench.errors import WorkbenchError
from workbench.pipeline.build import build_pipeline
from workbench.pipeline.models.parser import ParserModel
from workbench.training.corpus import read_examples
from workbench.training.holding_out import is_held_out
from workbench.training.progress import from_json, to_json
from workbench.training.retraining import retrain
from workbench.treebank import edits
from workbench.treebank.conllu import read_treebank
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Pin, approve, flag
from workbench.treebank.sentence import NodeId


def draft(pipeline, text):
    return [sentence for [sentence] in pipeline.draft(raw_sentences(text, layout="lines", prefix="t"))]


def save(path, sentences):
    path.write_text("".join(sentence.source for sentence in sentences), encoding="utf-8")
    return path


def test_only_what_a_person_decided_is_learnt(english, tmp_path):
    untouched, approved, pinned, disputed = draft(english, "Cats purr.\nDogs bark.\nBirds sing.\nFish swim.")
    pinned = edits.set_column(pinned, NodeId(1), "upos", "PROPN")
    raw = raw_sentences("Not parsed yet.", prefix="r")
    file = save(
        tmp_path / "work.conllu", [untouched, approve(approved), pinned, flag(approve(disputed)), *raw]
    )
    whole, part = read_examples([file])
    assert (whole.sentence.text, whole.is_complete) == ("Dogs bark.", True)
    assert part.decided == {Pin(1, "upos")}
    with pytest.raises(WorkbenchError, match="nothing to learn from"):
        read_examples([save(file, [untouched, *raw])])


def test_pins_teach_a_bundled_model_a_new_label_and_a_word_boundary(english, tmp_path):
    corrected = []
    for sentence in draft(english, "Please stop the e-bike-race.\nPlease watch an e-bike-race."):
        if len(sentence.words) > 5:
            sentence = edits.join_words(sentence, 4, len(sentence.words) - 1)
        sentence = edits.confirm_word(edits.attach(sentence, 4, 2, "obj"), 4)
        corrected.append(edits.set_column(sentence, NodeId(1), "deprel", "discourse:polite"))
    folder = tmp_path / "polite"
    *_, outcome = retrain([save(tmp_path / "work.conllu", corrected)], folder, model="en", rehearse=False)
    assert (outcome.learnt, outcome.after, outcome.new_labels) == (2, {}, ["discourse:polite"])
    assert "too few" in str(outcome)
    name = "encoder.layers.0.expand.weight"
    moved = (
        ParserModel.load(folder).network.state_dict()[name]
        - ParserModel.load("en").network.state_dict()[name]
    )
    assert moved.abs().median() > 1e-5, "storing the weights must not round the adaptation away"

    sentence, other = draft(
        build_pipeline(folder), "Please join the e-bike-race.\nThe colonies relied on us."
    )
    assert [word.lemma for word in other.words[1:3]] == ["colony", "rely"]
    assert [(word.form, word.deprel) for word in sentence.words] == [
        ("Please", "discourse:polite"),
        ("join", "root"),
        ("the", "det"),
        ("e-bike-race", "obj"),
        (".", "punct"),
    ]
    assert sentence.comment("parser") == "polite"


def test_a_language_starts_on_an_outside_encoder_and_each_round_starts_there(
    toy_treebank, tiny_encoder, tmp_path, monkeypatch
):
    monkeypatch.setattr("workbench.training.recipes._epochs", lambda effort, words, most: 5)
    encoder, sentences = tiny_encoder("electra"), read_treebank(toy_treebank).sentences
    events = list(retrain([toy_treebank], tmp_path / "one", new_language="xx", encoder=str(encoder)))
    outcome = events[-1]
    assert [from_json(to_json(event)) for event in events] == events
    assert outcome.held_out == sum(is_held_out(s.text) for s in sentences) == len(sentences) - outcome.learnt
    assert outcome.after["LAS"] > 90
    assert ParserModel.load(tmp_path / "one").manifest.language == "xx"

    list(retrain([toy_treebank], tmp_path / "two", model=str(tmp_path / "one")))
    first, second = ((tmp_path / name / "weights.safetensors").read_bytes() for name in ("one", "two"))
    assert first == second

    other = save(tmp_path / "other.conllu", sentences[:3])
    list(retrain([other], tmp_path / "three", model=str(tmp_path / "one")))
    assert ParserModel.load(tmp_path / "three").manifest.origin.name == str(tmp_path / "one")


def test_correcting_a_sentence_does_not_move_it_in_or_out_of_the_held_out_set(toy_treebank):
    sentences = read_treebank(toy_treebank).sentences
    assert 0 < sum(is_held_out(s.text) for s in sentences) < len(sentences) / 2
    for sentence in sentences:
        assert is_held_out(edits.split_word(sentence, 1, 2).text) == is_held_out(sentence.text)
