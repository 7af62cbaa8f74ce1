"""The LSTM models' input: each word's index in a word list, followed by its characters."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor

from workbench.neural.atoms import straighten
from workbench.neural.batches import WordBatch
from workbench.neural.subwords import TokenizerConfig, WordTokenizer

UNSEEN, _ROOT, _FIRST = 1, 2, 3
SPELLING_RULES = TokenizerConfig(_ROOT, _ROOT, UNSEEN, UNSEEN, lowercase=False, by_atom=False)
# Of a longer word, the middle is left out.
_KEPT_START, _KEPT_END = 7, 7
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Lexicon:
    characters: tuple[str, ...]
    frequent: tuple[str, ...]
    """The words that have a trainable vector."""
    pretrained: tuple[str, ...] = ()
    """Further words, which have only a pretrained one."""
    vector_width: int = 0

    @classmethod
    def of(cls, forms: Iterable[str]) -> "Lexicon":
        """Singletons are left out, so that the unknown-word embedding is trained."""
        forms = list(forms)
        counts = Counter("".join(map(straighten, forms))), Counter(map(word_key, forms))
        characters, words = (tuple(each for each, n in seen.most_common() if n > 1) for seen in counts)
        return cls(characters, words)

    @property
    def word_indices(self) -> dict[str, int]:
        return {word: index for index, word in enumerate((*self.frequent, *self.pretrained), _FIRST)}

    @property
    def character_rows(self) -> int:
        return _FIRST + len(self.characters)

    @property
    def trainable_rows(self) -> int:
        return _FIRST + len(self.frequent)

    @property
    def pretrained_rows(self) -> int:
        return self.trainable_rows + len(self.pretrained)


def word_key(form: str) -> str:
    return _DIGIT.sub("0", straighten(form).lower())


class CharacterTokenizer(WordTokenizer):
    """A word's first piece is its index in the lexicon, and the others are its characters."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(SPELLING_RULES)
        self._words = lexicon.word_indices
        self._characters = {character: index for index, character in enumerate(lexicon.characters, _FIRST)}

    def _piece_ids(self, text: str) -> tuple[int, ...]:
        spelt = straighten(text) or " "
        spelt = spelt[:_KEPT_START] + spelt[_KEPT_START:][-_KEPT_END:]
        return self._words.get(word_key(text), UNSEEN), *(
            self._characters.get(each, UNSEEN) for each in spelt
        )


@dataclass(frozen=True)
class SpeltBatch:
    words: Tensor  # [B, N]
    spellings: Tensor  # [U, L]: each different one once, padded with 0
    spelling_of: Tensor  # [B, N]

    @classmethod
    def of(cls, batch: WordBatch) -> "SpeltBatch":
        # ROOT and padding have no characters, and are spelt as ROOT's own piece.
        start = torch.minimum(batch.first + 1, batch.last)
        places = start.unsqueeze(-1) + torch.arange(_KEPT_START + _KEPT_END, device=start.device)
        inside = places <= batch.last.unsqueeze(-1)
        characters = batch.pieces.gather(1, (places * inside).flatten(1)).view_as(places) * inside
        spellings, spelling_of = characters.flatten(0, 1).unique(dim=0, return_inverse=True)
        return cls(batch.pieces.gather(1, batch.first), spellings, spelling_of.view_as(start))
