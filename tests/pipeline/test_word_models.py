"""The bundled segmenters, alone and in place of the parser's own words."""

import random

import pytest

from tests.treebank.samples import column, sentence
from workbench.pipeline.build import build_pipeline
from workbench.pipeline.models.segmenter import SegmenterModel
from workbench.pipeline.spec import PipelineSpec
from workbench.store.catalog import find_model, load_embedding
from workbench.store.manifests import ModelError
from workbench.store.standards import WordStandard
from workbench.treebank.bakeoff import bakeoff_scores
from workbench.treebank.edits import EditError, set_words
from workbench.treebank.rawtext import raw_sentences

ODD = ("https://example.org/a?b=1", "Ｗｏｒｄ", "iPhone", "👩🏽‍🔬", "a@example.org")


@pytest.fixture(scope="module", params=["zh-multi", "zh-radical", "zh-word"])
def model(request):
    return SegmenterModel.load(request.param)


def test_ordinary_text(model):
    assert model.words(["我们明天去北京参加会议。", "", " "]) == [
        ["我们", "明天", "去", "北京", "参加", "会议", "。"],
        [],
        [],
    ]


def test_digits_letters_addresses_and_emoji_come_out_as_they_went_in(model):
    [words] = model.words(["他在２０２４年用" + "和".join(ODD) + "写了 3.14 页。"])
    assert set(ODD) <= set(words)
    chance = random.Random(1)
    signs = [*ODD, *"我们的河，。！１2３ａb%…𪢠\u200b\u3000 \U0010f000", "e\u0301"]
    texts = ["".join(chance.choices(signs, k=size)) for size in (*range(30), 3000)]
    assert list(map("".join, model.words(texts))) == ["".join(text.split()) for text in texts]


def test_the_criterion_changes_the_words_in_both_scripts():
    model = SegmenterModel.load("zh-multi")
    for text in ("记者王小明报道。", "記者王小明報道。"):
        by_pku, by_ctb = (model.words([text], criterion)[0] for criterion in ("pku", "ctb"))
        assert (by_pku[1:3], by_ctb[1]) == (["王", "小明"], "王小明")


def test_a_segmenter_borrows_the_other_stages_and_is_named_in_the_draft(chinese):
    mixed = build_pipeline(PipelineSpec.of(criterion="ctb"), {"zh": chinese.model})
    [[first, second]] = mixed.draft(raw_sentences("记者王小明报道了这件事。我们都看到了。", prefix="s"))
    assert first.words[1].form == "王小明"
    assert [word.head for word in first.words].count(0) == 1
    assert first.comment("segmenter") == second.comment("segmenter") == "zh-multi ctb"


@pytest.mark.parametrize(
    ("models", "criterion", "parser", "words"),
    [
        ([], None, "en", None),
        ([], "pku", "zh", WordStandard("zh-multi", "pku")),
        (["zh-word"], None, "zh", WordStandard("zh-word", "pku")),
        (["zh-multi", "zh"], "ud", "zh", WordStandard("zh-multi", "ud")),
        (["zh"], "ud", "zh", None),
    ],
)
def test_stages_are_chosen(models, criterion, parser, words):
    assert PipelineSpec.of(models, criterion=criterion).for_language("en") == PipelineSpec(
        parser, standard=words
    )


def test_one_stage_is_taken_from_a_model_that_has_them_all():
    spec = PipelineSpec.of(["zh-lstm"], segmenter="zh", tagger="zh")
    assert PipelineSpec.read(str(spec)) == spec == PipelineSpec("zh-lstm", "zh", "zh")
    assert PipelineSpec.of(tagger="zh-lstm") == PipelineSpec("zh", "zh-lstm")


def test_a_parser_takes_its_words_and_tags_from_another(chinese):
    blocks = raw_sentences("斯坦尼斯拉夫斯基在圣彼得堡执导契诃夫的戏剧。", prefix="s")
    alone, mixed, giver = (
        [(word.form, word.xpos) for word in pipeline.draft(blocks)[0][0].words]
        for pipeline in (
            build_pipeline("zh-lstm"),
            build_pipeline("zh-lstm, tags by zh, words by zh"),
            chinese,
        )
    )
    assert alone != mixed == giver


@pytest.mark.parametrize(
    ("models", "criterion", "cause"),
    [
        (["zh-word"], "ctb", "It has pku"),
        ([], "msr", "ud, pku, ctb, sxu"),
        (["zh-word", "zh-multi"], None, "Choose one"),
    ],
)
def test_an_impossible_choice_is_explained(models, criterion, cause):
    with pytest.raises(ModelError, match=cause):
        PipelineSpec.of(models, criterion=criterion)


def test_the_learnt_neighbours_of_a_river_are_waters():
    assert (
        len(
            {sign for sign, _ in load_embedding(find_model("zh-radical")).neighbours("河")}
            & set("江湖溪滩沟淮")
        )
        >= 2
    )


def test_bakeoff_scores_count_spans_and_unseen_words():
    gold, found = [["北京", "大学", "生", "１２"]], [["北京", "大学生", "１２"]]
    assert bakeoff_scores(gold, found, {"大学", "12"}) == {"P": 66.67, "R": 50, "F": 57.14, "OOV recall": 50}


def test_adopting_other_words_keeps_the_text_and_the_untouched_annotation():
    old = sentence("""
        # text = 北京大学生 New York来
        1 北京 _ PROPN _ _ 2 nmod _ SpaceAfter=No
        2 大学生 _ NOUN _ _ 4 nsubj
        3 New~York _ PROPN _ _ 4 obl _ SpaceAfter=No
        4 来 _ VERB _ _ 0 root
    """)
    new = set_words(old, ["北京大学", "生", "New", "York", "来"])
    assert (column(new, "form"), new.text) == ("北京大学 生 New York 来", old.text)
    assert (new.words[-1].upos, [word.head for word in new.words].count(0)) == ("VERB", 1)
    with pytest.raises(EditError, match="do not spell"):
        set_words(old, ["北京"])
