"""The parts of Chinese characters, beside the word table."""
