"""A sentence that wraps over several rows."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from workbench.gui.editor.head_tag import head_tag
from workbench.gui.editor.overlays import all_cuts
from workbench.gui.theme import theme
from workbench.treebank.edits import set_column
from workbench.treebank.sentence import NodeId, Sentence, Word


@pytest.fixture(params=["word{}", "كتاب"], ids=["left to right", "right to left"])
def wrapped(person, request):
    person.open_chain(45, request.param)
    assert len(person.diagram.shapes.rows) > 1
    return person


def first_cut_arc(person):
    return next(shape for shape in person.diagram.shapes.arcs if shape.stubs)


def tag_of(person):
    diagram = person.diagram
    return head_tag(diagram.graph, diagram.shapes, person.workspace.selected, diagram.visible_area())


def test_all_of_it_shows_and_one_line_is_a_choice(wrapped):
    assert wrapped.diagram.zoom >= 0.8
    assert all(map(wrapped.sees, range(1, 46)))
    wrapped.frame.commands.trigger("view.wrap")
    assert (len(wrapped.diagram.shapes.rows), wrapped.sees(45)) == (1, False)


def test_arcs_are_drawn_between_rows_and_the_words_keep_their_rows(wrapped):
    breaks = wrapped.diagram.shapes.breaks
    wrapped.drag(wrapped.word(3), wrapped.word(42))
    wrapped.drag(wrapped.word(44), wrapped.word(5), Qt.KeyboardModifier.ShiftModifier)
    wrapped.press("Return")
    assert (wrapped.column("head")[41], wrapped.column("deps")[4]) == ("3", "4:dep|44:dep")
    assert wrapped.diagram.shapes.breaks == breaks
    wrapped.drag(wrapped.label(42), wrapped.word(7))
    assert wrapped.column("head")[41] == "7"


def test_a_click_on_a_stub_selects_the_word_that_it_names(wrapped):
    shape = first_cut_arc(wrapped)
    for stub, word in zip(shape.stubs, (shape.arc.head, shape.arc.dependent), strict=True):
        wrapped.click(wrapped.at(stub.name.box))
        assert wrapped.workspace.selected == word


def test_hovering_over_one_half_of_an_arc_lights_up_the_other(wrapped):
    near, far = first_cut_arc(wrapped).stubs

    def far_is_lit():
        image = wrapped.viewport.grab(wrapped.diagram.to_screen(far.name.box.grown(2)).toRect()).toImage()
        pixels = {image.pixelColor(x, y).name() for x in range(image.width()) for y in range(image.height())}
        return theme().colors.accent in pixels

    assert not far_is_lit()
    wrapped.qtbot.mouseMove(wrapped.viewport, wrapped.at(near.name.box))
    wrapped.qtbot.waitUntil(far_is_lit)


def test_keys_and_scissors_cross_the_end_of_a_row(wrapped):
    first, second = wrapped.diagram.shapes.rows[:2]
    wrapped.select(first.nodes[-1])
    wrapped.press("Left" if wrapped.diagram.graph.right_to_left else "Right")
    assert wrapped.workspace.selected == second.nodes[0]
    wrapped.press("Ctrl+Up")
    assert wrapped.workspace.selected in first.nodes[:3]
    wrapped.press("C")
    cuts = all_cuts(wrapped.diagram.shapes, wrapped.diagram.shapes.bounds, joins=True)
    wrapped.click(wrapped.at(next(cut.box for cut in cuts if cut[:2] == (first.nodes[-1], None))))
    assert len(wrapped.column("form")) == 44


def test_any_key_returns_to_the_selection_after_scrolling(person):
    person.open_chain(400)
    person.press("Home")
    person.diagram.verticalScrollBar().setValue(500)
    assert not person.sees(1)
    person.press("Left")
    assert person.sees(1)


def test_a_hidden_punctuation_arc_is_named_under_its_word_when_selected(person):
    person.frame.commands.trigger("view.punctuation")
    assert "punct" not in [shape.arc.label for shape in person.diagram.shapes.arcs]
    person.press("End")
    assert tag_of(person).text.endswith("punct of 3 chased")
    person.answer("L", "discourse")
    assert tag_of(person) is None


def test_the_selected_word_its_label_and_its_head_stay_in_view(person):
    rng = random.Random(3)
    words = [Word(NodeId(n), f"word{n}", head=rng.randrange(n), deprel="dep") for n in range(1, 71)]
    person.open(Sentence(words))
    person.select(30)
    keys = ["Right", "End", "Home", "Shift+Up", "Shift+Down", "Ctrl+Down", "Ctrl+=", "Ctrl+-", "Ctrl+0"]
    keys += ["R", "J", "Delete", "V", "Z", "Shift+Z", "U"]
    for step in range(150):
        if step % 10 == 0:
            person.frame.resize(rng.randint(600, 1200), rng.randint(400, 800))
        elif step % 35 == 0:
            person.frame.commands.trigger("view.wrap")
        else:
            person.press(rng.choice(keys))
        for _ in range(2):
            QApplication.processEvents()
        shapes, area, node = (
            person.diagram.shapes,
            person.diagram.visible_area().grown(1),
            person.workspace.selected,
        )
        arc, tag = shapes.basic_arc_to(node), tag_of(person)
        wanted = [tag.box] if tag else [arc.label.box, shapes.head_box(arc) or arc.label.box]
        assert all(map(area.encloses, [shapes.nodes[node].box, *wanted])), step


def test_a_word_with_more_features_than_fit_shows_its_form(person):
    feats = "|".join(f"Feature{letter}=Yes" for letter in "ABCDEFGHIJKLMNOP")
    person.open_chain(3)
    person.workspace.edit("Features", lambda sentence: set_column(sentence, NodeId(2), "feats", feats))
    person.frame.commands.trigger("view.feats")
    person.diagram.set_zoom(3)
    person.workspace.select(NodeId(2))
    card, area = person.diagram.shapes.nodes[NodeId(2)], person.diagram.visible_area()
    assert card.box.height > area.height
    assert area.encloses(dict(card.lines)["form"].box)
