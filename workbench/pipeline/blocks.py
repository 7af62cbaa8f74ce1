"""Putting freshly segmented sentences in the place of what they came from."""

from collections.abc import Sequence

from workbench.treebank.edits.workpiece import Workpiece
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence


def no_longer_raw(sentence: Sentence) -> Sentence:
    if review_of(sentence) is not Review.RAW or sentence.problem:
        return sentence
    return sentence.with_comment("review", None).with_comment("input", None)


def in_place_of(block: Sentence, sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """The first sentence inherits the block's comments, and all take their IDs from its ID."""
    named = []
    for number, sentence in enumerate(sentences, 1):
        sent_id = (
            block.sent_id if block.sent_id is None or len(sentences) == 1 else f"{block.sent_id}.{number}"
        )
        fresh = sentence.replace(comments=block.comments if number == 1 else ())
        named.append(fresh.with_comment("sent_id", sent_id).with_comment("text", sentence.text))
    return tuple(named) or (block,)


def spaced_like(old: Sentence, new: Sentence) -> Sentence:
    """`new`, with the comments of `old` and with what separates it from the next sentence."""
    before, after = Workpiece(old), Workpiece(new.replace(comments=old.comments))
    spacing = before.token_attributes(len(old.words), ("SpaceAfter", "SpacesAfter"))
    after.set_token_attributes(len(new.words), spacing)
    return new.replace(words=after.words, multiwords=after.multiwords, comments=old.comments)
