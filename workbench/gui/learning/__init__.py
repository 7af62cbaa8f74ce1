"""The window's view of the parser that learns from approved sentences."""
