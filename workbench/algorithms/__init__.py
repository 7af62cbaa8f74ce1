"""Tree decoders and probabilities over trees."""
