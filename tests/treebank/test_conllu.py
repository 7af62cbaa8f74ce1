import csv
import io

import conllu as independent_reader
import pytest

from tests.treebank.samples import CAT, GAPPED, LETTER, column, sentence
from workbench.treebank import edits, limits
from workbench.treebank.conllu import TreebankFile, looks_like_treebank, parse_treebank, read_treebank
from workbench.treebank.errors import FormatError
from workbench.treebank.sentence import NodeId

QUOTED = sentence("""
    # text = "New York", then
    1 " " PUNCT _ _ 2 punct _ SpaceAfter=No
    2 New~York New~York PROPN _ _ 0 root _ SpaceAfter=No
    3 " " PUNCT _ _ 2 punct _ SpaceAfter=No
    4 , , PUNCT _ _ 5 punct
    5 then then ADV _ _ 2 advmod
""")
SENTENCES = (GAPPED, QUOTED, CAT)
CLEAN = "".join(each.source for each in SENTENCES)

KEPT_SPELLINGS = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 6),
    "extra blank lines": "\n \n" + CLEAN.replace("\n\n", "\n\t\n\xa0\n\n"),
    "no final newline": CLEAN.rstrip(),
    "no final blank line": CLEAN[:-1],
    "joined windows files": "".join("\ufeff" + each.source for each in SENTENCES),
    "trailing spaces": CLEAN.replace("_\n", "_ \n"),
}


def through_spreadsheet(text, quoting):
    saved = io.StringIO()
    rows = ([*line.split("\t"), *[""] * 10][:10] for line in text.split("\n")[:-1])
    csv.writer(saved, delimiter="\t", quoting=quoting).writerows(rows)
    return saved.getvalue()


NORMALISED_SPELLINGS = {
    "spaces for tabs": CLEAN.replace("\t", "    "),
    "one line with single spaces": CLEAN.replace("5\tthen\tthen\tADV\t", "5 then then ADV "),
    "spreadsheet": through_spreadsheet(CLEAN, csv.QUOTE_MINIMAL),
    "spreadsheet quoting all": through_spreadsheet(CLEAN, csv.QUOTE_ALL),
}


def relabelled(sentences, index):
    changed = list(sentences)
    changed[index] = edits.set_column(changed[index], NodeId(1), "upos", "CHANGED")
    return changed


@pytest.mark.parametrize(
    "text",
    [*KEPT_SPELLINGS.values(), *NORMALISED_SPELLINGS.values()],
    ids=[*KEPT_SPELLINGS, *NORMALISED_SPELLINGS],
)
def test_each_spelling_reads_as_the_clean_file_and_saves_back(text):
    treebank = parse_treebank(text)
    assert treebank.sentences == SENTENCES
    assert treebank.to_bytes(list(treebank.sentences)) == text.encode()
    assert looks_like_treebank(text.encode())


@pytest.mark.parametrize("index", range(3))
@pytest.mark.parametrize("spelling", KEPT_SPELLINGS)
def test_an_edit_changes_only_its_line(spelling, index):
    treebank = parse_treebank(KEPT_SPELLINGS[spelling])
    saved = treebank.to_bytes(relabelled(treebank.sentences, index))
    pairs = zip(treebank.data.splitlines(True), saved.splitlines(True), strict=True)
    [changed] = [new for old, new in pairs if old != new]
    assert b"\tCHANGED\t" in changed
    assert not treebank.notices


@pytest.mark.parametrize("spelling", KEPT_SPELLINGS)
def test_sentences_can_be_added_moved_and_removed(spelling):
    treebank = parse_treebank(KEPT_SPELLINGS[spelling])
    first, second, third = treebank.sentences
    for sentences in ([first, second, third, LETTER], [third, LETTER, first], [second], []):
        saved = parse_treebank(treebank.to_bytes(sentences))
        assert list(saved.sentences) == sentences
        assert saved.first_lines() == treebank.first_lines(sentences)


@pytest.mark.parametrize("spelling", NORMALISED_SPELLINGS)
def test_an_edited_save_normalises_with_a_notice(spelling):
    treebank = parse_treebank(NORMALISED_SPELLINGS[spelling], "mine.conllu")
    edited = relabelled(treebank.sentences, 0)
    assert treebank.to_bytes(edited).decode().replace("\r", "") == "".join(each.source for each in edited)
    assert "mine.conllu" in treebank.notices[0]


def test_appending_leaves_the_last_line_alone():
    text = CAT.source.rstrip() + "\t"
    treebank = parse_treebank(text)
    assert treebank.to_bytes([*treebank.sentences, LETTER]).decode() == f"{text}\n\n{LETTER.source}"


