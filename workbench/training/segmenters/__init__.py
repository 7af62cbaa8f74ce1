"""Training the Chinese word segmenters, and the character vectors that they start from."""
