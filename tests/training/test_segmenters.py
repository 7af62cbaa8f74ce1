"""Real training runs on a small model-labelled corpus, in two standards."""

import itertools
import re

import pytest

from workbench.errors import WorkbenchError
from workbench.hanzi.corrections import correct
from workbench.hanzi.table import Correction
from workbench.locations import RESOURCES
from workbench.neural.segmenters.alphabet import Clause
from workbench.pipeline.models.segmenter import SegmenterModel
from workbench.store.catalog import Kind, describe, find_model, load_embedding
from workbench.training.ini import read_config, to_ini
from workbench.training.progress import Epoch
from workbench.training.run import train
from workbench.training.segmenters.retraining import retrain_segmenter

PEOPLE = ("王 小明", "李 大山", "张 海", "陈 文清")
DEEDS = ("喜欢", "看见 了", "买 了", "画")
THINGS = ("鲤鱼", "河水", "图书馆", "三 只 猫")
LINES = [" ".join(parts) + " 。" for parts in itertools.product(PEOPLE, DEEDS, THINGS)]
JOINED = [line.replace(" ", "", 1) for line in LINES]
HEAD = "[model]\nname = toy\n[criterion apart]\ntrain = apart.txt\ndev = apart.txt\ntest = apart.txt\n"
SCHEDULE = "[training]\nepochs = 8\nbatch_size = 80\nlearning_rate = 2e-2\n"
SMALL = "width = 16\nhidden = 16\ndropout = 0\n"
PRETRAINING = "[pretraining]\ntext = apart.txt\nepochs = 20\n"


