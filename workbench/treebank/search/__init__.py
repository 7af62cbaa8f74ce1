"""Finding plain words and Grew patterns in sentences, and changing what is found."""

from workbench.treebank.search.errors import PatternError, SearchError
from workbench.treebank.search.matches import Arc, Hit, Match, Query
from workbench.treebank.search.query import compile_query, find_hits

__all__ = ["Arc", "Hit", "Match", "PatternError", "Query", "SearchError", "compile_query", "find_hits"]
