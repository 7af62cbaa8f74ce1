import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from workbench.drawing.svg import svg_of
from workbench.drawing.tikz import latex_text, tikz_of
from workbench.drawing.tikz_canvas import tikz_of_figure
from workbench.drawing.tree_figure import FigureOptions, tree_figure
from workbench.errors import WorkbenchError
from workbench.treebank.sentence import MultiwordToken, NodeId, Sentence

AWKWARD = ["<b>", "&", "%", "$x_1$", "\\end", "{#}", "[a]", "|x|", "a--b", '"', "^~", "``it''"]


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall("{*}text")]


@pytest.mark.parametrize("top_down", [False, True])
def test_svg_keeps_words_and_labels_as_text(tree, top_down):
    sentence = tree([0] + [1] * 11, form=AWKWARD, deprel=AWKWARD)
    assert sorted(svg_texts(svg_of(sentence, FigureOptions(tree=top_down)))) == sorted(AWKWARD * 2)


def test_svg_stays_well_formed_with_a_control_character(tree):
    assert "a\ufffdb" in svg_texts(svg_of(tree([0], form=["a\x01b"])))


def test_a_row_that_no_word_fills_is_left_out(tree):
    assert "_" not in svg_texts(svg_of(tree([0, 1])))
    assert {"X", "_"} <= set(svg_texts(svg_of(tree([0, 1], upos=["X", "_"]))))


@pytest.mark.parametrize(
    ("text", "source"),
    [("<b>", r"\textless{}b\textgreater{}"), ("&", r"\symbol{38}"), ("%", r"\%"), ("$x_1$", r"\$x\_1\$")],
)
def test_latex_escapes(text, source):
    assert latex_text(text) == source


def test_tikz_numbers_right_to_left_words_from_the_left(tree):
    source = tikz_of(tree([0, 1], form=["قال", "ذلك"], deprel=["root", "obj"]))
    assert source.index("ذلك") < source.index("قال")
    assert "{2}{1}{obj}" in source
    assert "{2}{root}" in source


@pytest.mark.parametrize("wrapped", [False, True])
def test_latex_prints_every_word_as_it_is(tree, tmp_path, wrapped):
    tools = all(map(shutil.which, ["pdflatex", "pdftotext", "kpsewhich"]))
    if (
        not tools
        or subprocess.run(
            ["kpsewhich", "tikz-dependency.sty", "standalone.cls"], capture_output=True
        ).returncode
    ):
        pytest.skip("needs pdflatex with tikz-dependency and standalone, and pdftotext")
    sentence = tree([0] + [1] * 11, form=AWKWARD, upos=AWKWARD, deprel=AWKWARD, deps=["_"] * 11 + ["2:a_b"])
    sentence = sentence.replace(multiwords=[MultiwordToken(2, 3, "&%")], comments=["# text_en = 5% & $"])
    options = FigureOptions(500, translation=True, highlighted=frozenset({NodeId(2)}))
    figure = tikz_of_figure(tree_figure(sentence, options)) if wrapped else tikz_of(sentence, options)
    preamble = r"\documentclass{standalone}\usepackage{tikz-dependency}\begin{document}"
    (tmp_path / "tree.tex").write_text(f"{preamble}\n{figure}\\end{{document}}\n", encoding="utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "tree.tex"], cwd=tmp_path, check=True, capture_output=True)
    printed = subprocess.check_output(["pdftotext", "tree.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    # The default font draws an underscore as a rule, and some accents and quotes have no Unicode name.
    assert {"<b>", "&", "%", "\\end", "{#}", "[a]", "|x|", "a--b", '"'} <= set(printed.split())
    assert "$x" in printed
    assert "5% & $" in printed


@pytest.mark.parametrize("scale", [1, 0.7])
def test_a_figure_wraps_to_its_width_at_the_same_type_size(tree, scale):
    sentence = tree(list(range(40)))
    line, rows = (ElementTree.fromstring(svg_of(sentence, FigureOptions(w, scale))) for w in (None, 400))
    assert float(rows.get("width")) <= 400 < float(line.get("width"))
    for svg in (line, rows):
        assert float(svg.get("width")) / float(svg.get("viewBox").split()[2]) == pytest.approx(scale, 0.01)
        assert [text.text for text in svg.findall("{*}text[@font-size='17']")] == list(sentence.forms)


def test_words_are_numbered_only_if_a_stub_would_be_ambiguous(tree):
    assert "7" not in svg_texts(svg_of(tree(list(range(12))), FigureOptions(300)))
    assert "7" in svg_texts(svg_of(tree(list(range(12)), form=["had"] * 12), FigureOptions(300)))


def test_an_excerpt_marks_its_gap_and_keeps_the_relation_of_its_top_word(tree):
    sentence = tree([2, 4, 4, 0, 6, 2], deprel=["det", "nsubj", "aux", "root", "case", "nmod"])
    options = FigureOptions(nodes=frozenset(map(NodeId, (1, 2, 5, 6))))
    assert svg_texts(svg_of(sentence, options)) == [
        "det",
        "nsubj",
        "case",
        "nmod",
        "w1",
        "w2",
        "…",
        "w5",
        "w6",
    ]


def test_black_and_white_tells_arcs_apart_without_colour(tree):
    sentence = tree([0, 4, 1, 1], deps=["_", "_", "2:ref", "_"])
    svg = svg_of(sentence, FigureOptions(black_and_white=True, highlighted=frozenset({NodeId(4)})))
    assert set(re.findall(r"#\w{6}", svg)) == {"#000000", "#ffffff"}
    assert (svg.count("dasharray"), svg.count('stroke-width="2"')) == (1, 1)


@pytest.mark.parametrize("draw", [svg_of, tikz_of])
def test_an_unreadable_sentence_is_refused_by_name(draw):
    with pytest.raises(WorkbenchError, match="Sentence s7 cannot be drawn"):
        draw(Sentence.from_source("# sent_id = s7\n1\tonly two columns\n"))
