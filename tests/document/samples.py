"""Small sentences that are easy to tell apart."""

import shutil

from workbench.document.journal import Journal
from workbench.treebank.sentence import NodeId, Sentence, Word


def sentence(name, lemma="_"):
    """One word, which is also the text and the ID."""
    word = Word(NodeId(1), name, lemma, "NOUN", head=0, deprel="root")
    return Sentence([word], comments=[f"# sent_id = {name}", f"# text = {name}"])


def sentences(names):
    """ "a b/x" is the sentence a, and the sentence b with the lemma x."""
    return tuple(sentence(*name.split("/")) for name in names.split())


def names(found):
    return " ".join(f"{s.words[0].form}/{s.words[0].lemma}".removesuffix("/_") for s in found)


def write(path, names):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content(names))
    return path


def content(names):
    return "".join(s.source for s in sentences(names)).encode()


def tree(words, sent_id=None, comments=()):
    """ "Dogs/2/nsubj bark/0/root/VERB" gives form, head, relation and perhaps UPOS."""
    rows = [[*word.split("/"), "X"] for word in words.split()]
    nodes = [Word(NodeId(n), r[0], upos=r[3], head=int(r[1]), deprel=r[2]) for n, r in enumerate(rows, 1)]
    return Sentence(nodes, comments=[*comments, *([f"# sent_id = {sent_id}"] if sent_id else [])])


def crash(document, *edits):
    """Leave what a window leaves that dies after these edits, and return its session folder."""
    journal = Journal(document)
    for edit in edits:
        document.edit("Edit", edit)
        journal.wait()
    journal.wait()
    left = shutil.copytree(journal.session, journal.session.with_name(journal.session.name[::-1]))
    journal.discard()
    return left
