import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from workbench.gui.actions import TABLE, Actions
from workbench.gui.editor.pane import EditorPane
from workbench.gui.style import apply_theme
from workbench.gui.theme import DARK, LIGHT
from workbench.gui.workspace import Level, Mark
from workbench.treebank.conllu import read_treebank
from workbench.treebank.errors import FormatError
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import NodeId


def card_color(person, word):
    box = person.diagram.to_screen(person.diagram.shapes.nodes[NodeId(word)].box)
    return person.viewport.grab().toImage().pixelColor(int(box.left()) + 4, int(box.center().y())).name()


@pytest.mark.parametrize("form", ["word{}", "كتاب"])
@pytest.mark.parametrize("wrap", [True, False])
def test_a_long_sentence_starts_at_its_beginning_stays_readable_and_follows_the_selection(person, form, wrap):
    if not wrap:
        person.frame.commands.trigger("view.wrap")
    person.open_chain(400, form)
    assert person.diagram.zoom >= 0.8
    assert (person.sees(1), person.sees(400)) == (True, False)
    person.press("End")
    assert (person.sees(1), person.sees(400)) == (False, True)


def test_neither_an_edit_nor_a_resize_loses_the_place_in_a_long_sentence(person):
    person.open_chain(150)
    person.select(80)
    place = person.word(80)
    person.answer("L", "obj")
    assert (person.word(80) - place).manhattanLength() <= 2
    person.press("Esc")
    person.frame.resize(person.frame.width(), person.frame.height() - 40)
    QApplication.processEvents()
    assert (person.word(80) - place).manhattanLength() <= 30  # It is only centred again.


def test_fit_shows_every_word_and_zoom_holds_for_the_next_sentence(person):
    person.open_chain(60)
    person.press("Ctrl+9")
    QApplication.processEvents()
    assert person.sees(1)
    assert person.sees(60)
    person.press("Ctrl+0", "Ctrl+=")
    person.open_chain(3)
    assert person.diagram.zoom == pytest.approx(1.2)


def test_the_wheel_zooms_around_the_pointer(person):
    person.frame.commands.trigger("view.wrap")
    person.open_chain(60)
    pointer, zoom = QPointF(person.word(8)), person.diagram.zoom
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.ControlModifier
    turn = QWheelEvent(pointer, pointer, QPoint(), QPoint(0, 240), *keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(person.viewport, turn)
    assert person.diagram.zoom > zoom
    assert (person.word(8) - pointer.toPoint()).manhattanLength() <= 2


def test_a_sentence_of_5000_words_can_be_edited(person):
    person.open_chain(5000)
    person.press("End")
    person.drag(person.word(4998), person.word(5000))
    assert person.column("head")[-1] == "4998"


def test_marks_color_words_in_both_themes_and_the_gravest_wins(person):
    person.workspace.set_marks("problems", [Mark(NodeId(2), "Wrong", Level.ERROR, arc=True)])
    person.workspace.set_marks("search", [Mark(NodeId(2)), Mark(NodeId(3), "V")])
    for name, colors in (("dark", DARK), ("light", LIGHT)):
        apply_theme(name)
        assert [card_color(person, word) for word in (1, 2, 3)] == [
            colors.canvas,
            colors.error_soft,
            colors.match_soft,
        ]
    assert [style.badge.sign for _, style in sorted(person.diagram.styles.nodes.items())] == ["!", "V"]


def test_messages_show_as_plain_text_under_the_diagram_and_on_the_word(person):
    marks = [Mark(NodeId(2), "<b> & co", Level.ERROR), Mark(NodeId(4), "Odd", Level.WARNING)]
    person.workspace.set_marks("problems", marks)
    caption = person.pane.drawer.caption
    assert caption.text + caption.ending == "2 “cat”: <b> & co  (and 1 more)"
    person.select(4)
    assert caption.text == "4 “a”: Odd"
    QApplication.sendEvent(person.viewport, QHelpEvent(QHelpEvent.Type.ToolTip, person.word(2), QPoint()))
    assert "&lt;b&gt; &amp; co" in QToolTip.text()
    QToolTip.hideText()
    person.workspace.go_to(1)
    assert caption.text.startswith("Drag from a head")


def test_rows_under_the_words_are_remembered(person):
    person.frame.commands.trigger("view.lemma")
    person.click(person.word(3, "lemma"))
    assert person.field.line.text() == "chase"
    person.press("Esc")
    later = EditorPane(person.workspace, Actions(TABLE, person.workspace, person.frame), person.frame)
    assert ("lemma", "chase") in later.diagram.graph.nodes[2].details


def test_raw_text_has_a_placeholder_until_someone_annotates_it(person):
    person.open(*raw_sentences("Mae hi yma", layout="tokens", prefix="cy"))
    assert person.pane.placeholder.heading.text() == "This text is not parsed yet"
    person.qtbot.mouseClick(person.pane.placeholder.button, Qt.MouseButton.LeftButton)
    person.press("R")
    assert (review_of(person.workspace.sentence), person.column("head")) == (Review.EDITED, ["0", "_", "_"])


def test_an_empty_document_ignores_keys_and_clicks(person):
    person.open()
    person.press("Right", "H", "Down", "Ctrl+9")
    person.click(QPoint(50, 50))
    assert person.pane.placeholder.heading.text() == "No sentences yet"


def test_every_format_case_draws_in_both_views(person, shared):
    sentences = []
    for path in sorted((shared / "format-cases").rglob("*.conll*")):
        try:
            sentences += read_treebank(path).sentences
        except FormatError:
            continue
    person.open(*dict.fromkeys(sentences))
    for _ in range(2):
        person.press("V")
        for index, sentence in enumerate(person.workspace.document.sentences):
            person.workspace.go_to(index, NodeId(1))
            person.viewport.repaint()
            assert (
                len(person.diagram.shapes.nodes) == len(sentence.nodes) or person.pane.placeholder.isVisible()
            )
