"""The largest input that is accepted. docs/formats.md states the same figures."""

MAX_TREEBANK_BYTES = 1_000_000_000
MAX_TEXT_BYTES = 50_000_000
MAX_SENTENCE_WORDS = 10_000
# Scripts without spaces have no words until they are segmented.
MAX_SENTENCE_CHARACTERS = 100_000