@pytest.fixture
def run(tmp_path):
    for name, lines in (("apart", LINES), ("joined", JOINED)):
        (tmp_path / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")

    def run(config, name="toy", resume=False):
        (tmp_path / f"{name}.ini").write_text(config, encoding="utf-8")
        return train(tmp_path / f"{name}.ini", tmp_path / name, tmp_path, resume)

    return run


def segmented(model, criterion=None):
    return list(map(" ".join, model.words([line.replace(" ", "") for line in LINES], criterion)))


@pytest.mark.parametrize(
    "network",
    [
        f"[character-based]\n{SMALL}radicals = yes\ntied = yes\nbigrams = yes\n{PRETRAINING}",
        f"[word-based]\n{SMALL}",
    ],
)
def test_a_segmenter_learns_its_corpus_and_is_the_same_when_loaded(run, tmp_path, network):
    list(run(HEAD + network + SCHEDULE))
    assert segmented(SegmenterModel.load(tmp_path / "toy")) == LINES
    assert "| apart.txt | 100.00 | 100.00 | 100.00 |" in (tmp_path / "toy" / "README.md").read_text()
    assert not list((tmp_path / "toy").glob("checkpoint*"))


def test_criterion_tokens_let_one_model_follow_two_standards(run, tmp_path):
    second = "[Criterion Joined]\ntrain = joined.txt\n"
    list(run(f"{HEAD}{second}[character-based]\n{SMALL}criterion_tokens = yes\n{SCHEDULE}"))
    model = SegmenterModel.load(tmp_path / "toy")
    assert (segmented(model), segmented(model, "joined")) == (LINES, JOINED)


def test_an_interrupted_run_resumes_to_the_same_weights(run, tmp_path):
    config = f"{HEAD}[character-based]\n{SMALL}{PRETRAINING}[training]\nepochs = 2\n"
    list(run(config, "whole"))
    next(event for event in run(config) if isinstance(event, Epoch) and event.task == "segmenter")
    list(run(config, resume=True))
    whole, resumed = ((tmp_path / name / "weights.safetensors").read_bytes() for name in ("whole", "toy"))
    assert whole == resumed


def test_pretraining_alone_gives_vectors_that_a_segmenter_starts_from(run, tmp_path):
    list(run(f"[model]\nname = vectors\n{PRETRAINING}width = 16\nwindow = 1\n", "vectors"))
    assert describe(tmp_path / "vectors").kind is Kind.EMBEDDING
    embedding = load_embedding(tmp_path / "vectors")
    assert "鱼" in embedding.signs
    assert "里" in embedding.signs  # It occurs only inside 鲤.
    list(run(f"{HEAD}[character-based]\n{SMALL}{SCHEDULE}start_from = {tmp_path / 'vectors'}\n"))
    assert "里" in SegmenterModel.load(tmp_path / "toy").alphabet.signs


def test_a_corrected_decomposition_enters_the_next_run_and_stays_with_its_model(run, tmp_path):
    correct("鲤", Correction("⿰鱼龜", meaning="龜"))
    list(run(f"{HEAD}[character-based]\n{SMALL}radicals = yes\n[training]\nepochs = 1\n"))
    correct("鲤", None)
    model = SegmenterModel.load(tmp_path / "toy")
    radicals = model.alphabet.batch(model.manifest.shape, [Clause("鲤", "apart")]).radicals[1]
    assert "".join(model.alphabet.signs[index - 1] for index in radicals) == "鲤鱼龜龜"


def test_a_users_corpus_becomes_a_criterion_beside_the_bundled_ones(tmp_path):
    corpus = [line.replace(" 了", "了").replace("三 只", "三只") for line in LINES]
    (tmp_path / "mine.txt").write_bytes("\r\n".join(corpus).replace(" ", "\u3000").encode("utf-16"))
    *_, outcome = retrain_segmenter(
        [tmp_path / "mine.txt"], tmp_path / "m", describe(find_model("zh-multi")), "mine"
    )
    assert outcome.before["Words"] < 90 < outcome.after["Words"]
    model = SegmenterModel.load(tmp_path / "m")
    assert model.manifest.criteria == ("mine", "ud", "pku", "ctb", "sxu")
    assert model.words(["张海买了三只猫。"]) == [["张", "海", "买了", "三只", "猫", "。"]]
    assert [model.words(["王小明买了鲤鱼。"], old)[0][:3] for old in ("pku", "ctb")] == [
        ["王", "小明", "买"],
        ["王小明", "买", "了"],
    ]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (f"{HEAD}[word-based]\nbeem = 2", r"\[word-based\] beem is unknown \(choose from width"),
        (f"{HEAD}tset = x\n[word-based]", r"\[criterion apart\] tset is unknown \(choose from train"),
        (f"{HEAD}[word-based]\nbeam = 0", r"\[word-based\] beam = 0: input should be greater"),
        (f"{HEAD}[character-based]\ntied = yes", "tied needs both"),
        (f"{HEAD}[character-based]\n[word-based]", "not both"),
        ("[model]\nname = x\n[word-based]", "needs a corpus"),
        (HEAD, r"Add \[character-based\]"),
        (f"{HEAD}[training]\nstart_from = en", "kind parser"),
        (
            HEAD.replace("train = apart.txt", "train = toy.ini") + f"[word-based]\n# {'没有空格的句子' * 40}",
            "not segmented",
        ),
    ],
)
def test_a_wrong_config_or_corpus_is_named_and_leaves_no_folder(run, tmp_path, config, cause):
    with pytest.raises(WorkbenchError, match=cause):
        list(run(config))
    assert not (tmp_path / "toy").exists()


@pytest.mark.parametrize("name", ["character-based", "word-based", "embedding", "transitions"])
def test_the_templates_show_the_true_defaults(tmp_path, name):
    template, spelt_out = RESOURCES / "configs" / f"{name}.ini", tmp_path / "all.ini"
    text = re.sub(
        r"(?m)^# (?=(?!start_from|tagger|width = 100\n# epochs)\w+ =)",
        "",
        template.read_text(encoding="utf-8"),
    )
    for version in (text, to_ini(read_config(template))):
        spelt_out.write_text(version, encoding="utf-8")
        assert read_config(spelt_out) == read_config(template)


def test_each_row_of_table_2_2_is_a_different_config():
    configs = list(map(read_config, (RESOURCES / "configs" / "table-2.2").glob("*.ini")))
    assert len({(config.shape, config.pretraining.radicals) for config in configs}) == 6
