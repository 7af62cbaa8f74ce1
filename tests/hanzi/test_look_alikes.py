"""Parts that look like another character."""

import pytest

from tests.treebank.samples import sentence
from workbench.hanzi.concordance import words_with
from workbench.hanzi.table import TABLE, CharacterTable, Correction
from workbench.hanzi.tree import Role, contains, decompose, outline

BUNDLED = CharacterTable()
ENTRIES = [BUNDLED[row[0]] for row in TABLE.read_text(encoding="utf-8").splitlines()[1:]]


def own_parts(component):
    for part in component.parts:
        yield from [part] if part.character else own_parts(part)


def meant(character, shape, table=BUNDLED):
    parts = [part for part in own_parts(decompose(table, character)) if part.character == shape]
    return {"shape" if part.is_shape_only else part.identity for part in parts}


@pytest.mark.parametrize(
    ("shape", "true", "characters"),
    [
        ("月", "肉", "肝肚腿胖脸臉背胃育肩胡炙祭將有豚"),
        ("月", "月", "明期朗朝望阴朦胧"),
        ("月", "舟", "前俞服朕"),
        ("阝", "邑", "都部邻鄰邮那郊"),
        ("阝", "阜", "阳院陆队随"),
        ("王", "玉", "玩理球现環弄"),
        ("王", "王", "皇旺汪狂"),
        ("王", "shape", "主望聖"),
        ("礻", "示", "礼神视"),
        ("衤", "衣", "初被裤"),
        ("罒", "网", "罗罪置買"),
        ("罒", "目", "眾蜀曼夢"),
        ("灬", "火", "照热煮"),
        ("灬", "shape", "燕無為"),
        ("⺍", "shape", "学觉兴"),
        ("⺌", "小", "肖"),
        ("艹", "艸", "花草茶"),
        ("艹", "shape", "劳萬夢"),
    ],
)
def test_a_part_is_what_it_is_in_that_character(shape, true, characters):
    assert {character: meant(character, shape) for character in characters} == {c: {true} for c in characters}


@pytest.mark.parametrize(
    ("shape", "radical", "fewest", "exceptions"),
    [
        ("月", "肉", 450, "幐胧腾"),
        ("月", "月", 20, "有服朋朕"),
        ("阝", "邑", 220, ""),
        ("阝", "阜", 220, ""),
        ("王", "玉", 500, ""),
        ("礻", "示", 150, ""),
        ("衤", "衣", 300, ""),
        ("罒", "网", 70, ""),
        ("罒", "目", 3, ""),
    ],
)
def test_over_the_whole_table_a_shape_is_the_radical_of_its_character(shape, radical, fewest, exceptions):
    listed = [entry.character for entry in ENTRIES if entry.listed_under == radical and shape in entry.parts]
    assert len(listed) >= fewest
    assert {character for character in listed if radical not in meant(character, shape)} == set(exceptions)


def test_over_the_whole_table_the_side_tells_a_mound_from_a_town():
    sides = {"阜": 0, "邑": -1}
    for entry in (entry for entry in ENTRIES if entry.description[:1] == "⿰" and "阝" in entry.parts):
        parts = decompose(BUNDLED, entry.character).parts
        for true, side in sides.items():
            assert parts[side].character != "阝" or parts[side].full_form == true, entry.character
    assert not [entry for entry in ENTRIES if set(entry.exceptions) - set(entry.parts)]


def test_the_true_part_gives_the_reading_and_the_gloss():
    assert outline(decompose(BUNDLED, "肝")).splitlines()[1] == "    月  (肉)  ròu  flesh  [meaning]"
    assert outline(decompose(BUNDLED, "邻")).splitlines()[-1] == "    阝  (邑)  yì  town  [meaning]"
    assert outline(decompose(BUNDLED, "学")).splitlines()[1] == "    ⺍  only a shape here"


def test_words_are_grouped_by_the_true_part_at_any_depth():
    sentences = [sentence("1 明天\n2 肚子\n3 牛肉\n4 湖\n5 首都\n6 太阳\n7 朋友")]
    assert list(words_with(BUNDLED, "肉", sentences)) == ["肚子", "牛肉", "湖"]
    assert list(words_with(BUNDLED, "月", sentences)) == ["明天"]
    assert list(words_with(BUNDLED, "邑", sentences)) == ["首都"]
    assert not contains(BUNDLED, "望", "肉")


def test_a_correction_is_resolved_too_and_its_roles_are_believed():
    table = CharacterTable({"脸": Correction("⿰月僉"), "燕": Correction("⿱廿灬", meaning="灬")})
    assert meant("脸", "月", table) == {"肉"}
    assert [(part.identity, part.roles) for part in decompose(table, "燕").parts][1] == (
        "火",
        (Role.MEANING,),
    )


def test_trained_segmenters_read_the_parts_that_they_learnt():
    assert [BUNDLED.radical_list(character) for character in "肝都学望"] == [
        "肝月干月",
        "都者阝阝",
        "学小冖子子",
        "望肓王月",
    ]
