import pytest

from tests.treebank.samples import CAT, GAPPED, LETTER, SINGING, column, sentence
from workbench.treebank import edits
from workbench.treebank.changes import changed_columns
from workbench.treebank.edits import EditError
from workbench.treebank.review import Pin, pins_of, with_pins
from workbench.treebank.sentence import ROOT, NodeId


def test_an_enhanced_arc_follows_with_its_case_suffix():
    assert edits.attach(LETTER, 6, 4, "nmod").words[5].deps == "4:nmod:from"
    assert (
        edits.set_column(edits.attach(LETTER, 6, 4), NodeId(6), "deprel", "nmod").words[5].deps
        == "4:nmod:from"
    )


def test_a_suffix_goes_where_the_new_relation_takes_none():
    assert edits.set_column(LETTER, NodeId(6), "deprel", "iobj").words[5].deps == "2:iobj"
    assert edits.set_column(SINGING, NodeId(4), "deprel", "advcl").words[3].deps == "2:advcl"


def test_other_affected_enhanced_arcs_are_flagged():
    def flagged(before, after):
        return [str(node) for node, _ in edits.doubtful_enhanced(before, after)]

    assert flagged(LETTER, edits.attach(LETTER, 6, 4, "nmod")) == []
    assert flagged(LETTER, edits.insert_word(LETTER, 0, "So")) == []
    assert flagged(SINGING, edits.set_column(SINGING, NodeId(1), "deprel", "obj")) == ["1"]
    assert flagged(SINGING, edits.set_column(SINGING, NodeId(4), "deprel", "parataxis")) == ["1"]
    assert flagged(SINGING, edits.delete_word(SINGING, 4)) == ["1"]
    assert flagged(LETTER, edits.attach(LETTER, 5, 4)) == ["6"]
    assert flagged(LETTER, edits.delete_word(LETTER, 5)) == ["5"]


def test_a_descendant_takes_the_place_of_a_word_attached_to_it():
    changed = edits.attach(LETTER, 6, 5, "pobj")
    assert [(word.head, word.deprel) for word in changed.words[4:6]] == [(2, "obl"), (5, "pobj")]
    assert changed_columns(LETTER, changed).keys() == {NodeId(5), NodeId(6)}


def test_attaching_the_root_or_setting_it_leaves_one_root():
    assert edits.attach(CAT, 2, 3) == edits.attach(CAT, 3, 0)
    assert column(edits.attach(CAT, 3, 0), "head") == "2 3 0 2"
    assert column(edits.attach(CAT, 3, 0), "deprel") == "nsubj aux root punct"


def test_a_cycle_and_two_roots_can_be_repaired():
    broken = sentence("1 a _ _ _ _ 2 x\n2 b _ _ _ _ 1 y\n3 c _ _ _ _ 0 root\n4 d _ _ _ _ 0 root")
    assert column(edits.attach(edits.attach(broken, 2, 3), 3, 0), "head") == "2 3 0 3"


def test_other_label_sets_and_projective_heads():
    conllx = sentence(
        "1 ate _ _ _ _ 0 ROOT 0 ROOT\n2 with _ _ _ _ 1 prep 1 prep\n3 forks _ _ _ _ 2 pobj 2 pobj"
    )
    changed = edits.insert_word(edits.attach(edits.attach(conllx, 2, 0), 3, 1, "comp:obj@x"), 0, "She")
    assert column(changed, "deprel") == column(changed, "misc") == "dep prep ROOT comp:obj@x"
    assert column(changed, "head") == column(changed, "deps") == "2 3 0 2"


def test_detaching():
    assert edits.set_column(LETTER, NodeId(3), "head", "_").words[2].line == "3\ta\ta\tDET\tDT" + "\t_" * 5


def test_features_are_sorted_as_ud_requires():
    changed = edits.set_feature(
        edits.set_column(CAT, NodeId(1), "feats", "NumType=Card|Case=Nom"), NodeId(1), "Number", "Sing"
    )
    assert changed.words[0].feats == "Case=Nom|Number=Sing|NumType=Card"


def test_enhanced_arcs_are_added_relabelled_and_removed():
    added = edits.add_enhanced(GAPPED, NodeId(1), NodeId(7, 1), "obj")
    relabelled = edits.relabel_enhanced(added, NodeId(1), NodeId(7, 1), "obj", "iobj")
    assert relabelled.words[0].deps == "4:nsubj|7.1:iobj"
    assert edits.remove_enhanced(relabelled, NodeId(1), NodeId(7, 1), "iobj") == GAPPED


def test_the_first_enhanced_arc_brings_the_basic_tree():
    assert (
        column(edits.add_enhanced(CAT, NodeId(1), NodeId(3), "dep"), "deps")
        == "2:nsubj|3:dep 0:root 2:aux 2:punct"
    )


def test_empty_nodes_are_renumbered():
    inserted = edits.insert_empty_node(edits.insert_empty_node(GAPPED, NodeId(7), copy_of=2), ROOT)
    assert [(str(node.id), node.form, node.misc) for node in inserted.empty_nodes] == [
        ("0.1", "_", "_"),
        ("7.1", "did", "CopyOf=2"),
        ("7.2", "eat", "CopyOf=4"),
    ]
    assert inserted.words[7].deps == "7.2:obj"


def test_the_dependents_of_a_deleted_empty_node_fall_back_on_the_basic_tree():
    assert column(edits.delete_empty_node(GAPPED, NodeId(7, 1)), "deps").split()[5:8] == [
        "7:punct",
        "4:conj",
        "7:orphan",
    ]


@pytest.mark.parametrize(
    ("node", "name", "value", "message"),
    [
        ("1", "form", " ", "cannot be empty"),
        ("1", "lemma", "a\tb", "tab"),
        ("1", "upos", "A B", "space"),
        ("1", "head", "1", "itself"),
        ("4", "head", "40", "no word 40"),
        ("1", "head", "x", "number"),
        ("7.1", "head", "4", "empty node"),
        ("1", "deps", "nsubj", "head:relation"),
        ("1", "deps", "8.1:nsubj", "no word 8.1"),
        ("1", "id", "2", "no column"),
    ],
)
def test_impossible_values_are_refused(node, name, value, message):
    with pytest.raises(EditError, match=message):
        edits.set_column(GAPPED, NodeId.parse(node), name, value)


def test_a_broken_sentence_is_not_edited():
    with pytest.raises(EditError, match="Mend this sentence"):
        edits.attach(sentence("1 a\n3 b"), 1, 0)


def test_a_pinned_descendant_stays_and_the_word_above_it_rises():
    chain = with_pins(
        sentence("1 a _ _ _ _ 0 root\n2 b _ _ _ _ 1 x\n3 c _ _ _ _ 2 y\n4 d _ _ _ _ 3 z"), [Pin(4, "head")]
    )
    changed = edits.attach(chain, 2, 4)
    assert column(changed, "head") == "0 4 1 3"
    assert pins_of(changed) == {Pin(2, "head"), Pin(4, "head")}
