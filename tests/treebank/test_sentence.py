import pickle

import pytest

from tests.treebank.samples import GAPPED, LETTER, SAMPLES, sentence
from workbench.treebank.attributes import attribute, with_attribute
from workbench.treebank.sentence import NodeId, Sentence


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.sent_id)
def test_splitting_and_joining_gives_the_same_text(sample):
    assert Sentence(sample.words, sample.multiwords, sample.empty_nodes, sample.comments) == sample
    assert sample.surface_text() == sample.text
    assert pickle.loads(pickle.dumps(sample)).words == sample.words


def test_ids_are_pairs_of_integers():
    assert NodeId.parse("3.2") < NodeId.parse("3.10") < NodeId.parse("4")
    assert str(NodeId.parse("3.10")) == "3.10"


def test_an_unattached_word_is_not_the_root():
    assert [word.head for word in sentence("1 Birds\n2 sing _ _ _ _ 0 root").words] == [None, 0]


def test_comments_change_in_their_place():
    changed = (
        LETTER.with_comment("sent_id", "x").with_comment("note", "two\nlines").with_comment("text", None)
    )
    assert changed.comments == ("# newdoc id = post", "# sent_id = x", "# note = two lines")
    assert changed.text == LETTER.text


def test_lines_and_nodes_map_both_ways():
    assert [GAPPED.node_at(GAPPED.line_of(node.id)) for node in GAPPED.nodes] == [n.id for n in GAPPED.nodes]
    assert GAPPED.line_of(NodeId(7, 1)) == 11
    assert GAPPED.node_at(0) is None


def test_an_attribute_leaves_its_neighbours_as_typed():
    assert with_attribute("unclear|Gloss=a=b", "SpaceAfter", "No") == "SpaceAfter=No|unclear|Gloss=a=b"
    assert with_attribute("SpaceAfter=No", "SpaceAfter", None) == "_"
    assert attribute("CorrectSpaceAfter=No|Gloss=a=b", "SpaceAfter") is None
    assert attribute("Gloss=a=b", "Gloss") == "a=b"


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        ("1 a\n3 b", 1, "2 is expected"),
        ("1 a\n2 b\n1 c", 2, "blank line may be missing"),
        ("01 a", 0, "'01'"),
        ("1 a _ _ _ _ 5 dep", 0, "refers to word 5"),
        ("1 a _ _ _ _ -1 dep", 0, "HEAD is '-1'"),
        ("1 a\n# late\n2 b", 1, "comment"),
        ("1-3 abc\n1 a\n2 b", 0, "refers to word 3"),
        ("1-2 ab\n1 a\n2-3 bc\n2 b\n3 c", 2, "overlaps"),
        ("1 a\n2-Mar bc\n2 b\n3 c", 1, "spreadsheet"),
        ("1 a\n1.2 b", 1, "1.1 is expected"),
        ("# only a comment", 0, "no words"),
        ("\n".join(f"{number} a" for number in range(1, 10_002)), 0, "over 10,000 words"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_fault_names_its_line_and_cause(rows, line, cause):
    broken = sentence(rows)
    assert cause in broken.problem
    assert (broken.problem_line, broken.words) == (line, ())
