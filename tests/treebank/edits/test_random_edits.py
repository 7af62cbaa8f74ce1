"""Random edits on random sentences leave them well formed, and undoing them restores the file's bytes."""

import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import networkx
import pytest

from tests.treebank.samples import SAMPLES
from workbench.document.document import Document
from workbench.treebank import edits, review
from workbench.treebank.attributes import attribute, with_attribute
from workbench.treebank.conllu import read_treebank
from workbench.treebank.sentence import ROOT, NodeId, Sentence, Word

FORMS = ["cat", "l'", "猫咪", ",", "(", '"', "New York", "#", "_", "10%", "קטן"]
LABELS = ["obl", "nmod:poss", "conj", "comp:obj", "prep"]


def with_random_spans(rng, words):
    """Nested mentions and elements over some words, and a discourse unit from the first word."""
    entities, elements = [""] * len(words), [""] * len(words)
    first, last = 0, len(words) - 1
    for number in range(rng.randint(0, 3)):
        first, last = sorted(rng.randint(first, last) for _ in "ab")
        entities[first] += f"(e{number}-thing-{rng.randint(1, last - first + 1)}" + ")" * (first == last)
        elements[first] += f"<t{number}>"
        elements[last] += f"</t{number}>"
        if first < last:
            entities[last] += f"e{number})"
        first, last = first + 1, last - 1
        if first > last:
            break
    for index, word in enumerate(words):
        values = {"Entity": entities[index], "XML": elements[index], "Discourse": "" if index else "joint:1"}
        for key, value in values.items():
            word = replace(word, misc=with_attribute(word.misc, key, value or None))
        yield word


def random_sentence(rng, sent_id):
    order = rng.sample(range(1, (length := rng.randint(1, 12)) + 1), length)
    heads = {word: rng.choice(order[:position] or [0]) for position, word in enumerate(order)}
    words = [
        Word(
            NodeId(word),
            rng.choice(FORMS),
            head=heads[word],
            deprel=rng.choice(LABELS) if heads[word] else "root",
            misc=rng.choice(["_", "SpaceAfter=No", f"CxnElt={rng.choice(order)}:X.Y"]),
        )
        for word in sorted(order)
    ]
    made = Sentence(with_random_spans(rng, words), comments=[f"# sent_id = {sent_id}"])
    made = made.with_comment("text", made.surface_text())
    return edits.copy_basic_to_enhanced(made) if rng.random() < 0.5 else made


def random_edit(rng, document):
    """A change to the document, as what takes the place of each index."""
    index = rng.randrange(len(document))
    target = document[index]
    word, other = rng.choice(target.words).id.word, rng.choice(target.words).id.word
    node, head = rng.choice(target.nodes), rng.choice(target.nodes).id
    form, label, last = rng.choice(FORMS), rng.choice(LABELS), word + rng.randint(1, 3)
    within_sentence = [
        (edits.set_column, node.id, rng.choice(["form", "lemma"]), form),
        (edits.set_column, NodeId(word), "deprel", label),
        (edits.set_feature, node.id, "Case", rng.choice(["Nom", None])),
        (edits.attach, word, other, rng.choice([label, None])),
        (edits.attach, word, 0),
        (edits.split_word, word, rng.randint(1, 3)),
        (edits.join_words, word, last),
        (edits.insert_word, word - rng.randint(0, 1), form),
        (edits.delete_word, word),
        (edits.add_multiword, word, last),
        (edits.expand_word, word, rng.choices(FORMS, k=rng.randint(2, 4))),
        (edits.remove_multiword, word),
        (edits.set_multiword, word, form),
        (edits.insert_empty_node, rng.choice([node.id, ROOT]), form, rng.choice([word, None])),
        (edits.delete_empty_node, node.id),
        (edits.add_enhanced, node.id, head, label),
        (review.approve,),
        (review.flag, "why?"),
    ]
    if rng.random() < 0.8:
        edit, *arguments = rng.choice(within_sentence)
        edited = edit(target, *arguments)
        assert {node for node, _ in edits.doubtful_enhanced(target, edited)} <= {n.id for n in edited.nodes}
        assert_kept_or_named([target], [edited])
        return {index: [edited]}
    match rng.randrange(4):
        case 0:
            parts = edits.split_sentence(target, word, document.ids)
            assert_kept_or_named([target], parts)
            return {index: parts}
        case 1 if index:
            return {index - 1: [edits.join_sentences(document[index - 1], target)], index: []}
        case 2 if len(document) > 3:
            return edits.delete_sentences(document.sentences, [index])
    pasted = edits.adopt([edits.subtree(target, word)], document.sentences)
    return {index: edits.insert_before(target, pasted)}


