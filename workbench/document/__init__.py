"""An open document: undo, saving and recovery."""
