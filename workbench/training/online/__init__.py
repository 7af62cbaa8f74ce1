"""Online learning: adapting a parser to each approved sentence, in a fraction of a second."""
