"""One sentence made of two annotations: the first, with some of its words taken from the second."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from workbench.treebank.comparison.words import Match, WordAlignment, span_head
from workbench.treebank.edits.misc import Kind, without
from workbench.treebank.edits.multiwords import dissolve
from workbench.treebank.edits.workpiece import Workpiece
from workbench.treebank.references import renumber
from workbench.treebank.review import PIN_COLUMNS
from workbench.treebank.sentence import ROOT, NodeId, Sentence
from workbench.treebank.spans import span_items


def combine(mine: Sentence, theirs: Sentence, alignment: WordAlignment, taken: Collection[Match]) -> Sentence:
    """`mine`, with their words for the matches in `taken`. The result may not be a tree."""
    work = Workpiece(mine)
    # What each word of either side is called in `work`, for the words that will be there.
    my_ids: dict[int, NodeId] = {0: ROOT}
    their_ids: dict[int, NodeId] = {0: ROOT}
    previous = ROOT
    for match in alignment.matches:
        if match.mine:
            previous = NodeId(match.mine.stop)
        if match.is_pair:
            their_ids[match.theirs.stop] = previous
        if match.is_pair or match not in taken:
            my_ids.update((position + 1, NodeId(position + 1)) for position in match.mine)
        else:
            for position in match.theirs:
                previous = their_ids[position + 1] = work.add(theirs.words[position].form, after=previous)

    my_stand_ins = _stand_ins(mine, theirs, alignment.matches, my_ids, their_ids)
    their_stand_ins = _stand_ins(theirs, mine, alignment.reversed().matches, their_ids, my_ids)
    ids: dict[NodeId, NodeId | None] = {node.id: None for node in theirs.empty_nodes}
    ids.update((a.id, b.id) for a, b in zip(theirs.empty_nodes, mine.empty_nodes, strict=False))
    ids.update((NodeId(word), node) for word, node in (their_ids | their_stand_ins).items())

    _exchange_multiwords(work, theirs, my_stand_ins.keys(), their_ids)
    for match in taken:
        columns = alignment.differing_columns(match) if match.is_pair else PIN_COLUMNS
        for position in match.theirs:
            word = renumber(theirs.words[position], ids)
            if not match.is_pair and any(span_items(mine.words[own]) for own in match.mine):
                word = replace(word, misc=without(word.misc, Kind.SPAN))  # My spans move onto these words.
            work.nodes[word.id] = word
            work.pin(word.id, *(column for column in columns if column in PIN_COLUMNS))
    for number, stand_in in my_stand_ins.items():
        work.remove(number, successor=stand_in)
    for match in (match for match in taken if not match.is_pair):
        new_nodes = [their_ids[position + 1] for position in match.theirs]
        if new_nodes:
            new_nodes.insert(0, their_ids[span_head(theirs.words, match.theirs)])
        work.node_map.update((NodeId(position + 1), new_nodes) for position in match.mine)
    return work.finish()


def _stand_ins(
    side: Sentence,
    other: Sentence,
    matches: Sequence[Match],
    ids: dict[int, NodeId],
    other_ids: dict[int, NodeId],
) -> dict[int, NodeId | None]:
    """For each word of `side` that is left out, the word that gets its dependents."""
    match_of = {position + 1: match for match in matches for position in match.mine}

    def stand_in(number: int | None) -> NodeId | None:
        for _ in range(len(side.words) + 1):  # A cycle must not keep this going.
            if number is None or number in ids:
                return None if number is None else ids[number]
            if positions := match_of[number].theirs:
                return other_ids[span_head(other.words, positions)]
            number = side.words[number - 1].head
        return None

    return {number: stand_in(number) for number in match_of if number not in ids}


def _exchange_multiwords(
    work: Workpiece, theirs: Sentence, leaving: Collection[int], their_ids: dict[int, NodeId]
) -> None:
    """A multiword token comes and goes with its words."""
    arriving, covered = [], set(leaving)
    for token in theirs.multiwords:
        nodes = [their_ids[number] for number in range(token.first, token.last + 1) if number in their_ids]
        is_whole = len(nodes) == token.last - token.first + 1
        is_new = any(node.word > len(work.original.words) for node in nodes)
        if is_whole and is_new:
            arriving.append(replace(token, first=nodes[0].word, last=nodes[-1].word))
            covered.update(node.word for node in nodes)
    for token in work.original.multiwords:
        if not covered.isdisjoint(range(token.first, token.last + 1)):
            dissolve(work, token)
    work.multiwords += arriving


def words_breaking_tree(sentence: Sentence) -> set[int]:
    """The words in a cycle, and the roots if there are several."""
    heads = {word.id.word: word.head for word in sentence.words}
    roots = {number for number, head in heads.items() if head == 0}
    faulty = roots if len(roots) > 1 else set()
    for start in list(heads):
        path: list[int] = []
        number: int | None = start
        while number is not None and number in heads:
            path.append(number)
            number = heads.pop(number)
        if number in path:
            faulty.update(path[path.index(number) :])
    return faulty
