import subprocess
import sys
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from tests.treebank.samples import CAT, GAPPED, LETTER, level_2_errors
from workbench.cli.commands import app
from workbench.errors import WorkbenchError
from workbench.treebank.review import as_draft

DATA = ("\ufeff" + LETTER.source + as_draft(GAPPED).source + CAT.source).replace("\n", "\r\n").encode()


@pytest.fixture
def path(tmp_path):
    (tmp_path / "post.conllu").write_bytes(DATA)
    return tmp_path / "post.conllu"


def convert(*arguments, **options):
    return CliRunner().invoke(app, ["convert", *map(str, arguments)], catch_exceptions=False, **options)


def test_with_no_filter_the_file_is_reproduced(path):
    assert convert(path, "--to", "conllu").stdout_bytes == convert("-", input=DATA).stdout_bytes == DATA


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (["--only", "approved"], [LETTER, CAT]),
        (["--sentence", "zh-1", "--sentence", "post-2"], [GAPPED, CAT]),
        (["--match", "pattern { V -[obj]-> N }"], [LETTER, GAPPED]),
        (["--match", "pattern { V -[obj]-> N }", "--only", "approved"], [LETTER]),
        (["--match", "zebra"], []),
    ],
)
def test_filters(path, filters, expected):
    lines = convert(path, "--to", "text", *filters).stdout.splitlines()
    assert [line for line in lines if line] == [sentence.text for sentence in expected]


def test_clean_output_is_valid_and_the_report_is_on_stderr(path):
    result = convert(path, "--clean")
    assert level_2_errors(result.stdout_bytes.decode()) == []
    assert "review" not in result.stdout
    assert "Removed review comments from work that is not approved: 1 sentence (post-2)" in result.stderr
    assert "# review = draft" in convert(path, "--clean", "--keep-review").stdout


def test_a_broken_sentence_is_named_by_line_and_the_rest_converted():
    result = convert("-", "--to", "conllx", input=CAT.source + "1\tcut short\n")
    assert "standard input, line 8: a word line needs 10 columns" in result.stderr
    assert len(result.stdout.splitlines()) == 5


def test_several_trees_go_to_numbered_files_or_one_latex_source(path):
    convert(path, "--to", "svg", "-o", path.with_name("tree.svg"))
    assert "小猫" in "".join(ElementTree.parse(path.with_name("tree-3.svg")).getroot().itertext())
    assert convert(path, "--to", "tikz").stdout.count(r"\begin{dependency}") == 3


def test_a_width_wraps_the_figure_and_one_too_narrow_is_reported(path):
    def width(*arguments):
        result = convert(path, "--to", "svg", "--sentence", "zh-1", *arguments)
        return float(ElementTree.fromstring(result.stdout).get("width")), result.stderr

    limit = round(width()[0]) - 30
    assert width("--width", limit)[0] <= limit
    assert "need more than 20" in width("--width", 20)[1]
    assert convert(path, "--to", "tikz", "--width", 300).stdout.count(r"\begin{tikzpicture}") == 3


@pytest.mark.parametrize(("to", "signature"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_painted_figures_need_no_display(path, to, signature, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    program = [sys.executable, "-c", "from workbench.cli.main import main; main()"]
    command = [*program, "convert", path, "--to", to, "--sentence", "zh-1"]
    assert subprocess.run(command, capture_output=True, check=True).stdout.startswith(signature)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sentence", "nowhere"], "no sentence has the sent_id nowhere"),
        (["--to", "svg"], "holds one tree"),
        (["--width", "300"], "is for figures"),
    ],
)
def test_refusals(path, arguments, message):
    with pytest.raises(WorkbenchError, match=message):
        convert(path, *arguments)
