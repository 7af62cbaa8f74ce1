"""The diagram, the word table and the CoNLL-U pane, where a sentence is edited."""
