"""From raw text to drafted trees: importing, and the parser in the background."""
