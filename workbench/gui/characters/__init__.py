"""The parts of Chinese characters."""
