"""Parse Workbench: draft, correct and export dependency treebanks."""
