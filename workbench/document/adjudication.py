"""Adjudication: applies each choice made in a comparison to the document, as an undo step."""

from collections.abc import Mapping, Sequence

from workbench.document.change import Cause, Change
from workbench.document.document import Document
from workbench.treebank.comparison.alignment import Hunk
from workbench.treebank.comparison.pairing import Pair
from workbench.treebank.review import pin_differences
from workbench.treebank.sentence import Sentence


class Adjudication:
    """Tracks the position of each pair while choices and drafts change the document's length."""

    def __init__(self, document: Document, pairs: Sequence[Pair]) -> None:
        self._document = document
        in_order = sorted(enumerate(pairs), key=lambda item: item[1].place)
        self._places = {number: range(pair.start, pair.start + len(pair.mine)) for number, pair in in_order}
        document.subscribe(self._follow_drafts)

    def index_of(self, number: int) -> int:
        return self._places[number].start

    def put(self, description: str, results: Mapping[int, tuple[Sentence, ...]]) -> None:
        """Replace the pairs with these numbers, as one undo step."""
        changes, shift = [], 0
        for number, place in self._places.items():
            present = self._document.sentences[place.start : place.stop]
            result = results.get(number, present)
            if len(result) == len(present) == 1:
                result = (pin_differences(present[0], result[0]),)
            if result != present:
                changes.append(Hunk(place.start, place.stop, result))
            self._places[number] = range(place.start + shift, place.start + shift + len(result))
            shift += len(result) - len(place)
        self._document.splice(description, changes)

    def close(self) -> None:
        self._document.unsubscribe(self._follow_drafts)

    def _follow_drafts(self, change: Change) -> None:
        if change.cause is Cause.DRAFT:
            for number, place in self._places.items():
                self._places[number] = range(change.follow(place.start), change.follow(place.stop))
