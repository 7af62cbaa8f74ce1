"""The stages of a pipeline, a file for each. `stage.py` says what they have in common."""
