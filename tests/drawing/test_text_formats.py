import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from workbench.drawing.svg import svg_of
from workbench.drawing.tikz import latex_text, tikz_of
from workbench.errors import WorkbenchError
from workbench.treebank.sentence import MultiwordToken, Sentence

AWKWARD = ["<b>", "&", "%", "$x_1$", "\\end", "{#}", "[a]", "|x|", "a--b", '"', "^~", "``it''"]


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall("{*}text")]


@pytest.mark.parametrize("top_down", [False, True])
def test_svg_keeps_words_and_labels_as_text(tree, top_down):
    sentence = tree([0] + [1] * 11, form=AWKWARD, deprel=AWKWARD)
    assert sorted(svg_texts(svg_of(sentence, tree=top_down))) == sorted(AWKWARD * 2)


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


def test_latex_prints_every_word_as_it_is(tree, tmp_path):
    tools = all(map(shutil.which, ["pdflatex", "pdftotext", "kpsewhich"]))
    if (
        not tools
        or subprocess.run(
            ["kpsewhich", "tikz-dependency.sty", "standalone.cls"], capture_output=True
        ).returncode
    ):
        pytest.skip("needs pdflatex with tikz-dependency and standalone, and pdftotext")
    sentence = tree([0] + [1] * 11, form=AWKWARD, upos=AWKWARD, deprel=AWKWARD, deps=["_"] * 11 + ["2:a_b"])
    figure = tikz_of(sentence.replace(multiwords=[MultiwordToken(2, 3, "&%")]))
    preamble = r"\documentclass{standalone}\usepackage{tikz-dependency}\begin{document}"
    (tmp_path / "tree.tex").write_text(f"{preamble}\n{figure}\\end{{document}}\n", encoding="utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "tree.tex"], cwd=tmp_path, check=True, capture_output=True)
    printed = subprocess.check_output(["pdftotext", "tree.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    # The default font draws an underscore as a rule, and some accents and quotes have no Unicode name.
    assert {"<b>", "&", "%", "\\end", "{#}", "[a]", "|x|", "a--b", '"'} <= set(printed.split())
    assert "$x" in printed


@pytest.mark.parametrize("draw", [svg_of, tikz_of])
def test_an_unreadable_sentence_is_refused_by_name(draw):
    with pytest.raises(WorkbenchError, match="Sentence s7 cannot be drawn"):
        draw(Sentence.from_source("# sent_id = s7\n1\tonly two columns\n"))
