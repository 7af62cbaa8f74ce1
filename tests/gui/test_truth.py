"""IDs, review states and banners say only what is so."""

from dataclasses import replace

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from tests.document.samples import sentences, tree
from tests.treebank.samples import level_2_errors
from workbench.document.document import Document
from workbench.gui.export.dialog import ExportDialog
from workbench.gui.export.scopes import Scope, portions
from workbench.gui.parsing.text_form import RawText
from workbench.treebank import edits
from workbench.treebank.comparison.agreement import Agreement
from workbench.treebank.conllu import read_treebank
from workbench.treebank.export import export
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import approve, as_draft, flag, is_approved, review_of, words_only
from workbench.treebank.sentence import NodeId


def banners(window):
    return [banner.notice.text for banner in window.notice_area.banners]


def test_a_pasted_text_is_named_after_its_file_even_while_it_is_parsed(
    linguist, window, qtbot, pick_file, tmp_path
):
    window.importer.start_document(RawText("It rained. We stayed in.\n\nThen it cleared."))
    qtbot.waitUntil(lambda: len(window.workspace.document) > 0)
    document = window.workspace.document
    window.commands.trigger("sentence.delete")
    pick_file(tmp_path / "wet day.conllu")
    window.files.save()
    linguist.wait()
    assert [(sentence.sent_id, review_of(sentence)) for sentence in document] == [("wet_day-2", "draft")]
    document.undo()
    assert document[0].sent_id == "wet_day-1"


def test_renumbering(opened, reply):
    reply("zoo")
    opened.commands.trigger("sentence.renumber")
    assert [sentence.sent_id for sentence in opened.workspace.document] == ["zoo-1", "zoo-2", "zoo-3"]


def test_a_sentence_without_a_tree_is_not_approved(window, treebank, qtbot):
    first, second, third = read_treebank(treebank).sentences
    unfinished = [words_only(first), flag(words_only(first)), as_draft(edits.detach(second, 1))]
    window.workspace.set_document(Document.untitled("x", [*unfinished, third]))
    for index in range(3):
        window.workspace.go_to(index)
        window.commands.trigger("review.approve")
    assert window.tally.approved.text() == "1 approved"
    assert not window.workspace.document.can_undo
    assert "“Dogs” has no head yet. Attach every word before you approve the tree." in window.notices


def test_no_tree_yet_goes_when_there_is_one(window, qtbot):
    window.workspace.set_document(Document.untitled("x", [words_only(*sentences("a"))]))
    qtbot.waitUntil(lambda: banners(window) == ["No tree yet for 1 passage of this document."])
    window.workspace.edit("Set root", lambda sentence: edits.attach(sentence, 1, 0))
    assert banners(window) == []


def test_errors_are_named_on_approval_and_on_export_and_drafts_stay_marked(
    opened, qtbot, pick_file, tmp_path, boxes
):
    document = opened.workspace.document
    wrong = edits.set_column(document[0], NodeId(1), "upos", "ARTICLE")
    document.edit("Draft", {0: [as_draft(wrong)], 1: [as_draft(document[1])]})
    opened.commands.trigger("review.approve")
    qtbot.waitUntil(lambda: bool(banners(opened)), timeout=20_000)
    assert is_approved(document[0])
    assert banners(opened)[0].startswith("Sentence 1 is approved with ")

    opened.commands.trigger("export.dialog")
    pick_file(tmp_path / "out.conllu")
    opened.findChild(ExportDialog).confirm.click()
    qtbot.waitUntil(lambda: bool(boxes.shown), timeout=20_000)
    assert "Not approved, and still marked as such: 1 sentence (pets-2)." in boxes.shown[0]
    assert "Written with validator errors: " in boxes.shown[0]
    exported = read_treebank(tmp_path / "out.conllu").sentences
    assert [review_of(sentence) for sentence in exported] == ["finished", "draft", "finished"]


