"""Teaching: the lessons, and worksheets."""

from workbench.gui.actions.row import Needs, Row

ROWS: tuple[Row, ...] = (
    Row("lessons.open", "Lessons…", "Tools", 80, ("Ctrl+L",), needs=Needs.NOTHING, icon="human-male-board"),
    Row("lessons.send", "Send this sentence to a lesson", "Tools", 80, ("Ctrl+Shift+L",)),
    Row("lessons.check", "Check my answer", "Tools", 80, ("F9",), icon="clipboard-check-outline"),
)
