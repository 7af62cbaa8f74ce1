import pytest

from tests.treebank.samples import CAT, GAPPED, LETTER, MARKET, SINGING, column, level_2_errors
from workbench.treebank import edits, review
from workbench.treebank.edits import EditError
from workbench.treebank.markers import markers_of
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Pin, Review, pins_of, review_of


def test_a_split_gives_two_valid_sentences():
    first, second = edits.split_sentence(GAPPED, 7, taken={"post-2-2"})
    assert first.comments == ("# newpar id = post-p2", "# sent_id = post-2", "# text = Bo didn't eat figs,")
    assert second.comments == ("# sent_id = post-2-3", "# text = Cy dates.")
    assert column(second, "head") == "0 _ 1 1"
    assert level_2_errors(first.source + second.source) == []


def test_a_join_keeps_the_paragraph_and_a_split_restores_it():
    joined = edits.join_sentences(LETTER, GAPPED)
    assert joined.comments == (*LETTER.comments[:2], f"# text = {LETTER.text} {GAPPED.text}")
    assert joined.words[7].misc == "CxnElt=11:Clause.Subject|NewPar=Yes"
    assert (joined.words[10].head, joined.words[10].deps) == (2, "2:parataxis")
    assert level_2_errors(joined.source) == []
    first, second = edits.split_sentence(joined, 8)
    assert (first, second.body, markers_of(second)) == (LETTER, GAPPED.body, ["# newpar"])


def test_a_join_runs_translations_on_and_loses_no_comment():
    first = CAT.with_comment("text_en", "The kitten slept.")
    joined = edits.join_sentences(first, CAT.with_comment("text_en", "Again.").with_comment("speaker", "B"))
    assert joined.text == CAT.text * 2
    assert joined.comments[2:] == ("# text_en = The kitten slept. Again.", "# speaker = B")


def test_finished_work_joined_to_a_draft_is_safe_from_the_parser():
    joined = edits.join_sentences(MARKET, edits.attach(review.as_draft(CAT), 4, 3))
    assert review_of(joined) is Review.EDITED
    assert pins_of(joined) == review.all_pins(MARKET) | {Pin(9, "head")}


def test_both_parts_keep_the_review_state_and_their_own_pins():
    draft = review.flag(review.with_pins(LETTER, [Pin(1, "upos"), Pin(6, "lemma")]), "two?")
    parts = edits.split_sentence(draft, 5)
    assert [(review.note_of(part), pins_of(part)) for part in parts] == [
        ("two?", {Pin(1, "upos")}),
        ("two?", {Pin(2, "lemma")}),
    ]


def test_raw_text_is_split_and_joined_as_raw_text():
    [raw] = raw_sentences("One two three", layout="lines", prefix="t")
    first, second = edits.split_sentence(raw, 2)
    assert (second.text, review_of(second)) == ("two three", Review.RAW)
    assert edits.join_sentences(first, second) == raw
    with pytest.raises(EditError, match="not parsed"):
        edits.join_sentences(raw, CAT)


def test_documents_and_multiword_tokens_are_not_cut_across():
    with pytest.raises(EditError, match="another document"):
        edits.join_sentences(CAT, LETTER)
    with pytest.raises(EditError, match="inside the multiword token"):
        edits.split_sentence(GAPPED, 3)


@pytest.mark.parametrize(
    ("sample", "word", "text"),
    [
        (LETTER, 6, "from Rome"),
        (GAPPED, 7, ", Cy dates"),
        (GAPPED, 3, "n't"),
        (MARKET, 5, "du marché"),
        (SINGING, 4, "and danced"),
    ],
)
def test_a_subtree_is_a_valid_sentence(sample, word, text):
    subtree = edits.subtree(sample, word)
    assert subtree.comments == (f"# sent_id = {sample.sent_id}-w{word}", f"# text = {text}")
    assert level_2_errors(subtree.source) == []


def test_markers_pass_from_deleted_sentences_to_the_next():
    changes = edits.delete_sentences([LETTER, GAPPED, SINGING, CAT], [0, 1])
    assert (changes[0], changes[1], len(changes)) == ((), (), 3)
    assert changes[2][0].comments == ("# newdoc id = post", "# newpar id = post-p2", *SINGING.comments)


def test_a_deleted_paragraph_passes_on_nothing():
    assert edits.delete_sentences([GAPPED, LETTER], [0]) == {0: ()}


def test_a_sentence_inserted_at_the_start_of_a_document_starts_it():
    assert [*map(markers_of, edits.insert_before(LETTER, [CAT]))] == [["# newdoc id = post"], []]


def test_pasted_copies_get_new_ids_and_start_no_document():
    adopted = edits.adopt([LETTER, LETTER, GAPPED], [LETTER])
    assert [each.sent_id for each in adopted] == ["post-1-2", "post-1-3", "post-2"]
    assert [*map(markers_of, adopted)] == [[], [], ["# newpar id = post-p2"]]


def test_comments_may_be_typed_without_their_sign():
    assert edits.set_comments(CAT, [*CAT.comments, "", "text_en = Asleep. "]).comments[2:] == (
        "# text_en = Asleep.",
    )


def test_the_text_comment_can_respace_words_but_not_contradict_them():
    assert edits.set_comments(CAT, ["# text = 小猫 睡着了。"]).words[0].misc == "_"
    with pytest.raises(EditError, match="睡着"):
        edits.set_comments(CAT, ["# text = 小猫醒了。"])


def test_the_text_of_a_raw_block_can_be_retyped():
    [raw] = raw_sentences("Brids sing", prefix="t")
    retyped = edits.set_comments(raw, [line.replace("Brids", "All birds") for line in raw.comments])
    assert column(retyped, "form") == "All birds sing"
