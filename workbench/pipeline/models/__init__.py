"""Each kind of model, in memory and as a folder: its manifest, vocabulary and network."""
