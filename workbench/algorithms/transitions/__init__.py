"""Transition systems and their oracles. The neural parser and the lessons both run on these."""
