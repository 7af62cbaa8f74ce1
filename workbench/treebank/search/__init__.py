"""Finding plain words and Grew patterns in sentences, and changing what is found."""

from workbench.treebank.search.errors import PatternError, SearchError
from workbench.treebank.search.matches import Hit, Match, MatchedArc, Query
from workbench.treebank.search.query import compile_query, find_hits

__all__ = ["Hit", "Match", "MatchedArc", "PatternError", "Query", "SearchError", "compile_query", "find_hits"]
