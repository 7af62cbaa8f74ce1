from tests.document.samples import names, sentences, tree
from workbench.treebank.comparison.pairing import pair_annotations, pair_fragment
from workbench.treebank.conllu import parse_treebank
from workbench.treebank.edits import set_column
from workbench.treebank.export import Format, export
from workbench.treebank.review import approve, as_draft, is_approved
from workbench.treebank.sentence import NodeId


def outline(pairs):
    return [(pair.start, names(pair.mine), names(pair.theirs)) for pair in pairs]


def test_sentences_pair_in_any_order_and_the_rest_stand_alone():
    pairs = pair_annotations(sentences("a b c"), sentences("c/x a new"))
    assert outline(pairs) == [(0, "a", "a"), (1, "", "new"), (1, "b", ""), (2, "c", "c/x")]


def test_text_outweighs_the_ids_of_another_tool_and_my_ids_stay():
    mine = [tree("a/0/root", "1", ["# newdoc"]), tree("b/0/root", "2")]
    first, second = pair_annotations(mine, [tree("b/0/other", "1"), tree("a/0/root", "2")])
    assert first.theirs == first.mine
    assert second.theirs == (tree("b/0/other", "2"),)


def test_sentences_that_end_in_different_places_pair_as_a_stretch():
    pairs = pair_annotations(sentences("x ab c y"), sentences("x a bc y"))
    assert outline(pairs)[1] == (1, "ab c", "a bc")


def test_a_mended_typo_still_pairs_without_ids():
    [pair] = pair_annotations([tree("recieve/0/root it/1/obj")], [tree("receive/0/root it/1/obj")])
    assert len(pair.mine) == len(pair.theirs) == 1


def test_a_fragment_is_matched_by_id_and_a_related_text():
    mine = [tree("same/0/root", "1"), tree("same/0/root", "2"), tree("old/0/root", "3")]
    fragment = [tree("older/0/root", "3"), tree("same/0/x", "2"), tree("same/0/root", "unknown")]
    pairs = pair_fragment(mine, fragment)
    assert [(pair.start, len(pair.mine), pair.theirs[0].sent_id) for pair in pairs] == [
        (1, 1, "2"),
        (2, 0, "unknown"),
        (2, 1, "3"),
    ]


def test_a_fragment_may_split_and_join_its_sentences():
    mine = [
        tree("a/0/root b/1/dep", "1"),
        tree("c/0/root", "2"),
        tree("d/0/root", "3"),
        tree("e/0/root", "4"),
    ]
    fragment = [tree("a/0/root", "1"), tree("b/0/root", "1b"), tree("c/0/root d/1/dep", "2")]
    pairs = pair_fragment(mine, fragment)
    assert [(pair.start, len(pair.mine), len(pair.theirs)) for pair in pairs] == [(0, 1, 2), (1, 2, 1)]


def test_what_a_fragment_left_out_is_kept_and_what_it_adds_arrives():
    mine = as_draft(tree("a/0/root", "1", ["# newpar", "# text_en = one"]))
    [untouched] = pair_fragment([mine], [tree("a/0/root", "1")])
    assert untouched.theirs == (mine,)
    [corrected] = pair_fragment([mine], [tree("a/0/other", "1", ["# remark = hm"])])
    assert corrected.theirs[0].comments == ("# newpar", "# text_en = one", "# sent_id = 1", "# remark = hm")
    [approved] = pair_fragment([mine], [approve(mine)])
    assert is_approved(approved.theirs[0])


def test_an_exported_fragment_that_comes_back_untouched_has_no_difference():
    tight = set_column(tree("a/0/root", "1", ["# text = a"]), NodeId(1), "misc", "SpaceAfter=No")
    mine = [tight, tree("b/0/root", "2"), tree("c/0/root", "3", ["# newpar", "# text = c"])]
    fragment = parse_treebank(export([mine[0], mine[2]], Format.CONLLU).text).sentences
    assert "SpaceAfter" not in fragment[0].source
    assert [pair.theirs for pair in pair_fragment(mine, fragment)] == [(mine[0],), (mine[2],)]


def test_plus_columns_survive_a_round_trip_through_ten_columns():
    header = "# global.columns = ID FORM UPOS HEAD DEPREL NE\n"
    mine = parse_treebank(header + "# sent_id = 1\n1\tRome\tX\t0\troot\tB-LOC\n\n").sentences
    [pair] = pair_fragment(mine, [tree("Rome/0/root/PROPN", "1")])
    assert (pair.theirs[0].words[0].upos, pair.theirs[0].words[0].extra) == ("PROPN", ("B-LOC",))
