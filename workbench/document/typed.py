"""CoNLL-U that a person has typed for a sentence, and not applied yet."""

from collections.abc import Mapping
from typing import NamedTuple

from workbench.document.change import Change
from workbench.treebank.sentence import Sentence


class TypedText(NamedTuple):
    """`base` is the version of the sentence that the typing started from."""

    base: Sentence
    text: str


# By the index of the sentence.
Typing = Mapping[int, TypedText]


def follow_change(typing: Typing, change: Change, length: int) -> Typing:
    """Re-index typed text after a change. That of a deleted sentence is appended to a neighbour's."""
    moved: dict[int, TypedText] = {}
    for index, typed in sorted(typing.items()):
        index = max(min(change.follow(index), length - 1), 0)
        if index in moved:
            typed = typed._replace(text=f"{moved[index].text}\n\n{typed.text}")
        moved[index] = typed
    return moved
