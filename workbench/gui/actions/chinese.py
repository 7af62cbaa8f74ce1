"""Chinese characters' parts, and the standards for Chinese words."""

from workbench.gui.actions.row import Needs, Row

ROWS: tuple[Row, ...] = (
    Row("characters.show", "Parts of Chinese characters", "View", 40, needs=Needs.DOCUMENT, checkable=True),
    Row("characters.focus", "Go to the word's characters", "Go", 60, ("Ctrl+5",), needs=Needs.WORD),
    Row(
        "characters.correct",
        "Correct a character's parts…",
        "Word",
        90,
        needs=Needs.WORD,
        icon="pencil-outline",
    ),
    Row(
        "characters.export",
        "Export the characters' parts…",
        "Word",
        90,
        needs=Needs.WORD,
        icon="export-variant",
    ),
    Row("words.gloss", "Write pinyin and glosses into MISC", "Tools", 60),
    Row("words.compare", "Compare Chinese word standards…", "Parser", 35, diagram_keys=("Shift+W",)),
    Row("words.train", "Teach a Chinese word standard…", "Parser", 40, needs=Needs.DOCUMENT),
)
