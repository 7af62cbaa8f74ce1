import json
import xml.etree.ElementTree as ET

import pytest
from fontTools.ttLib import TTCollection
from noto_cjk_sans_otc import FONT_PATH

from tests.treebank.samples import sentence
from workbench.drawing.components import component_layout
from workbench.drawing.metrics import estimated_width
from workbench.drawing.svg import svg_of_components
from workbench.errors import WorkbenchError
from workbench.hanzi.concordance import characters_in, words_with
from workbench.hanzi.corrections import correct, corrections_file, users_table
from workbench.hanzi.description import DescriptionError, read_description
from workbench.hanzi.table import TABLE, CharacterTable, Correction
from workbench.hanzi.tree import Role, decompose, outline

BUNDLED = CharacterTable()
LISTED = [row[0] for row in TABLE.read_text(encoding="utf-8").splitlines()[1:]]


@pytest.mark.parametrize(
    "row",
    "鲤鱼里 鯉魚里 鲢鱼连 鰱魚連 河氵可 沟氵勾 溝氵冓 捞扌劳 撈扌勞 捡扌佥 撿扌僉".split(),  # noqa: SIM905
)
def test_table_2_1_of_the_thesis(row):
    character, semantic, phonetic = row
    tree = decompose(BUNDLED, character)
    assert (tree.layout, [part.character for part in tree.parts]) == ("⿰", [semantic, phonetic])
    assert tree.parts[0].roles in ((Role.MEANING,), (Role.RADICAL,))


def test_roles_readings_and_full_forms():
    assert outline(decompose(BUNDLED, "鲤")).splitlines() == [
        "鲤  lǐ  carp  ⿰ left and right",
        "    鱼  yú  fish  [meaning]",
        "    里  lǐ  unit of distance  [sound]",
    ]
    water = decompose(BUNDLED, "河").parts[0]
    assert (water.full_form, water.pinyin, water.parts) == ("水", "shuǐ", ())


def test_the_radical_is_never_passed_off_as_the_meaning_part():
    assert [part.roles for part in decompose(BUNDLED, "鲢").parts] == [(Role.RADICAL,), ()]


def test_equation_2_1():
    assert [BUNDLED.radical_list(character) for character in "河明水a"] == [
        "河水可水",
        "明日月日",
        "水水",
        "a",
    ]


def test_every_part_of_every_character_can_be_drawn():
    drawable = set(map(chr, TTCollection(FONT_PATH).fonts[0].getBestCmap()))
    entries = [BUNDLED[character] for character in LISTED]
    assert sum(bool(entry.parts) for entry in entries) >= 20_000
    assert {sign for e in entries for sign in e.character + e.description + e.full_form} <= drawable
    assert {part for entry in entries for part in entry.parts} <= set(LISTED)
    assert all(role in entry.parts for entry in entries for role in (entry.meaning, entry.sound))


def test_the_table_covers_the_treebanks(shared):
    text = "".join(path.read_text(encoding="utf-8") for path in shared.glob("treebanks/zh_*/*.conllu"))
    characters = characters_in(text)
    assert sum(character in BUNDLED for character in characters) >= 0.99 * len(characters) > 4000


def test_a_character_that_the_font_lacks_is_named_and_not_drawn():
    svg = svg_of_components([decompose(BUNDLED, "𪢠")])
    texts = [element.text for element in ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]
    assert texts == ["?", "U+2A8A0 is not in the table"]


def test_nothing_in_a_figure_overlaps():
    shapes = component_layout([decompose(BUNDLED, c) for c in "愛撿鬱水"], estimated_width).shapes
    assert not [(a, b) for i, a in enumerate(shapes) for b in shapes[:i] if a.box.overlaps(b.box)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("鱼里", "Start with"),
        ("⿰鱼", "takes 2"),
        ("⿰鱼里里", "no place"),
        ("⿰a里", "neither"),
        ("⿰" * 999, "at most"),
    ],
)
def test_a_wrong_description_names_its_fault(text, cause):
    with pytest.raises(DescriptionError, match=cause):
        read_description(text)


def test_a_correction_is_kept_used_and_withdrawn():
    correct("鲢", Correction(" ⿰ 鱼 + 连\u200b", "鱼", "连"))
    table = users_table()
    assert table.corrections == {"鲢": Correction("⿰鱼连", "鱼", "连")}
    assert [part.roles for part in decompose(table, "鲢").parts] == [(Role.MEANING,), (Role.SOUND,)]
    assert correct("鲢", None) == users_table() == BUNDLED


def test_corrections_cannot_loop_or_name_a_stranger():
    for wrong in (Correction("⿰河可"), Correction("⿰氵可", meaning="火")):
        with pytest.raises(DescriptionError):
            correct("河", wrong)
    tree = decompose(correct("可", Correction("⿰河口")), "河")
    assert [part.character for _, part in tree.walk()] == list("河氵可河口")


@pytest.mark.parametrize(
    "stored", ["{", "[]", json.dumps({"format": 9}), '{"format": 1, "characters": {"河": 1}}']
)
def test_a_file_that_cannot_be_read_is_never_overwritten(stored):
    corrections_file().write_text(stored, encoding="utf-8")
    with pytest.raises(WorkbenchError, match=r"characters\.json"):
        correct("河", Correction())
    assert corrections_file().read_text(encoding="utf-8") == stored


def test_words_are_found_by_a_part_in_any_shape_and_at_any_depth():
    sentences = [sentence("1 泉\n2 在\n3 河边"), sentence("1 落叶\n2 河边")]
    assert words_with(BUNDLED, "水", sentences) == {
        "河边": [(0, 3), (1, 2)],
        "泉": [(0, 1)],
        "落叶": [(1, 1)],
    }
