"""Questions about a sentence's basic tree."""

from workbench.treebank.sentence import Sentence


def descendants(sentence: Sentence, word: int) -> set[int]:
    """The numbers of the words in a subtree, including `word`."""
    dependents: dict[int | None, list[int]] = {}
    for each in sentence.words:
        dependents.setdefault(each.head, []).append(each.id.word)
    found = [word]
    for head in found:
        found += dependents.pop(head, ())
    return set(found)


def has_whole_tree(sentence: Sentence) -> bool:
    """Whether every word descends from one root."""
    roots = [word.id.word for word in sentence.words if word.head == 0]
    return len(roots) == 1 and len(descendants(sentence, roots[0])) == len(sentence.words)
