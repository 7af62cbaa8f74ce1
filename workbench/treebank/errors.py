"""What can go wrong with a file or an edit."""

from workbench.errors import WorkbenchError


class FormatError(WorkbenchError):
    """A file cannot be read as what it was given for."""


class EncodingError(FormatError):
    """A text is not in the encoding that it was read in. The message ends by advising another."""


class NotATreebankError(FormatError):
    """A file holds text, but no CoNLL word lines."""


class EditError(WorkbenchError):
    """An edit is not possible. Nothing has changed."""
