"""High against low attachment in a treebank, by preposition."""

from collections import Counter
from collections.abc import Sequence

from workbench.drawing.figure import Figure, column, row
from workbench.drawing.kit import Kit
from workbench.drawing.shapes import Font
from workbench.lessons.attachment import Case

Bar = tuple[str, bool]
"""A preposition, and whether it attaches high."""

_MOST_PREPOSITIONS = 20


def attachment_chart(kit: Kit, cases: Sequence[Case], chosen: Bar | None) -> Figure:
    counts = Counter((case.preposition, case.is_high) for case in cases)
    longest, room = max(counts.values()), max(kit.width - 230, 200) / 2

    def bar(key: Bar) -> Figure:
        ink = "accent" if key[1] else "changed"
        filled = Figure(max(room * counts[key] / longest, 2), 20).framed(
            ink, "text" if key == chosen else None, 3
        )
        parts = [filled, kit.text(f"{counts[key]:,}", Font.HEADING if key == chosen else Font.LABEL)]
        return row(parts[::-1] if key[1] else parts, 6, 0.5).within(0, 26).clickable(key)

    commonest = Counter(case.preposition for case in cases).most_common(_MOST_PREPOSITIONS)
    rows = [[bar((word, True)), kit.text(word, Font.FORM), bar((word, False))] for word, _ in commonest]
    high = sum(case.is_high for case in cases)
    summary = (
        f"Phrases right after a verb's object: {high:,} attach to the verb, "
        f"and {len(cases) - high:,} to the noun."
    )
    return column(
        [kit.paragraph(summary), kit.table(["High, to the verb", "", "Low, to the noun"], rows, (1, 0.5))], 12
    )
