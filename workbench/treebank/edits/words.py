"""Splitting, joining, inserting and deleting words."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from workbench.treebank.attributes import attribute, with_attribute
from workbench.treebank.edits.arcs import attach_new_word, bypass, move
from workbench.treebank.edits.enhanced import remove_nodes
from workbench.treebank.edits.misc import (
    LEADING,
    TRAILING,
    Kind,
    inherit_attributes,
    joined_misc,
    split_misc,
    without_own_offsets,
)
from workbench.treebank.edits.multiwords import check_whole_tokens, dissolve, span_of
from workbench.treebank.edits.workpiece import Workpiece, checked_text
from workbench.treebank.errors import EditError
from workbench.treebank.sentence import ROOT, MultiwordToken, NodeId, Sentence, Token, Word
from workbench.treebank.spacing import is_punctuation, space_belongs


def split_word(sentence: Sentence, word: int, offset: int) -> Sentence:
    """Split a word before its character `offset`.

    The first part keeps the annotation, unless only the second is more than punctuation.
    """
    work = Workpiece(sentence)
    old = work[word]
    left, right = old.form[:offset].strip(), old.form[offset:].strip()
    if offset <= 0 or not left or not right:
        raise EditError("Split a word between two of its characters.")
    token = work.multiword_of(word)
    leading = {} if token else work.take_token_attributes(word, LEADING)
    trailing = {} if token else work.take_token_attributes(word, TRAILING)
    if is_punctuation(left) and not is_punctuation(right):
        position = work.order.index(old.id)
        new = work.add_part(left, of=word, after=work.order[position - 1] if position else ROOT)
        first, last = new, word
        work.update(word, form=right)
    else:
        new = work.add_part(right, of=word, after=old.id)
        first, last = word, new
        work.update(word, form=left)
    if not old.has_projective_head:
        whole = replace(old, misc=work[word].misc)
        miscs = split_misc(whole, left, right, kept=(first, last).index(word))
        for part, misc in zip((first, last), miscs, strict=True):
            work.update(part, misc=misc)
    attach_new_word(work, new, word)
    for part in (first, last):
        work.pin(part, "form")
        if old.lemma == old.form:
            work.update(part, lemma=work[part].form)
    if token:
        work.update_multiword(
            token,
            first=first if token.first == word else token.first,
            last=last if token.last == word else token.last,
        )
    else:
        work.set_token_attributes(first, leading)
        work.set_token_attributes(last, trailing)
        work.set_space_after(first, left + right != old.form)
    return work.finish()


def join_words(sentence: Sentence, first: int, last: int) -> Sentence:
    """Make words one, with the annotation of the highest. The text stays the same, spaces included."""
    work = Workpiece(sentence)
    numbers = span_of(work, first, last)
    kept = min(numbers, key=lambda word: (work[word].head is None, work.depth(word)))
    token = work.multiword_of(first)
    if token and last <= token.last and (first, last) != (token.first, token.last):
        form = "".join(work[word].form for word in numbers)
        _join_misc(work, kept, [work[word] for word in numbers], [""] * len(numbers))
        work.update_multiword(
            token,
            first=kept if token.first == first else token.first,
            last=kept if token.last == last else token.last,
        )
    else:
        check_whole_tokens(work, first, last)
        tokens = [token for token in sentence.tokens() if token.words[0].id.word in numbers]
        form = "".join(token.form + token.whitespace for token in tokens).rstrip()
        edges = work.token_attributes(first, LEADING) | work.token_attributes(last, TRAILING)
        pieces = [_as_one_word(work, token, kept) for token in tokens]
        _join_misc(work, kept, pieces, [token.whitespace for token in tokens])
        work.multiwords = [token for token in work.multiwords if token.first not in numbers]
        work.set_token_attributes(kept, edges)
    # Only in a cycle or under an unattached word is the highest word's own head among those joined.
    if any(ancestor in numbers for ancestor in work.ancestors(kept)):
        move(work, kept, None, "_")
    work.update(kept, form=form, lemma=form if work[kept].lemma == work[kept].form else work[kept].lemma)
    work.pin(kept, "form")
    for word in numbers:
        if word != kept:
            work.remove(word, successor=NodeId(kept))
    return work.finish()


def _join_misc(work: Workpiece, kept: int, words: list[Word], gaps: list[str]) -> None:
    if not work[kept].has_projective_head:
        work.update(kept, misc=joined_misc(words, work[kept], gaps))


def _as_one_word(work: Workpiece, token: Token, kept: int) -> Word:
    """A token as one word. An attribute on its range line overrides the same one on its words."""
    words = token.words
    multiword = work.multiword_of(words[0].id.word)
    if multiword is None:
        return words[0]
    chief = next((word for word in words if word.id.word == kept), words[0])
    misc = inherit_attributes(joined_misc(words, chief, [""] * len(words)), multiword.misc, *Kind)
    return replace(chief, form=token.form, misc=misc)


def insert_word(sentence: Sentence, after: int, form: str) -> Sentence:
    """Add a word after word `after`, or first for 0. Inside a multiword token it joins the token."""
    work = Workpiece(sentence)
    form = checked_text(form, "form")
    left, right = _token_with(sentence, after), _token_with(sentence, after + 1)
    new = work.add(form, after=NodeId(after)).word
    attach_new_word(work, new, after or 1)
    work.pin(new, "form")
    if left == right:
        return work.finish()
    tight = left is not None and not left.space_after
    if left is None:
        work.set_token_attributes(new, work.take_token_attributes(1, LEADING))
        # Otherwise the new word would belong to the last discourse unit of the sentence before.
        if unit := attribute(work[1].misc, "Discourse"):
            work.update(new, misc=with_attribute(work[new].misc, "Discourse", unit))
            work.update(1, misc=with_attribute(work[1].misc, "Discourse", None))
    else:
        work.set_token_attributes(new, work.take_token_attributes(after, TRAILING))
        clings = tight and right is not None and not is_punctuation(right.form)
        work.set_space_after(
            after, space_belongs(left.form, form, left_was_tight=clings, right_was_tight=False)
        )
    if right is not None:
        work.set_space_after(
            new, space_belongs(form, right.form, left_was_tight=False, right_was_tight=tight)
        )
    return work.finish()


def delete_word(sentence: Sentence, word: int) -> Sentence:
    """Delete a word. Its dependents pass to its head."""
    work = Workpiece(sentence)
    if work.words == [work[word]]:
        raise EditError("This is the sentence's only word; delete the sentence instead.")
    leading = {} if work.multiword_of(word) else work.token_attributes(word, LEADING)
    _pass_boundary_attributes(work, word)
    delete_words(work, {word})
    if word < len(sentence.words):
        work.set_token_attributes(word + 1, {key: value for key, value in leading.items() if value})
    return work.finish()


def _pass_boundary_attributes(work: Workpiece, word: int) -> None:
    """Move a deleted word's start attributes to the next word, and its end ones to the previous."""
    misc = without_own_offsets(work[word]).misc
    for heir, kind in ((word + 1, Kind.START), (word - 1, Kind.END)):
        if NodeId(heir) in work.nodes:
            work.update(heir, misc=inherit_attributes(misc, work[heir].misc, kind))


