"""The editor pane on a bare frame."""

import pytest

from tests.gui.person import Person
from workbench.gui.editor.pane import EditorPane


@pytest.fixture
def person(frame, qtbot, press):
    """Looking at "The cat chased a mouse ." """
    pane = EditorPane(frame.workspace, frame.commands, frame)
    frame.setCentralWidget(pane)
    pane.show()
    return Person(frame, pane, qtbot, press)