def test_a_broken_sentence_is_saved_as_it_was():
    broken = "# sent_id = bad\n1\tonly\tthree\nstray text\n\n"
    treebank = parse_treebank(LETTER.source + broken + CAT.source)
    edited = relabelled(treebank.sentences, 2)
    assert [bool(each.problem) for each in edited] == [False, True, False]
    assert treebank.first_lines()[1] + edited[1].problem_line == 13
    assert treebank.to_bytes(edited).decode() == LETTER.source + broken + edited[2].source


PLUS = """\
# global.columns = ID FORM NER HEAD DEPREL
# sent_id = 1
1\tOslo\tB-LOC\t2\tnsubj
2\tsleeps\tO\t0\troot

"""


def test_plus_columns_survive_edits():
    treebank = parse_treebank(PLUS)
    [read] = treebank.sentences
    assert (read.words[0].head, read.words[0].extra, treebank.layout.extra_columns) == (
        2,
        ("B-LOC",),
        ("NER",),
    )
    saved = treebank.to_bytes([edits.insert_word(read, 2, "late")]).decode()
    assert saved == PLUS[:-1] + "3\tlate\t_\t2\tdep\n\n"


def test_a_plus_file_gains_a_column_rather_than_lose_an_edit():
    treebank = parse_treebank(PLUS)
    edited = relabelled(treebank.sentences, 0)
    reread = parse_treebank(treebank.to_bytes(edited))
    assert list(reread.sentences) == edited
    assert reread.layout.columns[-1] == "UPOS"


def test_conllx_with_eight_columns_stays_so():
    text = "1\tOslo\t_\tN\tN\t_\t2\tSBJ\n2\tsleeps\t_\tV\tV\t_\t0\tROOT\n\n"
    treebank = parse_treebank(text)
    assert column(treebank.sentences[0], "deprel") == "SBJ ROOT"
    assert treebank.to_bytes(relabelled(treebank.sentences, 0)).decode() == text.replace("N\tN", "CHANGED\tN")


def test_only_a_line_feed_ends_a_line():
    odd = sentence("# text = a\u2028b\x85c\n1 a")
    assert parse_treebank(odd.source).sentences == (odd,)


@pytest.mark.parametrize("blank", [b"", b"\n\n", b"\xef\xbb\xbf", b" "])
def test_an_empty_file_has_no_sentences_and_can_take_some(blank):
    treebank = parse_treebank(blank)
    assert (treebank.sentences, treebank.to_bytes([])) == ((), blank)
    assert parse_treebank(treebank.to_bytes([CAT])).sentences == (CAT,)


def test_a_new_file_is_standard():
    assert TreebankFile().to_bytes(SENTENCES) == CLEAN.encode()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "x: this is a binary file"),
        (CLEAN.encode("utf-16"), "x, line 1: this is UTF-16"),
        (CLEAN.encode("gb18030"), "x, line 24: this is not UTF-8"),
        (b"\nJust some prose.\n", "x, line 2: this is not CoNLL"),
        (b"# global.columns = FORM NER\nOslo\tB\n", "x, line 1: global.columns must name ID"),
    ],
    ids=["binary", "utf-16", "gb18030", "prose", "columns"],
)
def test_a_refusal_names_the_file_and_the_cause(data, message):
    with pytest.raises(FormatError, match=message):
        parse_treebank(data, "x")


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TREEBANK_BYTES", 100)
    (tmp_path / "big.conllu").write_bytes(CLEAN.encode())
    with pytest.raises(FormatError, match="over the limit"):
        read_treebank(tmp_path / "big.conllu")


def test_public_treebanks_save_back_byte_for_byte(shared):
    for path in (shared / "treebanks").glob("*/*.conllu"):
        treebank = read_treebank(path)
        assert TreebankFile().to_bytes(treebank.sentences) == path.read_bytes(), path
        assert all(each.replace(words=each.words) == each for each in treebank.sentences[::20]), path


def test_another_reader_finds_the_same_words(shared):
    for ours in read_treebank(shared / "treebanks/cs_pud/test.conllu").sentences[:100]:
        theirs = [token for token in independent_reader.parse(ours.source)[0] if isinstance(token["id"], int)]
        assert [(word.form, word.head) for word in ours.words] == [(t["form"], t["head"]) for t in theirs]


def test_public_format_cases(shared):
    cases = shared / "format-cases"
    clean = read_treebank(cases / "same-as-clean/clean.conllu").sentences
    for path in cases.rglob("*.conll*"):
        treebank = read_treebank(path)
        assert treebank.to_bytes(list(treebank.sentences)) == path.read_bytes(), path
        assert all(each.problem or each.replace(words=each.words) == each for each in treebank.sentences), (
            path
        )
        if path.parent.name == "same-as-clean":
            assert treebank.sentences == clean, path
        if path.parent.name in ("keep-as-is", "valid"):
            assert not any(each.problem for each in treebank.sentences), path
