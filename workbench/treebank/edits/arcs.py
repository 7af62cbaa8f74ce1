"""Changing the basic tree. No edit here makes a cycle or a second root."""

from collections.abc import Collection
from itertools import takewhile

from workbench.treebank.edits.enhanced import follow_basic_arc
from workbench.treebank.edits.workpiece import Workpiece, checked_text
from workbench.treebank.errors import EditError
from workbench.treebank.review import Pin
from workbench.treebank.sentence import Sentence, Word
from workbench.treebank.spacing import is_punctuation

# The label of an arc that an edit has to make and that nobody has named yet.
UNSPECIFIED = "dep"


def attach(sentence: Sentence, dependent: int, head: int, deprel: str | None = None) -> Sentence:
    """Attach a word, or make it the root with head 0.

    If `head` is below `dependent`, it takes the word's old place and the two exchange labels. Where
    `head` is pinned, the lowest word between them that is not does so instead.
    """
    work = Workpiece(sentence)
    word = work[dependent]
    if head == dependent:
        raise EditError("A word cannot depend on itself.")
    label, in_place_of = word.deprel, None
    if head == 0:
        label = word.deprel if word.head == 0 and word.deprel != "_" else root_label(work)
        _displace_roots(work, dependent)
    elif head != word.head and dependent in work.ancestors(head):
        between = [head, *takewhile(lambda above: above != dependent, work.ancestors(head))]
        riser = next((number for number in between if Pin(number, "head") not in work.pins), head)
        in_place_of = work[riser]
        label = in_place_of.deprel
        # A word in a cycle has no place to hand over.
        in_cycle = dependent in work.ancestors(dependent)
        move(work, riser, *((None, "_") if in_cycle else (word.head, word.deprel)), in_place_of=word)
    elif word.head == 0:
        label = UNSPECIFIED
    move(work, dependent, head, label if deprel is None else checked_text(deprel, "deprel"), in_place_of)
    work.pin(dependent, "head")
    if deprel is not None or head == 0:
        work.pin(dependent, "deprel")
    return work.finish()


def detach(sentence: Sentence, word: int) -> Sentence:
    work = Workpiece(sentence)
    move(work, word, None, "_")
    return work.finish()


def move(work: Workpiece, word: int, head: int | None, deprel: str, in_place_of: Word | None = None) -> None:
    """Set a basic arc, update the matching enhanced arc, and unpin the values that it replaces."""
    old = work[word]
    if (old.head, old.deprel) == (head, deprel):
        return
    work.update(word, head=head, deprel=deprel)
    follow_basic_arc(work, old, in_place_of)
    if old.head != head:
        work.pins.discard(Pin(word, "head"))
    if old.deprel != deprel:
        work.pins.discard(Pin(word, "deprel"))


def attach_new_word(work: Workpiece, word: int, neighbour: int) -> None:
    """Attach a new word to its neighbour, so that a complete tree stays complete."""
    if work[neighbour].has_projective_head:
        work.update(word, head=neighbour, deprel=UNSPECIFIED, deps=str(neighbour), misc=UNSPECIFIED)
    elif work[neighbour].head is not None:
        move(work, word, neighbour, UNSPECIFIED)


def bypass(work: Workpiece, gone: Collection[int]) -> None:
    """Attach the dependents of words that are about to go to their nearest remaining ancestor.

    Where the root goes, the highest word that it leaves behind becomes the root, and adopts the others.
    """
    orphans = [word for word in work.words if word.head in gone and word.id.word not in gone]
    orphans.sort(key=lambda word: (is_punctuation(word.form), work.depth(word.id.word)))
    lineages = {word.id.word: list(work.ancestors(word.id.word)) for word in orphans}
    label, root = root_label(work), None
    for word, lineage in lineages.items():
        head = next((ancestor for ancestor in lineage if ancestor not in gone), None)
        if word in lineage or (head is None and work[lineage[-1]].head != 0):
            move(work, word, None, "_")
        elif head is None and root is None:
            root = word
            move(work, word, 0, label)
        else:
            move(work, word, head or root, work[word].deprel)


def root_label(work: Workpiece) -> str:
    """What this sentence calls its root: `root` in UD, `ROOT` in some older schemes."""
    labels = (word.deprel for word in work.words if word.head == 0)
    return next((label for label in labels if label.lower() == "root" or label.isupper()), "root")


def _displace_roots(work: Workpiece, new_root: int) -> None:
    above = set(work.ancestors(new_root))
    for word in work.words:
        if word.head == 0 and word.id.word != new_root:
            if word.id.word in above:
                move(work, word.id.word, new_root, work[new_root].deprel, in_place_of=work[new_root])
            else:
                move(work, word.id.word, new_root, UNSPECIFIED)
