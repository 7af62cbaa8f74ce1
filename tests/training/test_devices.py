"""Training and parsing on a GPU: a real one if torch has it, and otherwise a simulated one."""

import pytest
import torch

from tests.training.conftest import CONFIG, LSTM_CONFIG
from tests.training.simulated_gpu import SimulatedGpu
from tests.training.taught import flight
from workbench.errors import WorkbenchError
from workbench.neural.device import chosen_device, device_of, using_device
from workbench.pipeline.build import assemble, build_pipeline
from workbench.training.online.learner import Learner
from workbench.training.run import train
from workbench.treebank import edits
from workbench.treebank.rawtext import raw_sentences

HEAD = "[model]\nname = toy\nlanguage = en\n"
CONFIGS = {
    "adapter": CONFIG.replace("{encoder}", "{encoder}\nadapter = 2\nfinds_words = yes"),
    "hinge": CONFIG.replace("[parser]", "[parser]\nscorer = mlp\nloss = hinge"),
    "lstm": LSTM_CONFIG,
    "transitions": f"{HEAD}[data]\ntrain = train.conllu\ndev = train.conllu\n[transitions]\nepochs = 1",
    "characters": f"{HEAD}[criterion x]\ntrain = train.conllu\ndev = train.conllu\n[character-based]\n"
    "radicals = yes\nbigrams = yes\n[training]\nepochs = 1\n[pretraining]\ntext = train.conllu\nepochs = 1",
    "words": f"{HEAD}[criterion x]\ntrain = train.conllu\n[word-based]\n[training]\nepochs = 1",
}


@pytest.fixture
def gpu(monkeypatch):
    monkeypatch.delenv("WORKBENCH_DEVICE")
    if torch.cuda.is_available():
        yield lambda: torch.cuda.max_memory_allocated() > 0
        return
    monkeypatch.setattr("workbench.neural.device._gpus", lambda: 1)
    with SimulatedGpu() as simulated:
        yield lambda: simulated.products > 0


@pytest.mark.parametrize("kind", CONFIGS)
def test_every_kind_of_model_trains_there(kind, toy_treebank, tiny_encoder, tmp_path, request):
    (tmp_path / "train.conllu").write_text("\n\n".join(toy_treebank.read_text().split("\n\n")[:3]))
    config = CONFIGS[kind].format(encoder=tiny_encoder("bert") if "{encoder}" in CONFIGS[kind] else "")
    (tmp_path / "toy.ini").write_text(config.replace("epochs = ", "epochs = 1 # "))
    was_used = request.getfixturevalue("gpu")
    list(train(tmp_path / "toy.ini", tmp_path / "toy", tmp_path))
    assert was_used()
    assert (tmp_path / "toy" / "model.json").exists()


@pytest.mark.parametrize(
    ("model", "text"), [("zh", "他是学生。"), ("en-arc-hybrid, tags by en-lstm", "He is a student.")]
)
def test_parsing_doubt_and_pins_work_there(gpu, model, text):
    pipeline = build_pipeline(model)
    assert device_of(pipeline.model.network).type == "cuda"
    [(draft,)] = pipeline.draft(raw_sentences(text, prefix="s"))
    assert [word.deprel for word in draft.words[:2]] == ["nsubj", "cop"]
    [(again,)] = pipeline.draft([edits.attach(draft, 1, 2, "obj")])
    assert (again.words[0].head, pipeline.assess(again)[0].arc) == (2, pytest.approx(1))


def test_learning_works_there(gpu):
    learner = Learner(build_pipeline("en"))
    adapted = assemble(learner.model(learner.learn(learner.blank, flight("Boston"))))
    [(draft,)] = adapted.draft(raw_sentences("We flew to Boston", prefix="s"))
    assert (draft.words[3].deprel, gpu()) == ("obl:goal", True)


def test_the_users_choice_goes_first(gpu):
    with using_device("CPU"):
        assert chosen_device().type == "cpu"
    assert chosen_device().type == "cuda"
    with pytest.raises(WorkbenchError, match="no device cuda:99"), using_device("cuda:99"):
        pass


def test_a_tensor_left_behind_would_be_noticed(gpu):
    there = torch.ones(2, device=chosen_device()) * 2
    with pytest.raises(RuntimeError, match="same device"):
        there + torch.ones(2)
    with pytest.raises(TypeError, match="numpy"):
        there.numpy()
