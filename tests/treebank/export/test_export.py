import pytest

from tests.treebank.samples import CAT, GAPPED, LETTER, MARKET, SAMPLES, conllu, level_2_errors, sentence
from workbench.errors import WorkbenchError
from workbench.treebank import edits, review
from workbench.treebank.conllu import parse_treebank, read_treebank
from workbench.treebank.export import Format, Split, export
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence

[RAW] = raw_sentences("Not parsed yet.", prefix="t")
HEADER = "# sent_id = x\n# text = Go\n"
GO = "1 Go go VERB _ _ 0 root"


def test_valid_sentences_are_exported_as_they_are():
    assert export([LETTER, GAPPED]) == (LETTER.source + GAPPED.source, 2, ())


@pytest.mark.parametrize(
    ("sentences", "remark"),
    [
        ([Sentence.from_source(MARKET.source.replace("é", "e\u0301"))], "NFC"),
        ([Sentence.from_source(MARKET.source.replace("_\n", "_\tB-PER\n"))], "columns after the tenth"),
        ([Sentence.from_source(MARKET.source.replace("VERB\t_", "VERB \t"))], "stray spaces"),
        ([sentence(f"{HEADER}{GO} 0 root")], "PHEAD"),
        ([sentence(f"{HEADER}1 Go go VERB _ VerbForm=Fin|Mood=Imp 0 root")], "Sorted"),
        ([Sentence.from_source(MARKET.source.replace("case\t_\t_", "case\t_\tSpaceAfter=No"))], "multiword"),
        ([sentence(f"# text = Go\n{HEADER}{GO}")], "repeated or padded"),
        ([MARKET.with_comment("text", None)], "text comment"),
        ([MARKET.with_comment("text", "Something else")], "text comment"),
        ([LETTER.with_comment("text", "Ann read a letter from Rome .")], "text comment"),
        ([MARKET.with_comment("sent_id", None)], "missing sent_id"),
        ([MARKET, MARKET, MARKET.with_comment("sent_id", "fr-1-2")], "repeated sent_id"),
        ([MARKET.with_comment("sent_id", "my text/1/2")], "spaces or slashes"),
        ([LETTER, MARKET], "DEPS everywhere or nowhere"),
        ([CAT, MARKET.with_comment("newpar", "")], "end of a paragraph"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_the_validator_would_reject_is_mended_and_reported(sentences, remark):
    assert level_2_errors("".join(each.source for each in sentences))
    exported = export(sentences)
    assert level_2_errors(exported.text) == []
    [line] = exported.report
    assert remark in line


def test_only_approved_sentences_keep_their_document_and_paragraph():
    sentences = [review.as_draft(LETTER), review.flag(GAPPED), review.approve(review.as_draft(MARKET))]
    exported = export(sentences, only_approved=True)
    assert exported.text == "# newdoc id = post\n# newpar id = post-p2\n" + MARKET.source
    assert exported.report == (
        "Left out, as not approved: 2 sentences (post-1, post-2).",
        "Removed review comments: 1 sentence (fr-1).",
    )


def test_raw_and_broken_sentences_are_left_out_and_incomplete_ones_named():
    report = export([RAW, sentence("1 a\n3 b"), edits.detach(CAT, 1)]).report
    assert [line.partition(":")[0] for line in report] == [
        "Left out, as not parsed yet",
        "Left out, as unreadable",
        "Not valid UD yet, for words without a head or a relation",
    ]


def test_kept_review_comments_still_hold_after_a_mend():
    draft = review.as_draft(MARKET)
    exported = parse_treebank(export([LETTER, draft, RAW], keep_review=True).text).sentences
    assert exported[1].body != draft.body
    assert [*map(review_of, exported)] == [Review.FINISHED, Review.DRAFT, Review.RAW]


def test_conllx_says_what_it_cannot_hold():
    exported = export([edits.join_words(MARKET, 1, 2)], Format.CONLLX)
    assert exported.text == conllu("""
        1 Léa_vient venir VERB _ _ 0 root
        2 de de ADP _ _ 4 case
        3 le le DET _ _ 4 det
        4 marché marché NOUN _ _ 1 obl
    """)
    assert [line.split()[1] for line in exported.report] == ["comments,", "multiword", "_"]


def test_text_is_a_sentence_a_line_in_paragraphs():
    assert export([LETTER, CAT, RAW], Format.TEXT).text == f"{LETTER.text}\n{CAT.text}\n\nNot parsed yet.\n"


def numbered(count, per_document=10):
    rows = ("# newdoc\n" * (number % per_document == 0) + f"1 w{number}" for number in range(count))
    return [*map(sentence, rows)]


def test_a_split_is_a_partition_that_the_seed_fixes():
    sentences = numbered(100)
    parts = Split(1, dev=0.1, test=0.2).divide(sentences, range(100))
    assert [*map(len, parts)] == [70, 10, 20]
    assert sorted(index for part in parts for index in part) == [*range(100)]
    assert (
        parts
        == Split(1, 0.1, 0.2).divide(sentences, range(100))
        != Split(2, 0.1, 0.2).divide(sentences, range(100))
    )


def test_repeated_sentences_and_whole_documents_stay_together():
    for part in Split(3).divide(numbered(50) * 2, range(100)):
        assert {index + 50 for index in part if index < 50} == {index for index in part if index >= 50}
    for part in Split(3, whole_documents=True).divide(numbered(100), range(100)):
        assert len(part) == 10 * len({index // 10 for index in part})


def test_no_part_of_a_split_is_empty():
    assert [*map(len, Split(1).divide(SAMPLES, range(3)))] == [1, 1, 1]
    assert Split(1, dev=0).parts == ["train", "test"]
    with pytest.raises(WorkbenchError, match="at least 3 different sentences, not 2"):
        Split(1).divide(SAMPLES, range(2))


@pytest.mark.parametrize("name", ["en_ewt", "cs_pud", "cy_ccg"])
def test_subtrees_and_halves_of_public_trees_are_valid(shared, name):
    sentences = read_treebank(shared / "treebanks" / name / "test.conllu").sentences
    chosen = [each for each in sentences if len(each.tokens()) > 4 and (each.multiwords or each.empty_nodes)][
        :15
    ]
    parts = [edits.subtree(each, word) for each in chosen for word in (2, 4)]
    parts += [
        part for each in chosen for part in edits.split_sentence(each, each.tokens()[3].words[0].id.word)
    ]
    assert level_2_errors(export(parts).text) == []
