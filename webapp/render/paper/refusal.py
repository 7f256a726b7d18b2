"""The one error of printing. It stands alone so that the typesetter's process imports no mathematics."""


class CannotPrint(Exception):
    """The message says why, and what to change."""