def assert_kept_or_named(before, after):
    message = edits.describe_losses(before, after)
    old, new = ("|".join(node.misc for each in side for node in each.nodes) for side in (before, after))
    for name in set(re.findall(r"(?<=\()e\d|<t\d>|Discourse=joint:1", old)):
        assert (new.count(name) > 0 and new.count(f"({name}") >= old.count(f"({name}")) or name in message
    assert message or new.count("Discourse=") == old.count("Discourse=")


def assert_brackets_balance(edited):
    ElementTree.fromstring(f"<s>{''.join(attribute(node.misc, 'XML') or '' for node in edited.nodes)}</s>")
    opened = {}
    for position, node in enumerate(edited.nodes):
        for name, head, closes in re.findall(
            r"(e\d)(?:-thing-(\d+))?(\)?)", attribute(node.misc, "Entity") or ""
        ):
            if head:
                opened.setdefault(name, []).append(position + int(head) - 1)
            if closes:
                assert opened[name].pop() <= position
    assert not any(opened.values())


def assert_well_formed(edited):
    assert_brackets_balance(edited)
    reread = Sentence.from_source(edited.source)
    assert reread.problem is None
    assert (reread.nodes, reread.multiwords) == (edited.nodes, edited.multiwords)
    assert networkx.is_arborescence(networkx.DiGraph([(word.head, word.id.word) for word in edited.words]))
    assert sum(word.head == 0 for word in edited.words) == 1
    assert edited.text == edited.surface_text()
    ids = {node.id for node in edited.nodes}
    for node in edited.nodes:
        assert {arc.head for arc in node.enhanced} <= (ids | {ROOT}) - {node.id}
        assert list(node.enhanced) == sorted(set(node.enhanced))
        assert {*map(NodeId.parse, re.findall(r"(?:CopyOf|CxnElt)=([\d.]+)", node.misc))} <= ids
    for token in edited.tokens():
        assert len(token.words) == 1 or not any(attribute(word.misc, "SpaceAfter") for word in token.words)
    assert all(token.first < token.last for token in edited.multiwords)
    written_pins = (edited.comment("pinned") or "").split()
    assert set(map(str, review.pins_of(edited))) == set(written_pins)


@pytest.mark.parametrize("seed", range(20))
def test_random_edits(seed, tmp_path):
    rng = random.Random(seed)
    sentences = [*SAMPLES, *(random_sentence(rng, f"r{number}") for number in range(3))]
    text = "".join((review.as_draft(each) if rng.random() < 0.5 else each).source for each in sentences)
    original = rng.choice([text, text.rstrip(), "\ufeff" + text.replace("\n", "\r\n")]).encode()
    path = tmp_path / "random.conllu"
    path.write_bytes(original)
    document = Document.open(path)

    for _ in range(120):
        try:
            changes = random_edit(rng, document)
        except edits.EditError:
            continue
        for replacement in changes.values():
            for edited in replacement:
                assert_well_formed(edited)
        document.edit("Random edit", changes)
        assert len(document.ids) == len(document)

    edited = document.sentences
    document.save_as(tmp_path / "edited.conllu")
    assert read_treebank(document.path).sentences == edited != tuple(sentences)
    while document.can_undo:
        document.undo()
    document.save()
    assert document.path.read_bytes() == original
    while document.can_redo:
        document.redo()
    assert document.sentences == edited
