"""Character embeddings and their nearest neighbours. They load without torch, so they show at once."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from workbench.hanzi.description import is_component
from workbench.treebank.atomic import write_atomically

EMBEDDING = "characters.safetensors"
# A character that the text hardly had lies next to any other with its parts, and says nothing of usage.
_FEWEST_USES = 10


@dataclass(frozen=True)
class Embedding:
    signs: str
    uses: NDArray[np.int32]
    """How often each sign occurred in the text. A sign that is only ever a part has 0."""
    vectors: NDArray[np.float32]
    """Of length 1."""

    @classmethod
    def of(cls, signs: str, uses: NDArray[np.integer], vectors: NDArray[np.number]) -> "Embedding":
        floats = vectors.astype(np.float32)
        return cls(signs, uses.astype(np.int32), floats / np.linalg.norm(floats, axis=1, keepdims=True))

    @classmethod
    def load(cls, folder: Path) -> "Embedding":
        stored = safetensors.numpy.load((folder / EMBEDDING).read_bytes())
        return cls.of("".join(map(chr, stored["signs"])), stored["uses"], stored["vectors"])

    def save(self, folder: Path) -> None:
        bytewide = (127 * self.vectors / np.abs(self.vectors).max(1, keepdims=True)).round().astype(np.int8)
        signs = np.array(list(map(ord, self.signs)), np.int32)
        stored = safetensors.numpy.save({"signs": signs, "uses": self.uses, "vectors": bytewide})
        write_atomically(folder / EMBEDDING, stored)

    def neighbours(self, character: str, count: int = 12) -> list[tuple[str, float]]:
        """The nearest Chinese characters with their cosines, or none if the character was not learnt."""
        if len(character) != 1 or character not in self.signs:
            return []
        cosines = self.vectors @ self.vectors[self.signs.index(character)]
        nearest = (index for index in np.argsort(-cosines)[: 20 * count] if self.uses[index] >= _FEWEST_USES)
        found = ((self.signs[index], float(cosines[index])) for index in nearest)
        return [(sign, cosine) for sign, cosine in found if sign != character and is_component(sign)][:count]
