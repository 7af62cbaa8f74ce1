"""A tree's geometry, and figures made from it."""
