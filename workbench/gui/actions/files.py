"""Opening, saving and comparing."""

from workbench.gui.actions.row import Row

ROWS: tuple[Row, ...] = ()
