import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from workbench.gui.editor.overlays import all_cuts, handle_box
from workbench.treebank.sentence import NodeId

SHIFT = Qt.KeyboardModifier.ShiftModifier
LEFT = Qt.MouseButton.LeftButton


def choose_from_menu(person, position, text):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, position, person.viewport.mapToGlobal(position))
    QApplication.sendEvent(person.viewport, event)
    menu = QApplication.activePopupWidget()
    [action] = [action for action in menu.actions() if action.text().startswith(text)]
    person.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def cut_at(person, word, offset):
    cuts = all_cuts(person.diagram.shapes, person.diagram.shapes.bounds, joins=True)
    return person.at(next(cut.box for cut in cuts if (cut.node.word, cut.offset) == (word, offset)))


def test_dragging_from_a_head_attaches_the_dependent_in_one_undo_step(person):
    person.drag(person.word(2), person.word(4))
    assert person.column("head") == ["2", "3", "0", "2", "3", "3"]
    assert person.workspace.selected == NodeId(4)
    assert person.field is None
    person.workspace.document.undo()
    assert not person.workspace.document.is_modified


def test_dragging_works_in_the_tree_view_and_when_zoomed(person):
    person.press("V", "Ctrl+-")
    assert person.word(3).y() < person.word(2).y() < person.word(1).y()
    person.drag(person.word(2), person.word(4))
    assert person.column("head")[3] == "2"


def test_attaching_to_a_descendant_highlights_the_word_that_took_the_old_place(person):
    person.drag(person.word(1), person.word(2))
    assert person.column("head")[:2] == ["3", "1"]
    [mark] = person.workspace.marks["changed"]
    assert (mark.node, mark.message) == (NodeId(1), "Now nsubj of “chased”.")
    assert person.diagram.styles.arcs[person.diagram.shapes.basic_arc_to(NodeId(1)).arc].heavy


def test_dragging_a_word_to_the_top_makes_it_the_root(person):
    person.drag(person.word(2), QPoint(person.word(2).x(), 20))
    assert person.column("head")[1:3] == ["0", "2"]


def test_dragging_a_label_gives_its_word_a_new_head(person):
    person.drag(person.label(6), person.word(5))
    assert (person.column("head")[5], person.column("deprel")[5]) == ("5", "punct")


def test_a_drag_is_called_off_by_escape_or_by_dropping_on_nothing(person):
    person.drag(person.word(2), person.word(4) + QPoint(0, 120))
    person.pick_up(person.word(2))
    person.press("Esc")
    person.drop(person.word(4))
    assert not person.workspace.document.is_modified


def test_a_loose_word_is_asked_for_its_relation_once_attached(person):
    person.select(4)
    person.press("Backspace")
    person.drag(person.word(5), person.word(4))
    person.type("amo")
    person.press("Return")
    assert (person.column("head")[3], person.column("deprel")[3]) == ("5", "amod")


def test_a_click_on_a_label_or_a_tag_offers_the_languages_list(person):
    person.click(person.label(5))
    person.type("iob")
    person.press("Return")
    person.click(person.word(2, "upos"))
    person.type("pro")
    choices = person.field.list
    [row] = choices.findItems("PROPN", Qt.MatchFlag.MatchExactly)
    person.qtbot.mouseClick(choices.viewport(), LEFT, pos=choices.visualItemRect(row).center())
    assert (person.column("deprel")[4], person.column("upos")[1]) == ("iobj", "PROPN")
    assert person.diagram.hasFocus()


def test_a_click_elsewhere_keeps_typed_text_but_takes_no_suggestion(person):
    person.qtbot.mouseDClick(person.viewport, LEFT, pos=person.word(2))
    person.type("dog")
    person.click(person.label(5))
    person.type("x")
    person.click(person.word(1))
    assert (person.column("form")[1], person.column("deprel")[4], person.field) == ("dog", "obj", None)


def test_one_click_between_two_characters_splits_the_selected_chinese_word(person):
    person.workspace.go_to(2)
    person.click(cut_at(person, 2, 1))
    assert person.column("form") == ["我", "喜欢", "猫", "。"]
    person.click(cut_at(person, 2, 1))
    assert person.column("form") == ["我", "喜", "欢", "猫", "。"]
    assert person.workspace.sentence.text == "我喜欢猫。"


def test_scissors_split_and_join_any_word_with_one_click(person):
    person.press("C")
    person.click(cut_at(person, 3, 5))
    assert person.column("form")[2:4] == ["chase", "d"]
    person.click(cut_at(person, 3, None))
    assert person.column("form")[2:4] == ["chased", "a"]
    person.press("Esc")
    assert not person.diagram.scissors


def test_cuts_in_a_right_to_left_word_run_from_its_right(person):
    person.open_chain(2, "שלום")
    assert cut_at(person, 1, 1).x() > cut_at(person, 1, 3).x() > cut_at(person, 2, 1).x()


def test_an_enhanced_arc_is_drawn_relabelled_moved_and_removed_below_the_words(person):
    person.drag(person.at(handle_box(person.diagram.shapes.nodes[NodeId(5)])), person.word(2))
    person.type("nmod")
    person.press("Return")
    assert person.column("deps")[1] == "3:nsubj|5:nmod"
    assert person.label(2, below=True).y() > person.word(2).y()
    person.click(person.label(2, below=True))
    person.type("conj")
    person.press("Return")
    person.drag(person.label(2, below=True), person.word(4))
    assert person.column("deps")[1] == "3:nsubj|4:conj"
    choose_from_menu(person, person.label(2, below=True), "Remove")
    assert person.column("deps")[1] == "3:nsubj"


def test_shift_draws_an_enhanced_arc_or_selects_a_range(person):
    person.drag(person.word(5), person.word(2), SHIFT)
    person.press("Return")
    assert person.column("deps")[1] == "3:nsubj|5:nsubj"
    person.click(person.word(1))
    person.click(person.word(3), SHIFT)
    choose_from_menu(person, person.word(2), "Join")
    assert len(person.column("form")) == 4


def test_a_multiword_token_is_respelt_by_a_click(person):
    person.workspace.go_to(1)
    person.click(person.at(person.diagram.shapes.tokens[0].label.box))
    person.type("dont")
    person.press("Return")
    assert person.workspace.sentence.text == "Dogs dont purr."


def test_feature_chips_replace_add_and_remove_values(person):
    def click(pair, modifier=Qt.KeyboardModifier.NoModifier):
        chips = person.field.chips
        person.qtbot.mouseClick(chips, LEFT, modifier, chips.places[pair].center().toPoint())
        return person.column("feats")[1]

    person.select(2)
    person.press("F")
    assert click("Number=Plur") == "Number=Plur"
    assert click("Number=Sing", Qt.KeyboardModifier.ControlModifier) == "Number=Plur,Sing"
    assert click("Number=Plur") == "Number=Sing"
    assert click("Number=Sing") == "_"


@pytest.mark.parametrize(("wrap", "size"), [(False, 25), (True, 250)])
def test_a_drag_scrolls_to_a_word_beyond_the_edge(person, wrap, size):
    if not wrap:
        person.frame.commands.trigger("view.wrap")
    person.open_chain(size)
    QApplication.processEvents()
    assert not person.sees(size)
    person.pick_up(person.word(1))
    person.qtbot.mouseMove(person.viewport, person.viewport.rect().bottomRight() - QPoint(2, 2))
    person.qtbot.waitUntil(lambda: person.sees(size))
    person.drop(person.word(size))
    assert person.column("head")[-1] == "1"
