"""The Lessons window, and feedback on practice sheets."""
