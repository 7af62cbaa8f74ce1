"""Writing sentences for others to use, with a report of whatever that changed or dropped."""

from workbench.treebank.export.formats import Export, Format, export
from workbench.treebank.export.split import split_indexes

__all__ = ["Export", "Format", "export", "split_indexes"]
