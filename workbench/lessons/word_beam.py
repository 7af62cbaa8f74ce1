"""The beam of the word-based segmenter after each character."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.drawing.figure import Figure, column, flow, row
from workbench.drawing.kit import Kit
from workbench.drawing.shapes import Font


class ScoredWord(NamedTuple):
    form: str
    word_score: float
    link_score: float


@dataclass(frozen=True)
class WordBeams:
    characters: Sequence[str]
    beams: Sequence[Sequence[Sequence[ScoredWord]]]
    """For each character, the best segmentations that end there."""

    @property
    def steps(self) -> int:
        return len(self.beams)

    def figure(self, kit: Kit, step: int) -> Figure:
        def scored(word: ScoredWord, is_last: bool) -> Figure:
            parts = [kit.chip(word.form, "success" if is_last else "")]
            parts += [kit.text(f"{score:+z.2f}", Font.DETAIL, "muted", flush=False) for score in word[1:]]
            return column([part.within(max(each.width for each in parts), 0) for part in parts])

        legend = column([Figure(0, 30), *(kit.text(name, Font.DETAIL, "muted") for name in ("word", "link"))])
        rows = [
            [
                kit.text(f"{sum(word.word_score + word.link_score for word in words):z.2f}", Font.HEADING),
                legend,
                row([scored(word, number == len(words)) for number, word in enumerate(words, 1)], 6).padded(
                    0, 4
                ),
            ]
            for words in self.beams[step]
        ]
        winner = [word.form for word in self.beams[-1][0]]
        forms = [[word.form for word in words] for words in self.beams[step]]
        survivor = next((rank for rank, each in enumerate(forms) if each == winner[: len(each)]), None)
        read = [kit.chip(sign, "accent" if at <= step else "") for at, sign in enumerate(self.characters)]
        text = (
            f"Each word that ends at “{self.characters[step]}” extends the segmentations kept before "
            "it, and the best "
            "stay. The word score says how good a word is alone, "
            "and the link score how well it follows the others."
        )
        fate = (
            "The shaded row leads to the final answer."
            if survivor is not None
            else "The final answer ends no word here."
        )
        table = kit.table(["Total", "", "Words"], rows, (1,), survivor)
        parts = [kit.paragraph(text), flow(read, kit.width, 3), table, kit.paragraph(fate, ink="muted")]
        return column([kit.text("Beam search over words", Font.HEADING), *parts], 10)
