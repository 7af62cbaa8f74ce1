"""Editing on the diagram and in the word table."""

from workbench.gui.actions.row import Row

ROWS: tuple[Row, ...] = ()
