"""Text as people bring it: documents, hyphenated lines and legacy encodings, whole and as a stream."""

import io

import docx
import pytest
from matplotlib.figure import Figure

from workbench.treebank.errors import FormatError
from workbench.treebank.extraction import extract_text
from workbench.treebank.paragraphs import paragraphs
from workbench.treebank.search import compile_query
from workbench.treebank.streaming import CHUNK_BYTES, as_plain_text, chunks_of, text_stretches

PARAGRAPHS = ["The café’s cat slept", "Rain fell & stopped."]
HTML = """<!DOCTYPE html><html><head><title>x</title><style>p {}</style></head><body><nav>Home</nav>
<h1>The <b>café</b>’s
cat slept</h1><script>go()</script><ul><li>Rain fell &amp; stopped.</li></ul></body></html>""".encode()
RTF = rb"{\rtf1\ansi\ansicpg1252 The {\b caf\'e9}\'92s cat slept\par Rain fell & stopped.}"


def word_file():
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading(PARAGRAPHS[0])
    document.add_table(1, 1).cell(0, 0).text = PARAGRAPHS[1]
    document.save(saved)
    return saved.getvalue()


def pdf_file(*lines):
    figure, saved = Figure(), io.BytesIO()
    for height, line in lines:
        figure.text(0.1, height, line)
    figure.savefig(saved, format="pdf")
    return saved.getvalue()


def streamed(data, name="x.txt"):
    remarks = []
    chunks, encoding = as_plain_text(chunks_of(io.BytesIO(data)), name, None, remarks.append)
    stretches = text_stretches(chunks, name, prefix="s", encoding=encoding, say=remarks.append)
    return [block.text for stretch in stretches for block in stretch.blocks], remarks


@pytest.mark.parametrize(
    ("data", "kind"), [(HTML, "HTML"), (RTF, "RTF"), (word_file(), "Word")], ids=["html", "rtf", "word"]
)
def test_a_document_gives_its_paragraphs(data, kind):
    assert list(paragraphs(extract_text(data).text)) == PARAGRAPHS
    assert streamed(data) == (PARAGRAPHS, [f"read as {kind}."])


def test_a_pdf_gives_its_paragraphs_without_the_page_number():
    lines = [
        "A heron stood in the shal-",
        "low water by the old mill",
        "and waited there for fish.",
        "Then it flew off to a tree.",
    ]
    data = pdf_file(*zip((0.9, 0.87, 0.84, 0.78), lines, strict=True), (0.05, "7"))
    assert streamed(data)[0] == [
        "A heron stood in the shallow water by the old mill and waited there for fish.",
        lines[3],
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf_file(), "this PDF has no text"),
        (b"%PDF-1.4 cut", "cannot be read as PDF"),
        (b"\xd0\xcf\x11\xe0", "old .doc"),
    ],
    ids=["scan", "damaged", "doc"],
)
def test_a_document_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(FormatError, match=cause):
        extract_text(data)


@pytest.mark.parametrize(
    ("typeset", "mended"),
    [
        ("the uni-\nversity is well-\nknown", "the university is well-known"),
        ("a dif\u00adﬁ\u00ad\ncult one", "a difficult one"),
        ("An Anglo-\nSaxon of the 1990-\n1995 team", "An Anglo-Saxon of the 1990-1995 team"),
        ("They co-operate, and we co-\noperate", "They co-operate, and we co-operate"),
        ("Its impor-\ntant morphosyn-\ntax", "Its important morphosyntax"),
        ("Il viendra peut-\nêtre", "Il viendra peut-être"),
        ("Die Sprachen der Spra-\nchen", "Die Sprachen der Sprachen"),
    ],
)
def test_line_end_hyphens(typeset, mended):
    assert list(paragraphs(typeset)) == [mended]


@pytest.mark.parametrize("before", range(CHUNK_BYTES - 3, CHUNK_BYTES + 1))
def test_a_character_across_two_chunks(before):
    filler = (b"Nothing here.\n\n" * 14_000)[: before - 2] + b"\n\n"
    texts, remarks = streamed(filler + "猫 is “cat”.".encode())
    assert (texts[-1], remarks) == ("猫 is “cat”.", [])


@pytest.mark.parametrize(
    ("data", "text", "remarks"),
    [
        (b"We can\x92t stay.\r\n", "We can’t stay.", ["read as cp1252; if that is wrong, give --encoding."]),
        (b"Type ~{ab~} here.", "Type ~{ab~} here.", []),
        (b"The end.\r\n\x1a", "The end.", []),
    ],
)
def test_encodings_that_are_easily_mistaken(data, text, remarks):
    assert streamed(data) == ([text], remarks)
    assert extract_text(data).text.strip() == text


def test_a_stray_byte_in_utf8_is_named():
    with pytest.raises(FormatError, match="line 2: this is not utf-8, because of the byte 0x92"):
        streamed("“It’s a crêpe,” he said.\n".encode() + b"We can\x92t stay.\n")


@pytest.mark.parametrize(
    "expression",
    [
        "a{4000000000}",
        "((a{999}){999}){999}",
        "(?:[)]b{500}){500}",
        r"(b{500}[\])]){500}",
        "(?x)(b{500}) { 500 }",
        "(b{500})(?#note){500}",
    ],
)
def test_a_huge_repeat_is_refused(expression):
    with pytest.raises(Exception, match="repeats over 100,000 times"):
        compile_query(f'X [form=re"{expression}"]')
    compile_query('X [form=re"a{99}b{99}c{99}"]')


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("gb2312", "gbk", "他在银行工作。"),
        ("Shift_JIS", "cp932", "彼は銀行で働く。"),
        ("windows-1251", "cp1251", "Он работает в банке."),
        ("iso-8859-1", "cp1252", "Él está aquí."),
        ("iso-8859-1", "utf-8", "Él está aquí."),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares(declared, encoding, text):
    page = f'<html><head><meta charset="{declared}"><style>{"p {margin: 0} " * 500}</style></head><p>{text}'
    assert streamed(page.encode(encoding))[0] == [text]


def test_a_page_of_unclosed_tags_is_read_whole_or_refused():
    page = "<html><body>" + "".join(f"<font size=2>Line {number}.<p>" for number in range(300))
    assert streamed(page.encode())[0] == [f"Line {number}." for number in range(300)]
    with pytest.raises(FormatError, match="nested too deeply"):
        extract_text(b"<html>" + b"<div>" * 3000 + b"Text")


def test_wordpad_ends_a_file_with_a_nul():
    assert streamed(RTF + b"\r\n\0")[0] == PARAGRAPHS
