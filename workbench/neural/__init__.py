"""The networks: encoder, splitter, tagger and parser."""

import os

# torch keeps a compiled kernel, with its working memory, for each of the last 1,024 shapes of batch. Here
# nearly every batch has a new shape, so that would only add hundreds of megabytes.
os.environ.setdefault("LRU_CACHE_CAPACITY", "8")
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
