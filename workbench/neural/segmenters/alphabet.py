"""What a segmenter has vectors for, and clauses as padded tensors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import torch
from torch import Tensor

from workbench.hanzi.table import CharacterTable, Correction
from workbench.neural.batches import mask_of, pad
from workbench.neural.segmenters.shapes import CharacterShape, Shape

UNSEEN = 0
_EDGE = " "
_FIRST_TOKEN = 0x10F000  # Private use.


@dataclass(frozen=True)
class Clause:
    signs: str
    criterion: str
    word_lengths: Sequence[int] = ()


@dataclass(frozen=True)
class ClauseBatch:
    """U signs are distinct in the batch. Each clause has N signs, and a token at either end."""

    signs: Tensor  # [U]
    radicals: Tensor  # [U, R]
    radical_mask: Tensor
    positions: Tensor  # [B, N + 2], each an index into U
    bigrams: Tensor  # [B, N + 3], those before and after each position
    mask: Tensor  # [B, N + 2]

    @property
    def inner_mask(self) -> Tensor:
        """[B, N]."""
        return self.mask[:, 2:]


@dataclass(frozen=True)
class Alphabet:
    """Characters and radicals share one list, so that their vectors can be tied."""

    criteria: tuple[str, ...] = ()
    signs: str = ""
    bigrams: str = ""
    """Written one after the other."""
    corrections: dict[str, Correction] = field(default_factory=dict)

    def extended(self, shape: Shape, clauses: Sequence[Clause], more_signs: str = "") -> "Alphabet":
        """With what these clauses add. Whatever was there keeps its index."""
        grown = replace(
            self, criteria=tuple(dict.fromkeys([*self.criteria, *(c.criterion for c in clauses)]))
        )
        uses = Counter("".join(clause.signs for clause in clauses))
        signs = _EDGE + "".join(sign for sign, count in uses.most_common() if count > 1) + more_signs
        bigrams = self.bigrams
        if isinstance(shape, CharacterShape):
            if shape.radicals:
                signs += "".join(map(self._table.radical_list, signs))
            if shape.criterion_tokens:
                signs += "".join(map(grown.tokens, grown.criteria))
            if shape.bigrams:
                pairs = Counter(pair for clause in clauses for pair in pairs_in(_EDGE + clause.signs + _EDGE))
                common = (pair for pair, count in pairs.most_common(shape.most_bigrams) if count > 1)
                bigrams += "".join(pair for pair in common if pair not in self._bigram_indices)
        return replace(grown, signs="".join(dict.fromkeys(self.signs + signs)), bigrams=bigrams)

    def tokens(self, criterion: str) -> str:
        """The thesis's <pku> and </pku>."""
        opening = _FIRST_TOKEN + 2 * self.criteria.index(criterion)
        return chr(opening) + chr(opening + 1)

    def indices(self, signs: str) -> list[int]:
        return [self._sign_indices.get(sign, UNSEEN) for sign in signs]

    def batch(self, shape: Shape, clauses: Sequence[Clause]) -> ClauseBatch:
        characters = shape if isinstance(shape, CharacterShape) else CharacterShape()
        edges = [self.tokens(c.criterion) if characters.criterion_tokens else 2 * _EDGE for c in clauses]
        rows = [clause.signs.join(tokens) for clause, tokens in zip(clauses, edges, strict=True)]
        distinct = {sign: index for index, sign in enumerate(dict.fromkeys("".join(rows)))}
        radicals = [self._radicals(sign) if characters.radicals else [UNSEEN] for sign in distinct]
        pairs = (pairs_in(2 * _EDGE + clause.signs + 2 * _EDGE) for clause in clauses)
        return ClauseBatch(
            signs=torch.tensor(self.indices("".join(distinct))),
            radicals=pad(radicals),
            radical_mask=mask_of(radicals),
            positions=pad([distinct[sign] for sign in row] for row in rows),
            bigrams=pad([self._bigram_indices.get(pair, UNSEEN) for pair in row] for row in pairs),
            mask=mask_of(rows),
        )

    def _radicals(self, sign: str) -> list[int]:
        if sign not in self._radical_lists:
            self._radical_lists[sign] = self.indices(self._table.radical_list(sign))
        return self._radical_lists[sign]

    @cached_property
    def _radical_lists(self) -> dict[str, list[int]]:
        return {}

    @cached_property
    def _table(self) -> CharacterTable:
        return CharacterTable(self.corrections)

    @cached_property
    def _sign_indices(self) -> dict[str, int]:
        return {sign: index for index, sign in enumerate(self.signs, 1)}

    @cached_property
    def _bigram_indices(self) -> dict[str, int]:
        return {pair: index for index, pair in enumerate(pairs_in(self.bigrams)[::2], 1)}


def pairs_in(signs: str) -> list[str]:
    return [signs[start : start + 2] for start in range(len(signs) - 1)]
