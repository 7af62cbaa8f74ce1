"""The Problems panel, and validation in the background."""