def delete_words(work: Workpiece, gone: Collection[int], empty_nodes: Collection[NodeId] = ()) -> None:
    """Delete words from a fresh workpiece, and close the gaps in its tree, tokens and text."""
    bypass(work, gone)
    for token in work.original.multiwords:
        _shrink(work, token, gone)
    tokens = work.original.tokens()
    remaining = {
        position: numbers
        for position, token in enumerate(tokens)
        if (numbers := [word.id.word for word in token.words if word.id.word not in gone])
    }
    positions = list(remaining)
    for left, right in pairwise(positions):
        if right > left + 1:
            tight_left, tight_right = not tokens[left].space_after, not tokens[right - 1].space_after
            space = not tight_left
            if tight_left != tight_right:
                forms = tokens[left].form, tokens[right].form
                space = space_belongs(*forms, left_was_tight=tight_left, right_was_tight=tight_right)
            work.set_space_after(remaining[left][-1], space)
    if positions[-1] < len(tokens) - 1:
        work.set_space_after(remaining[positions[-1]][-1], tokens[-1].space_after)
    remove_nodes(work, {*map(NodeId, gone), *empty_nodes})


def _shrink(work: Workpiece, token: MultiwordToken, gone: Collection[int]) -> None:
    numbers = range(token.first, token.last + 1)
    kept = [word for word in numbers if word not in gone]
    if not kept:
        work.multiwords.remove(token)
    elif len(kept) < len(numbers):
        spelt = "".join(work[word].form for word in numbers) == token.form
        form = "".join(work[word].form for word in kept) if spelt else token.form
        shrunk = work.update_multiword(token, first=kept[0], last=kept[-1], form=form)
        if len(kept) == 1:
            dissolve(work, shrunk)


def _token_with(sentence: Sentence, word: int) -> Token | None:
    return next(
        (token for token in sentence.tokens() if token.words[0].id.word <= word <= token.words[-1].id.word),
        None,
    )
