"""Tree decoders and probabilities over trees."""

WIDEST_BEAM = 64
