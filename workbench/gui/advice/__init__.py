"""The parser at the linguist's side: re-parsing around pins, doubt, alternatives and checking."""
