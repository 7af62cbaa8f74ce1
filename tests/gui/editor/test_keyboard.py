import pytest

from workbench.gui.editor.completion import completions
from workbench.treebank.sentence import NodeId, Sentence, Word


def test_arrows_move_over_words_along_arcs_and_between_sentences(person):
    def after(*keys):
        person.press(*keys)
        return person.workspace.selected.word

    assert [after("Right"), after("Right"), after("End"), after("Right"), after("Home")] == [1, 2, 6, 6, 1]
    assert [after("Shift+Up"), after("Shift+Up"), after("Shift+Up"), after("Shift+Down")] == [2, 3, 3, 2]
    person.press("Down", "Down", "Up")
    assert person.workspace.index == 1


def test_arrows_follow_the_screen_in_a_right_to_left_sentence(person):
    person.open_chain(3, "كتاب")
    person.press("Home", "Left")
    assert person.workspace.selected == NodeId(2)


@pytest.mark.parametrize(("typed", "keys"), [("2", ()), ("ca", ()), ("", ("Left", "Left"))])
def test_a_head_is_chosen_by_number_by_letters_or_by_arrows(person, typed, keys):
    person.select(4)
    person.press("H", *keys)
    person.type(typed)
    assert person.diagram.proposal[:2] == (NodeId(2), NodeId(4))
    person.press("Return")
    assert person.column("head")[3] == "2"
    assert person.diagram.proposal is None


def test_a_head_that_does_not_exist_is_not_taken(person):
    person.select(4)
    person.answer("H", "99")
    assert person.field is not None
    assert not person.workspace.document.is_modified


def test_a_bare_sentence_is_annotated_from_the_keyboard(person):
    person.open(Sentence([Word(NodeId(1), "Dogs"), Word(NodeId(2), "bark")]))
    person.press("End", "R", "Left")
    person.answer("H", "2")
    person.type("nsubj")
    person.press("Return", "T")
    person.type("noun")
    person.press("Tab")
    person.type("v")
    person.press("Tab")
    assert [person.column(name) for name in ("head", "deprel", "upos")] == [
        ["2", "0"],
        ["nsubj", "root"],
        ["NOUN", "VERB"],
    ]
    assert person.diagram.hasFocus()


@pytest.mark.parametrize(
    ("key", "typed", "column", "value"),
    [
        ("W", "<b>", "form", "<b>"),
        ("B", "feline", "lemma", "feline"),
        ("X", "vbd", "xpos", "VBD"),
        ("X", "_", "xpos", "_"),
        ("M", "Gloss=cat", "misc", "Gloss=cat"),
        ("D", "3:nsubj", "deps", "3:nsubj"),
        ("F", "pl", "feats", "Number=Plur"),
        ("F", "Mine=Own", "feats", "Mine=Own|Number=Sing"),
    ],
)
def test_each_column_has_a_key(person, key, typed, column, value):
    person.select(2)
    person.answer(key, typed)
    assert person.column(column)[1] == value


def test_a_label_of_another_scheme_is_accepted_and_then_offered(person):
    person.select(5)
    person.answer("L", "comp:obj@x")
    person.select(2)
    person.answer("L", "comp:o")
    assert person.column("deprel")[1] == person.column("deprel")[4] == "comp:obj@x"


def test_a_new_label_can_be_the_beginning_of_a_known_one(person):
    person.select(5)
    person.press("L")
    person.type("compo")
    person.press("PgDown", "Return")
    assert person.column("deprel")[4] == "compo"
    assert person.workspace.index == 0


def test_a_refused_value_stays_in_its_field(person):
    person.select(2)
    person.answer("D", "nonsense")
    assert person.field.line.text() == "nonsense"
    assert "head:relation" in person.frame.notices[-1]
    person.press("Esc")
    assert (person.field, person.workspace.selected) == (None, NodeId(2))


def test_words_are_split_joined_inserted_and_deleted(person):
    person.select(2)
    person.press("S", "Right", "Return")
    assert person.column("form")[:3] == ["The", "ca", "t"]
    person.press("J")
    person.answer("Shift+I", "old")
    assert (person.workspace.sentence.text, person.workspace.selected) == (
        "The old cat chased a mouse.",
        NodeId(2),
    )
    person.press("Shift+Left", "Delete")
    assert person.workspace.sentence.text == "cat chased a mouse."
    person.workspace.document.undo()
    assert person.column("form")[:2] == ["The", "old"]


def test_multiword_tokens_are_made_from_several_words_or_from_one(person):
    person.press("Home", "Shift+Right", "Shift+Right")
    person.answer("G", "tcc")
    assert [(t.first, t.last, t.form) for t in person.workspace.sentence.multiwords] == [(1, 3, "tcc")]
    person.press("Shift+G")
    person.select(5)
    person.answer("G", "mou se")
    assert [(t.first, t.last, t.form) for t in person.workspace.sentence.multiwords] == [(5, 6, "mouse")]


def test_an_empty_node_is_copied_from_a_word_attached_and_deleted(person):
    person.select(5)
    person.answer("Shift+E", "3")
    assert person.workspace.selected == NodeId(5, 1)
    person.answer("E", "3")
    person.type("conj")
    person.press("Return")
    [node] = person.workspace.sentence.empty_nodes
    assert (node.form, node.deps, node.misc) == ("chased", "3:conj", "CopyOf=3")
    person.press("Delete")
    assert not person.workspace.sentence.empty_nodes


def test_completion_prefers_beginnings_and_keeps_the_order_of_frequency():
    labels = ["nsubj", "nmod:poss", "compound", "nmod", "appos"]
    assert completions("nmod", labels) == ["nmod", "nmod:poss"]
    assert completions("N", labels) == ["nsubj", "nmod:poss", "nmod", "compound"]
    assert completions("pos", labels) == ["nmod:poss", "appos"]
    assert completions("np", labels) == ["nmod:poss"]
