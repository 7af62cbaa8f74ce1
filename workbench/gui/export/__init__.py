"""File → Export."""
