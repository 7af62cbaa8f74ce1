"""The one exception that users are meant to see."""


class WorkbenchError(Exception):
    """A problem that the user can mend. The message is one line: where, why, and what to do."""
