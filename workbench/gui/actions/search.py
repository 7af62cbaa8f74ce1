"""Searching and validating."""

from workbench.gui.actions.row import Row

ROWS: tuple[Row, ...] = ()
