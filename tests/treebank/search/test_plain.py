import pytest

from workbench.treebank.conllu import parse_treebank
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.search import SearchError, compile_query
from workbench.treebank.search.excerpt import excerpt
from workbench.treebank.sentence import NodeId


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the", ["The"]),
        ("  SAW\na ", ["saw a"]),
        ("see a girl", ["saw a girl"]),
        ("tele*", ["telescopes"]),
        ("a g*l with", ["a girl with"]),
        ("scope", []),
        ("agirl", []),
        ("gi rl", []),
        ("don’t bark", ["do n't bark"]),
        ("not", ["n't"]),
        ("bark, dogs", ["bark , dogs"]),
        ("telescopes.", ["telescopes ."]),
        ("with", ["with"]),
        ("_", ["_"]),
        ("北京大学", ["北京 大学"]),
        ("北京 大学", ["北京 大学"]),
        ("学很", ["大学 很"]),
        ("大", ["大学", "大"]),
        ('"X -> Y"', []),
        ("[a*", []),
    ],
)
def test_plain_words(found, text, expected):
    assert found(text) == expected


def test_raw_text_is_searched_although_its_punctuation_is_not_split_off(found):
    raw = raw_sentences("A dog, (a dog) and a dogma.", layout="text", prefix="r")
    assert found("dog", raw) == ["dog,", "dog)"]


def test_accents_match_however_they_are_encoded(found):
    assert found("Cafe\u0301", parse_treebank("1 café _ _ _ _ 0 root _ _").sentences) == ["café"]


@pytest.mark.parametrize("text", [" \n", "a" * 200_000], ids=["blank", "huge"])
def test_an_unusable_query_is_refused(text):
    with pytest.raises(SearchError):
        compile_query(text)


def test_an_excerpt_starts_near_its_first_word(sample):
    text, spans = excerpt(sample[1], {NodeId(3), NodeId(6)}, lead=4)
    assert text == "…don't bark, dogs purr_"
    assert [text[start:end] for start, end in spans] == ["n't", "dogs"]
