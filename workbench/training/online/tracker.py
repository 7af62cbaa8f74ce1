"""Keeps a learner in step with approved sentences that come, change and go."""

from collections.abc import Callable, Collection, Mapping

from workbench.training.online.learner import Learner
from workbench.training.online.selection import MOST_AT_ONCE, choose
from workbench.training.online.state import State
from workbench.treebank.sentence import Sentence

# A queue that is longer than this is catching up, and a fresh approval does not wait behind it.
_SHORT_QUEUE = 8


class Tracker:
    """`follow` says what is approved, and each `step` does one sentence's work towards it.

    The latest sentence is taken back at once. For an earlier one, the others are learnt again from the
    start, and the present state serves until then.
    """

    def __init__(
        self,
        learner: Learner,
        is_wanted: Callable[[Sentence], bool],
        state: State | None = None,
        passed_over: Collection[str] = (),
    ) -> None:
        self._learner, self._is_wanted = learner, is_wanted
        self.state = state or learner.blank
        self.passed_over = set(passed_over)
        """The keys of approved sentences that are not to be learnt."""
        self._approved: Mapping[str, Sentence] = {}
        self._queue: list[str] = []
        self._before_latest: State | None = None
        self._relearnt = learner.blank

    @property
    def pending(self) -> int:
        """How many steps are left."""
        return len(self._queue) + (max(len(self._to_relearn()), 1) if self._is_stale(self.state) else 0)

    def follow(self, approved: Mapping[str, Sentence], near: int) -> None:
        """`approved` is by `key_of`, in the document's order. `near` of them precede the next draft."""
        self._approved = approved
        if self._before_latest and next(reversed(self.state.sentences)) not in approved:
            self.state, self._before_latest = self._before_latest, None
        if self._is_stale(self._relearnt) or not self._is_stale(self.state):
            self._relearnt = self._learner.blank
        self.passed_over &= approved.keys()
        queue = [key for key in self._queue if key in approved]
        known = self.passed_over.union(self.state.sentences, queue)
        places = {key: place for place, key in enumerate(approved) if key not in known}
        fresh, before_draft = list(places), sum(place < near for place in places.values())
        chosen = [fresh[index] for index in choose([approved[key] for key in fresh], before_draft)]
        chosen = [key for key in chosen if self._is_wanted(approved[key])]
        self.passed_over |= places.keys() - chosen
        self._queue = chosen + queue if len(queue) > _SHORT_QUEUE else queue + chosen

    def step(self) -> None:
        if self._queue:
            self._before_latest = self.state
            self.state = self._learner.learn(self.state, self._approved[self._queue.pop(0)])
        elif self._is_stale(self.state):
            self._relearn()

    def _relearn(self) -> None:
        keys = self._to_relearn()
        before = self._relearnt
        if keys:
            self._relearnt = self._learner.learn(before, self._approved[keys[0]])
        if len(keys) <= 1:
            left_out = self.state.sentences.keys() - self._relearnt.sentences.keys()
            self.passed_over |= left_out & self._approved.keys()
            self.state, self._before_latest = self._relearnt, before if keys else None
            self._relearnt = self._learner.blank

    def _to_relearn(self) -> list[str]:
        kept = [key for key in self.state.sentences if key in self._approved][-MOST_AT_ONCE:]
        return [key for key in kept if key not in self._relearnt.sentences]

    def _is_stale(self, state: State) -> bool:
        return not state.sentences.keys() <= self._approved.keys()
