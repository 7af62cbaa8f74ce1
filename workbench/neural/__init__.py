"""The networks: encoder, splitter, tagger and parser."""
