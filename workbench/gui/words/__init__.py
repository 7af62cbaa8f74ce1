"""The standards by which Chinese text is split into words."""
