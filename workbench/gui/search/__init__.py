"""The Search panel, and changing all matches."""
