"""Words' pinyin and glosses."""

import re
from itertools import chain

import pytest

from tests.treebank.samples import column, sentence
from workbench.hanzi.dictionary import Sense, _sorted_rows, dictionary_words
from workbench.hanzi.glossing import count_other_pinyin, glossed
from workbench.hanzi.numerals import in_figures
from workbench.hanzi.readings import reading_of, readings_in
from workbench.hanzi.table import CharacterTable
from workbench.hanzi.tree import decompose_word
from workbench.treebank import edits
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Review, as_draft, pins_of, review_of
from workbench.treebank.sentence import NodeId, Sentence


@pytest.mark.parametrize(
    "row",
    [
        "银行 NOUN yínháng bank",
        "銀行 NOUN yínháng bank",
        "行业 NOUN hángyè trade",
        "音乐 NOUN yīnyuè music",
        "长大 VERB zhǎngdà grow.up",
        "重新 ADV chóngxīn again",
        "东西 NOUN dōngxi thing",
        "西安 PROPN xī'ān Xi'an",
        "哪儿 PRON nǎr where",
        "女儿 NOUN nǚ'ér daughter",
        "学校 NOUN xuéxiào school",
        "水果 NOUN shuǐguǒ fruit",
        "後 ADP hòu after",
        "發 NOUN fā send",
        "髮 NOUN fà hair",
        # A surname and a common word never take each other's place.
        "马 NOUN mǎ horse",
        "马 PROPN mǎ Ma",
        "黄 _ huáng yellow",
        "曾 ADV céng once",
        "曾 PROPN zēng Zeng",
        "花 VERB huā spend",
        "花 NOUN huā flower",
        # The dictionary lacks these.
        "朋友们 NOUN péngyoumen friend-PL",
        "署长 NOUN shǔzhǎng office-chief",
        "笑了笑 VERB xiàolexiào laugh-PFV-laugh",
        "三十五 NUM sānshíwǔ 35",
        "2012年 NOUN 2012nián 2012-year",
        "迪克兰 PROPN díkèlán Dikelan",
        "提契诺河 PROPN tíqìnuòhé Tiqinuo-river",
        "A|B型 NOUN ABxíng AB-type",
    ],
)
def test_a_words_reading_and_gloss(row):
    form, upos, *wanted = row.split()
    reading = reading_of(form, upos)
    assert [reading.pinyin, reading.gloss] == wanted


def test_the_parsers_tags_choose_among_a_characters_readings(chinese):
    wanted = {
        "他还在睡觉。": "还 hái",
        "我明天还你的书。": "还 huán",
        "这条河非常长。": "长 cháng",
        "她跑得很快。": "得 de",
        "他高兴地笑了。": "地 de",
        "我有三只猫。": "只 zhī",
        "我只喝水。": "只 zhǐ",
        "王老师教我们汉语。": "教 jiāo",
    }
    drafts = chain.from_iterable(chinese.draft(raw_sentences("\n".join(wanted), layout="lines", prefix="s")))
    for draft, pair in zip(drafts, wanted.values(), strict=True):
        words = (
            zip(draft.node(n).form, read.syllables, strict=True) for n, read in readings_in(draft).items()
        )
        assert tuple(pair.split()) in list(chain.from_iterable(words))


def test_a_character_is_read_and_glossed_as_in_its_word():
    def shown(form):
        tree = decompose_word(CharacterTable(), form, reading_of(form))[-1]
        return tree.pinyin, tree.gloss.partition(",")[0]

    assert [shown(form) for form in ("银行", "头发", "首都", "音乐")] == [
        ("háng", "row"),
        ("fa", "hair"),
        ("dū", "capital"),
        ("yuè", "music"),
    ]


def test_every_row_of_the_dictionary_can_be_found_and_written_into_misc():
    rows = _sorted_rows()
    assert rows == sorted(rows)
    assert len(rows) > 150_000
    assert not re.search(r"\|\*\|surname\.[A-Z]|=", b"\n".join(rows).decode())
    for row in rows[::50]:
        form, *senses = row.decode().split("\t")
        for sense in map(Sense.read, senses):
            assert (len(sense.syllables), " " in sense.gloss) == (len(form), False)
            assert not re.search("[īíǐìūúǔù][aeo]", " ".join(sense.syllables)), (
                "the tone is on the wrong vowel"
            )


def test_numerals_and_splitting():
    numerals = ("十二", "两百五", "一百零五", "三千五百万", "一九九八", "三四十", "七八")
    assert list(map(in_figures, numerals)) == ["12", "250", "105", "35000000", "1998", None, None]
    assert dictionary_words("任何人去银行") == ["任何", "人", "去", "银行"]


def test_what_misc_has_stays_and_wrong_pinyin_is_mended_on_request():
    before = sentence(
        """1 银行 _ NOUN _ _ 0 root _ Translit=yínxíng|LTranslit=yínxíng
        2 得 _ VERB _ _ 1 dep _ Gloss=mine|SpaceAfter=No
        3 地 _ NOUN _ _ 1 dep _ Translit=de
        4 调 _ VERB _ _ 1 dep _ Translit=diào
        5 OK _ X _ _ 1 dep"""
    )
    assert count_other_pinyin(before) == 2
    assert column(glossed(before), "misc").split() == [
        "Gloss=bank|Translit=yínxíng|LTranslit=yínxíng",
        "Gloss=mine|SpaceAfter=No|Translit=dé",
        "Gloss=ground|Translit=de",
        "Gloss=transfer|Translit=diào",
        "_",
    ]
    mended = glossed(before, mend_pinyin=True)
    assert mended.words[0].misc == "Gloss=bank|Translit=yínháng|LTranslit=yínháng"
    assert glossed(mended, mend_pinyin=True) is mended


def test_a_draft_keeps_its_state_and_pins():
    draft = as_draft(sentence("1 猫 猫 NOUN _ _ 2 nsubj\n2 跑 跑 VERB _ _ 0 root"))
    assert (review_of(glossed(draft)), pins_of(glossed(draft))) == (Review.DRAFT, frozenset())
    edited = edits.set_column(draft, NodeId(1), "upos", "PROPN")
    changed_elsewhere = Sentence.from_source(draft.source.replace("nsubj", "obj"))
    for each in (edited, changed_elsewhere):
        assert pins_of(glossed(each)) == pins_of(each) != frozenset()


def test_a_suffix_is_not_taken_for_a_particle():
    tagged = sentence(
        "1 殖民 _ NOUN _ _ 2 compound\n2 地 _ PART _ _ 0 root\n3 快 _ ADJ _ _ 2 dep\n4 地 _ PART _ _ 3 mark"
    )
    assert [reading.pinyin for reading in readings_in(tagged).values()][1::2] == ["dì", "de"]
    assert reading_of("停车地", "NOUN").pinyin == "tíngchēdì"


def test_japanese_is_not_read_as_chinese():
    assert readings_in(sentence("1 銀行\n2 に\n3 行き\n4 ます")) == {}
