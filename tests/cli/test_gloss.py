"""Pinyin and glosses in `gloss`, `radicals` and figures."""

import pytest

from tests.cli.test_annotate import run
from tests.treebank.samples import conllu
from workbench.errors import WorkbenchError

BANK = conllu(
    """# text = 去银行。
    1 去 去 VERB _ _ 0 root _ SpaceAfter=No
    2 银行 银行 NOUN _ _ 1 obj _ SpaceAfter=No
    3 。 。 PUNCT _ _ 1 punct"""
)
ENGLISH = conllu("1 Go go VERB _ _ 0 root")


def test_gloss_changes_only_the_lines_of_chinese_words(tmp_path):
    path = tmp_path / "bank.conllu"
    path.write_bytes((BANK + ENGLISH).replace("\n", "\r\n").encode())
    run("gloss", path, "-o", path)
    wanted = BANK.replace("root\t_\tSpaceAfter=No", "root\t_\tGloss=go|SpaceAfter=No|Translit=qù")
    wanted = wanted.replace("obj\t_\tSpaceAfter=No", "obj\t_\tGloss=bank|SpaceAfter=No|Translit=yínháng")
    assert path.read_bytes() == (wanted + ENGLISH).replace("\n", "\r\n").encode()


@pytest.mark.parametrize(("text", "cause"), [("去银行。", "not CoNLL-U"), (ENGLISH, "no Chinese words")])
def test_gloss_names_what_it_cannot_do(text, cause):
    with pytest.raises(WorkbenchError, match=cause):
        run("gloss", "-", stdin=text)


def test_radicals_gives_each_reading_with_its_word():
    roots = [line for line in run("radicals", "银行", "旅行").splitlines() if line[0] == "行"]
    assert [(line.split()[1], line.partition("[")[2]) for line in roots] == [
        ("háng", "in 银行 yínháng bank]"),
        ("xíng", "in 旅行 lǚxíng travel]"),
    ]
    assert ">银行  yínháng  bank</text>" in run("radicals", "银行", "--to", "svg")


def test_radicals_asks_the_parser_where_the_reading_depends_on_the_sentence():
    assert "还  huán" in run("radicals", "我明天还你的书。")


def test_figures_have_the_rows_whether_or_not_misc_has_them():
    rows = ("--row", "translit", "--row", "gloss")
    svg = run("convert", "-", "--to", "svg", *rows, stdin=BANK)
    assert (">yínháng<" in svg, ">bank<" in svg, ">NOUN<" in svg) == (True, True, False)
    own = BANK.replace("obj\t_\t", "obj\t_\tGloss=50%_bank|")
    assert r"\scriptsize go \& \scriptsize 50\%\_bank" in run(
        "convert", "-", "--to", "tikz", *rows, stdin=own
    )
