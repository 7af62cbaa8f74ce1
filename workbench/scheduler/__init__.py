"""Decides what to draft, re-parse and check next, and which answers are stale. No Qt."""
