"""Changing words and sentences, and exporting."""

from workbench.gui.actions.row import Row

ROWS: tuple[Row, ...] = ()
