import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.document.samples import names, sentences, tree
from tests.gui.compare.clicks import click, click_cell
from workbench.document.document import Document
from workbench.gui.compare.agreement import AgreementPage
from workbench.gui.compare.commands import CompareCommands
from workbench.gui.compare.picture import picture_of
from workbench.treebank.comparison.choice import Choice, Side
from workbench.treebank.sentence import NodeId

MINE = tree("saw/0/root/VERB <b>/1/obj with/4/case it/1/obl", "1")
THEIRS = tree("saw/0/root/VERB <b>/1/obj/-LRB- with/4/case it/2/nmod", "1")


@pytest.fixture
def compare(frame, tmp_path, pick_file, in_dialog):
    """Opens a document of `mine`, and calls `use` with its comparison to a file of `theirs`."""
    CompareCommands(frame.workspace, frame.commands, frame)

    def compare(mine, theirs, use, action="compare.file"):
        frame.workspace.set_document(Document.untitled("Mine", mine))
        path = tmp_path / "theirs.conllu"
        path.write_bytes("".join(sentence.source for sentence in theirs).encode())
        pick_file(path)
        start = frame.commands[action].trigger
        in_dialog(start, use) if use else start()
        return frame.workspace.document

    return compare


def test_shared_arcs_are_drawn_once_and_theirs_below():
    picture = picture_of(Choice([MINE], [THEIRS]))
    assert len(picture.graph.arcs) == 5
    sides = {(arc.label, arc.below): side for arc, side in picture.arc_sides.items()}
    assert sides == {("obl", False): Side.MINE, ("nmod", True): Side.THEIRS}
    assert picture.graph.nodes[1].details == (("upos", "X / -LRB-"), ("id", "2"))


def test_words_that_are_divided_differently_stand_side_by_side():
    picture = picture_of(
        Choice([tree("北京大学/2/nsubj 大/0/root")], [tree("北京/2/nmod 大学/3/nsubj 大/0/root")])
    )
    nodes = [(node.form, picture.node_sides.get(node.id)) for node in picture.graph.nodes]
    assert nodes == [("北京大学", Side.MINE), ("北京", Side.THEIRS), ("大学", Side.THEIRS), ("大", None)]


def test_a_click_takes_one_word_into_the_document(compare, qtbot):
    def use(dialog):
        table, diagram = dialog.page.pane.table, dialog.page.pane.diagram
        assert [table.item(1, column).text() for column in (1, 2)] == ["obl of saw (1)", "nmod of <b> (2)"]
        word = diagram.to_screen(diagram.shapes.nodes[NodeId(4)].box).center().toPoint()
        qtbot.mouseClick(diagram.viewport(), Qt.MouseButton.LeftButton, pos=word)
        assert table.currentRow() == 1
        click_cell(table, 1, 2)

    document = compare([MINE], [THEIRS], use)
    assert document[0].words == MINE.words[:3] + THEIRS.words[3:]
    document.undo()
    assert document.sentences == (MINE,)


def test_keys_choose_words_and_sentences(compare, press):
    def use(dialog):
        for key in ("T", "M", "PgDown", "Shift+T", "Shift+T", "PgUp", "Shift+M"):
            press(key)
        assert dialog.progress.text() == "3 of 3 chosen"

    document = compare([MINE, *sentences("a b")], [THEIRS, *sentences("a/x b/x")], use)
    assert document[0].words == THEIRS.words[:2] + MINE.words[2:]
    assert names(document.sentences[1:]) == "a b/x"


def test_taking_the_rest_spares_my_choices_and_what_only_i_have(compare):
    def use(dialog):
        assert "1 sentence only in mine. 1 sentence only in theirs." in dialog.summary.text()
        click(dialog, "Keep my sentence")
        click(dialog, "Theirs for the rest")
        dialog.page.list.setCurrentIndex(dialog.page.list.model().index(3))
        assert dialog.page.pane.table.item(0, 2).text() == "(nothing)"

    document = compare(sentences("a only b"), sentences("a/x b/x new"), use)
    assert names(document) == "a only b/x new"


def test_a_returned_fragment_merges_as_one_step(compare):
    def use(dialog):
        assert dialog.summary.text().startswith("Differences in 2 of 2 shared sentences. Each")
        click(dialog, "Theirs for the rest")

    document = compare(sentences("a b c d"), sentences("d/x b/x"), use, "compare.fragment")
    assert names(document) == "a b/x c d/x"
    document.undo()
    assert names(document) == "a b c d"


def test_an_unrelated_file_is_refused(compare, boxes):
    compare(sentences("a"), sentences("z"), None, "compare.fragment")
    assert boxes.shown == [
        "theirs.conllu: no sentence shares both its sent_id and its text with one in Mine."
    ]


def test_agreement_shows_scores_and_a_matrix_that_copies_as_text(compare, qtbot):
    def use(dialog):
        page = dialog.findChild(AgreementPage)
        dialog.tabs.setCurrentWidget(page)
        qtbot.waitUntil(lambda: page.scores["UAS"].text() == "75.00")
        assert page.scores["κ, relations"].text() == "0.692"  # (3/4 - 3/16) / (1 - 3/16)
        page.layer.setCurrentText("UPOS")
        assert page.matrix.item(2, 0).text() == "1"
        click(page, "Copy as a table")

    compare([MINE], [THEIRS], use)
    rows = ["mine \\ theirs\t'-LRB-\tVERB\tX", "'-LRB-\t0\t0\t0", "VERB\t0\t1\t0", "X\t1\t0\t2"]
    assert QApplication.clipboard().text().splitlines() == rows


def test_identical_annotations_show_only_their_agreement(compare):
    def use(dialog):
        assert (dialog.page, dialog.summary.text()) == (None, "No difference in 1 shared sentence.")

    assert not compare([MINE], [MINE], use).can_undo
