import textwrap

import pytest

from workbench.treebank.decoding import decode_text
from workbench.treebank.errors import FormatError
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Review, review_of

PROSE = (
    "The ferry left the harbour at dawn with forty passengers on board. Dr. Okafor, who was well-known "
    "in the islands, stood at the rail and counted the gulls. Nobody spoke until the town was out of sight."
)
SECOND = "By noon the wind had dropped, and the captain let the children take turns at the wheel."
CHINESE = (
    "渡輪在黎明時分離開港口，船上有四十名乘客。"
    "醫生站在欄杆旁邊數著海鷗，直到1998年建成的燈塔消失，也沒有人說話。"
)


def texts(text, layout="text"):
    return [block.text for block in raw_sentences(text, layout=layout, prefix="t")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"])
def test_the_encoding_is_detected(encoding):
    assert decode_text(CHINESE.encode(encoding))[0] == CHINESE


def test_a_late_accent_counts_in_detection():
    text = "plain words " * 30_000 + "café"
    assert decode_text(text.encode())[0] == text


def test_a_given_encoding_is_used():
    assert decode_text("café".encode("cp1252"), "cp1252") == ("café", "cp1252")


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), None, "binary"),
        (b"one\ntwo\0", "utf-8", "line 2: the control character U.0000"),
        (b"one\ncaf\xe9", "utf-8", "line 2: this is not utf-8"),
        (b"one", "klingon", "not an encoding"),
    ],
    ids=["binary", "control", "wrong", "unknown"],
)
def test_what_is_not_text_is_refused(data, encoding, message):
    with pytest.raises(FormatError, match=message):
        decode_text(data, encoding)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [30, 45, 72, 100])
def test_hard_wrapped_text_reads_like_unwrapped(width, newline):
    wrapped = f"The Crossing\n\n{textwrap.fill(PROSE, width)}\n\n{textwrap.fill(SECOND, width)}\n"
    assert texts(wrapped.replace("\n", newline)) == ["The Crossing", PROSE, SECOND]


def test_headings_and_indents_start_paragraphs_without_blank_lines():
    paragraphs = (textwrap.fill(each, 50, initial_indent="    ") for each in (PROSE, SECOND))
    assert texts("\n".join(["Chapter One", *paragraphs])) == ["Chapter One", PROSE, SECOND]


@pytest.mark.parametrize("width", [16, 20, 37])
def test_wrapped_chinese_gains_no_spaces(width):
    assert texts("\n".join(textwrap.wrap(CHINESE, width))) == [CHINESE]


@pytest.mark.parametrize(
    "lines",
    [
        [PROSE, SECOND, "The end"],
        ["It rained all day in the hills.", "We stayed in and played cards.", "Nobody minded that at all."],
        ["show me all the flights to oslo on monday", "list fares", "which one is cheapest"],
        ["Pack these:", "- a warm coat and a hat", "- some bread and cheese"],
    ],
)
def test_lines_that_are_not_wrapped_stay_apart(lines):
    assert texts("\n".join(lines)) == lines


def test_blocks_are_raw_normalised_and_uniquely_named():
    first, second = raw_sentences(
        "Zoe\u0308 ran.\n\n# Not a comment", prefix="my notes", taken={"my_notes-4.2"}
    )
    assert first.comments == ("# newpar", "# sent_id = my_notes-5", "# text = Zoë ran.", "# review = raw")
    assert [word.form for word in second.words] == ["#", "Not", "a", "comment"]
    assert review_of(second) is Review.RAW


def test_lines_are_never_joined():
    blocks = raw_sentences("The cat sat on\nthe mat\n\nDone", layout="tokens", prefix="t")
    assert [(block.text, block.comment("newpar")) for block in blocks] == [
        ("The cat sat on", ""),
        ("the mat", None),
        ("Done", ""),
    ]
    assert blocks[0].comment("input") == "tokens"


def test_blank_text_gives_nothing():
    assert texts(decode_text(b"")[0]) == texts(" \n\u3000\n") == []


@pytest.mark.parametrize(("passage", "joint"), [(PROSE, " "), (CHINESE, "")])
def test_a_long_paragraph_is_cut_at_sentence_ends(passage, joint):
    paragraph = joint.join([passage] * 400)
    blocks = raw_sentences(paragraph, prefix="t")
    assert joint.join(block.text for block in blocks) == paragraph
    assert all(block.text[-1] in ".。" and len(block.text) < 6_000 for block in blocks)
    assert [block.comment("newpar") for block in blocks[:2]] == ["", None]


def test_the_limit_on_a_sentence():
    assert len(raw_sentences("word " * 5_000, prefix="t")[0].words) == 5_000
    with pytest.raises(FormatError, match=r"notes\.txt, line 3: over 10,000 words"):
        raw_sentences("Title\n\n" + "word " * 10_001, prefix="t", name="notes.txt")
