import itertools
import subprocess
import sys
from xml.etree import ElementTree

import conllu
import networkx
import pytest

import workbench
from workbench import Parser, Pipeline, Segmenter, Sentence, Tagger, Treebank, WorkbenchError
from workbench.locations import RESOURCES

EXAMPLES = RESOURCES / "lessons" / "examples.conllu"


@pytest.fixture(scope="module")
def small():
    return Pipeline("en-lstm")


def test_importing_loads_no_torch_and_parsing_needs_no_qt():
    program = (
        "import sys; sys.modules['PySide6'] = None\n"
        "from workbench import *\n"
        "Sentence(['Hi']).to_svg(); print('torch' in sys.modules)\n"
        "print(Pipeline('en-lstm').parse('Dogs bark.')[0].word(2).deprel)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["False", "root"]


def test_only_the_listed_names_are_offered():
    assert all(getattr(workbench, name).__doc__ for name in dir(workbench))
    assert not hasattr(workbench, "Annotator")


def test_a_treebank_writes_back_all_but_the_edited_line(tmp_path):
    data = EXAMPLES.read_bytes().replace(b"\n", b"\r\n")
    (path := tmp_path / "windows.conllu").write_bytes(data)
    treebank = Treebank.read(path)
    treebank[0] = treebank[0].set(1, lemma="changed", feats={"b": "2", "A": "1"})
    treebank.write(path)
    [new] = [b for a, b in zip(data.split(b"\r\n"), path.read_bytes().split(b"\r\n"), strict=True) if a != b]
    assert new.split(b"\t")[2:6:3] == [b"changed", b"A=1|b=2"]


def test_printed_sentences_are_conllu_to_another_reader(small, capsys):
    parsed = small.parse("Cats don't swim. They <hate> it & run.")
    for sentence in parsed:
        print(sentence)
    print(parsed)
    theirs = conllu.parse(capsys.readouterr().out)
    assert [tree.metadata["text"] for tree in theirs] == [sentence.text for sentence in parsed] * 2
    assert Treebank.from_string(str(parsed)) == parsed


def test_jupyter_and_networkx_get_the_words_as_they_are(small):
    sentence = small.parse(["<script>", "&", "dogs", "bark"])
    assert "<script>" in "".join(ElementTree.fromstring(sentence._repr_svg_()).itertext())
    assert "and 2 more" in Treebank([sentence] * 12)._repr_html_()
    graph = sentence.to_networkx()
    assert networkx.is_arborescence(graph)
    assert [graph.nodes[node]["form"] for node in graph] == ["ROOT", "<script>", "&", "dogs", "bark"]


def test_a_stream_keeps_its_order_and_reads_only_a_little_ahead(small):
    numbers = itertools.count()
    texts = (f"We counted {number} sheep, {'very ' * 3}{'slowly' * 150}." for number in numbers)
    assert [s.word(3).form for s in itertools.islice(small.stream(texts), 40)] == list(map(str, range(40)))
    assert next(numbers) < 200


def test_finished_work_is_left_alone_and_blank_text_gives_nothing(small):
    treebank = Treebank(sentence for sentence in Treebank.read(EXAMPLES) if sentence.approved)
    assert len(treebank) > 10
    assert small.parse(treebank) == treebank
    assert (small.segment(" \n"), small.tag(""), len(small.parse(""))) == ([], [], 0)


def test_scores_are_those_of_predictions_and_not_of_the_gold_columns(small, tmp_path):
    [right] = small.parse("The dog chased a cat.")
    wrong = Treebank([right.attach(5, 3, "obl").set(2, upos="VERB").approve()])
    assert Parser(small).evaluate(wrong) == {"UPOS": 83.33, "UAS": 100.0, "LAS": 83.33}
    assert Tagger(small).evaluate(wrong)["UPOS"] == 83.33
    assert Segmenter(small).evaluate(Treebank([right.join_words(5, 6)])) == {
        "P": 66.67,
        "R": 80.0,
        "F": 72.73,
    }
    (tmp_path / "gold.txt").write_text("他 是 学 生 。\n", encoding="utf-8")
    assert Segmenter.load("zh-word").evaluate(tmp_path / "gold.txt")["R"] == 60


@pytest.mark.parametrize(
    ("attempt", "error", "cause"),
    [
        (lambda: Pipeline("klingon"), WorkbenchError, "no model called klingon"),
        (lambda: Pipeline("en", "en-lstm"), WorkbenchError, "each a parser"),
        (lambda: Pipeline("en", decoder="best"), WorkbenchError, "no decoder best"),
        (lambda: Pipeline("en-lstm", device="gpu"), WorkbenchError, "gpu is not a device"),
        (lambda: Pipeline("en-lstm", tagger="zh-word"), WorkbenchError, "gives no tags"),
        (lambda: Parser.load("zh-word"), WorkbenchError, "kind segmenter, which a Parser cannot use"),
        (lambda: Segmenter.train(RESOURCES / "configs/tagger.ini", "x"), WorkbenchError, "kind tagger"),
        (lambda: Sentence("Dogs bark"), TypeError, "not text"),
        (lambda: Sentence([("Dogs", "NOUN", 2)]), TypeError, "pair of a word and its tag"),
        (lambda: Sentence([]), WorkbenchError, "1 to 10,000 words"),
        (lambda: Sentence(["a\tb"]), WorkbenchError, "tab"),
        (lambda: Sentence(["a"]).word(0), WorkbenchError, "no word 0"),
        (lambda: Sentence(["a"]).set(1, pos="X"), WorkbenchError, "no column 'pos'"),
        (lambda: Sentence(["a"]).with_comment("a\nb", "c"), WorkbenchError, "comment's key"),
        (lambda: Treebank(["text"]), TypeError, "expected a Sentence"),
    ],
)
def test_a_mistake_is_named(attempt, error, cause):
    with pytest.raises(error, match=cause):
        attempt()
