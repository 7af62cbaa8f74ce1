"""Configs, the training loop and retraining."""
