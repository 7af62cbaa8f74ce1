"""Changing whole sentences, and exporting."""

from workbench.gui.actions.row import Needs, Row

ROWS: tuple[Row, ...] = (
    Row("export.dialog", "Export…", "File", 40, ("Ctrl+E",), icon="export-variant"),
    Row("export.selection", "Export selected sentences…", "File", 40),
    Row("export.matches", "Export search results…", "File", 40, in_menu=False),
    Row("export.subtree", "Export subtree…", "Word", 90, needs=Needs.WORD),
    Row("sentence.cut", "Cut sentences", "Edit", 20, list_keys=("Ctrl+X",), icon="content-cut"),
    Row(
        "sentence.copy",
        "Copy sentences",
        "Edit",
        20,
        diagram_keys=("Ctrl+C",),
        list_keys=("Ctrl+C",),
        icon="content-copy",
    ),
    Row(
        "sentence.paste",
        "Paste sentences",
        "Edit",
        20,
        diagram_keys=("Ctrl+V",),
        list_keys=("Ctrl+V",),
        needs=Needs.DOCUMENT,
        icon="content-paste",
    ),
    Row("sentence.comments", "Edit comments…", "Sentence", 30, ("Ctrl+/",), icon="comment-text-outline"),
    Row(
        "sentence.split",
        "Split before the selected word",
        "Sentence",
        40,
        ("Ctrl+Shift+J",),
        needs=Needs.WORD,
        icon="call-split",
    ),
    Row("sentence.join", "Join with the next sentence", "Sentence", 40, ("Ctrl+J",)),
    Row("sentence.insert_before", "Insert sentences before…", "Sentence", 45, ("Ctrl+Shift+I",)),
    Row(
        "sentence.insert_after", "Insert sentences after…", "Sentence", 45, ("Ctrl+I",), needs=Needs.DOCUMENT
    ),
    Row("sentence.renumber", "Renumber sentence IDs…", "Sentence", 45),
    Row("sentence.delete", "Delete sentences", "Sentence", 45, list_keys=("Delete",), icon="delete-outline"),
)
