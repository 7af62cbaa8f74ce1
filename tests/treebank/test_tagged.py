import pytest

from workbench.treebank.errors import FormatError
from workbench.treebank.tagged import parse_tagged


@pytest.mark.parametrize(
    "text",
    [
        "1/2/CD cups/NNS\n//SYM\n",
        "1/2\tCD\ncups\tNNS\n\n/\tSYM",
        "\n1/2 CD \r\ncups  NNS\r\n \r\n\r\n/ SYM\r\n",
    ],
)
def test_both_layouts_give_the_same_sentences(text):
    found = [
        [(word.form, word.upos, word.xpos) for word in sentence.words] for sentence in parse_tagged(text)
    ]
    assert found == [[("1/2", "_", "CD"), ("cups", "_", "NNS")], [("/", "_", "SYM")]]


def test_a_spreadsheets_quotes_are_not_part_of_the_words():
    [sentence] = parse_tagged('"Owls"\t"N"\n""""\tQ\n"\tQ')
    assert [(word.form, word.xpos) for word in sentence.words] == [("Owls", "N"), ('"', "Q"), ('"', "Q")]


def test_swapped_columns_are_refused():
    with pytest.raises(FormatError, match="tags seem to come before"):
        parse_tagged("NOUN\tOwls\nVERB\thunt")


def test_tags_are_upos_if_most_of_them_are():
    assert parse_tagged("Owls/NOUN hunt/VERB mice/noun")[0].words[0].upos == "NOUN"
    assert [word.upos for word in parse_tagged("Owls/NOUN hunt/VERB")[0].words] == ["NOUN", "VERB"]


@pytest.mark.parametrize("text", ["a/X b/X\nc/X d/X\ne/X f", "a\tX\n\nb"])
def test_a_word_without_its_tag_is_named_by_line(text):
    with pytest.raises(FormatError, match="line 3"):
        parse_tagged(text)
