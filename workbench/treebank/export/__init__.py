"""Writing sentences for others to use, with a report of whatever that changed or dropped."""

from workbench.treebank.export.formats import Export, Exporter, Format, export
from workbench.treebank.export.report import Validate, validator_remarks
from workbench.treebank.export.split import Split

__all__ = ["Export", "Exporter", "Format", "Split", "Validate", "export", "validator_remarks"]
