"""Retraining from the window, and the models that come of it."""
