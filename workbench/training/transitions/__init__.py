"""Training a transition parser."""
