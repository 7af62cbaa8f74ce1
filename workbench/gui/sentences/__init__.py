"""Reviewing sentence by sentence: the list, the header above the diagram, and their commands."""
