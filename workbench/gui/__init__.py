"""The window."""

USE_THE_COMMANDS = "The commands work without a window: `workbench --help` lists them."
