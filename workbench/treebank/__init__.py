"""Sentences: reading, writing, editing, validating, searching and comparing them."""
