"""Read in stretches, an input gives what it gives when it is read whole."""

import io
import random
import textwrap

import pytest

from workbench.locations import RESOURCES
from workbench.treebank import streaming
from workbench.treebank.errors import FormatError
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.streaming import chunks_of, text_stretches, treebank_stretches

TREEBANK = (RESOURCES / "lessons" / "examples.conllu").read_bytes()


@pytest.fixture(autouse=True)
def _small_chunks(monkeypatch):
    monkeypatch.setattr(streaming, "CHUNK_BYTES", 3001)


def prose(count):
    chance, words = random.Random(1), ["these", "owls", "never", "slept", "under", "naïve", "bridges"]
    sentences = (
        " ".join(chance.choices(words, k=chance.randint(5, 25))).capitalize() + "." for _ in range(3 * count)
    )
    return [" ".join(next(sentences) for _ in range(3)) for _ in range(count)]


def streamed(data, **options):
    stretches = list(text_stretches(chunks_of(io.BytesIO(data)), "a.txt", prefix="s", **options))
    assert len(stretches) > 2
    return [block for stretch in stretches for block in stretch.blocks]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")])
@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("\n\n".join(textwrap.fill(paragraph) for paragraph in prose(60)), "text"),
        ("\n".join(prose(60)), "text"),
        ("\n".join(line + "\n" * (number % 3 == 0) for number, line in enumerate(prose(200))), "lines"),
    ],
    ids=["wrapped", "a paragraph a line", "lines"],
)
def test_text(text, layout, encoding, line_end):
    data = text.replace("\n", line_end).encode(encoding)
    assert streamed(data, layout=layout) == raw_sentences(text, layout=layout, prefix="s")


def test_one_endless_line_is_cut_between_sentences_and_stays_one_paragraph():
    blocks = streamed((text := " ".join(prose(80))).encode())
    assert " ".join(block.text for block in blocks) == text
    assert all(block.text.endswith(".") for block in blocks)
    assert sum("# newpar" in block.comments for block in blocks) == 1


def test_the_encoding_is_not_settled_by_a_plain_beginning():
    chinese = "我们在图书馆学习语言学，然后一起去食堂吃饭。" * 5
    assert streamed(b"Plain words.\n\n" * 700 + chinese.encode("gb18030"))[-1].text == chinese


@pytest.mark.parametrize(
    ("fault", "cause"), [(b"\xff", "this is not utf-8"), (b"\x01", "the control character")]
)
def test_a_late_fault_is_named_by_its_line_in_the_whole(fault, cause):
    with pytest.raises(FormatError, match=f"a.txt, line 1401: {cause}"):
        streamed(b"Plain words.\n\n" * 700 + fault, encoding="utf-8")


@pytest.mark.parametrize(
    "data",
    [
        TREEBANK,
        b"\xef\xbb\xbf\n" + TREEBANK.replace(b"\n", b"\r\n")[:-4],
        TREEBANK.replace(b"\n\n", b"\n \n\n"),
    ],
    ids=["clean", "windows", "wide gaps"],
)
def test_a_treebank_comes_back_byte_for_byte(data):
    stretches = list(treebank_stretches(chunks_of(io.BytesIO(data)), "a.conllu"))
    assert len(stretches) > 2
    assert b"".join(stretch.treebank.to_bytes(stretch.blocks) for stretch in stretches) == data
    assert sum(len(stretch.blocks) for stretch in stretches) == TREEBANK.count(b"\n\n")


def test_conllu_plus_is_one_stretch():
    data = b"# global.columns = ID FORM\n" + b"1\tword\n\n" * 2000
    [stretch] = treebank_stretches(chunks_of(io.BytesIO(data)), "a.conllup")
    assert len(stretch.blocks) == 2000