def test_what_an_edit_cannot_keep_is_named(opened):
    sentence = opened.workspace.sentence
    marked = sentence.replace(words=[replace(sentence.words[0], misc="Speaker=A"), *sentence.words[1:]])
    opened.workspace.edit("Mark", lambda _: marked)
    opened.workspace.edit("Delete word", lambda sentence: edits.delete_word(sentence, 1))
    assert banners(opened) == ["Not kept: Speaker=A of “The”."]
    opened.workspace.document.undo()
    assert banners(opened) == []


def test_agreement_counts_only_what_both_have_approved():
    draft, agreement = as_draft(tree("Dogs/2/nsubj bark/0/root")), Agreement()
    for mine, theirs in ((draft, draft), (approve(draft), draft), (approve(draft), approve(draft))):
        agreement.add([mine], [theirs])
    assert (agreement.sentences, agreement.unapproved, agreement.my_words) == (1, 2, 2)


def test_any_fragment_of_a_parallel_treebank_is_valid():
    ids = ["pud/a/part1", "pud/a/part2", "pud/a/part3", "pud/b/alt1", "pud/b/alt2", "pud/c", "pud/c", "No id"]
    whole = [
        each.with_comment("parallel_id", name)
        for each, name in zip(sentences("a b c d e f g h"), ids, strict=True)
    ]
    for mask in range(1, 256, 3):
        assert (
            level_2_errors(export(whole, indexes=[index for index in range(8) if mask >> index & 1]).text)
            == []
        )
    assert export(whole).text.count("parallel_id") == 6


def test_pasted_text_has_no_tree_only_while_it_is_there(opened):
    QGuiApplication.clipboard().setText("Some new text.")
    opened.commands.trigger("sentence.paste")
    assert banners(opened) == ["The new text has no tree yet."]
    opened.workspace.document.undo()
    assert banners(opened) == []


def test_joining_sentences_names_the_id_that_goes_until_it_is_undone(window):
    parts = [each.with_comment("parallel_id", f"pud/{each.sent_id}") for each in sentences("a b c")]
    window.workspace.set_document(Document.untitled("x", parts))
    for _ in range(2):
        window.commands.trigger("sentence.join")
    window.workspace.document.undo()
    assert banners(window) == ["Not kept: # parallel_id = pud/b."]


def test_deleting_half_of_an_element_is_named(window):
    marks = zip(sentences("a b c"), ("XML=<q>", "XML=<gap/>", "XML=</q>"), strict=True)
    parts = [edits.set_column(each, NodeId(1), "misc", misc) for each, misc in marks]
    window.workspace.set_document(Document.untitled("x", parts), 1)
    window.commands.trigger("sentence.delete")
    assert banners(window) == []
    window.commands.trigger("sentence.delete")
    assert banners(window) == ["Deleted one end of a span that goes on in another sentence: </q>."]


def test_the_export_dialog_counts_only_what_it_writes(opened):
    raw = raw_sentences("One.\n\nTwo.", prefix="new")
    opened.workspace.document.insert("Insert", 3, [raw[0], flag(raw[1])])
    opened.commands.trigger("export.dialog")
    dialog = opened.findChild(ExportDialog)
    assert "3 sentences" in [label.text() for label in dialog.findChildren(QLabel)]
    assert export(opened.workspace.document.sentences).sentence_count == 3
    dialog.reject()


def test_an_exported_subtree_declares_the_fields_of_its_mentions(window):
    first = sentences("a")[0].with_comment("global.Entity", "eid-etype")
    second = edits.set_column(tree("Dogs/2/nsubj bark/0/root"), NodeId(1), "misc", "Entity=(e1-animal)")
    window.workspace.set_document(Document.untitled("x", [first, second]))
    window.workspace.go_to(1, NodeId(1))
    [subtree] = portions(window.workspace, [])[Scope.SUBTREE].sentences
    assert subtree.comment("global.Entity") == "eid-etype"
