"""The errors that sigcore raises. Their messages are fit to show a user."""

OUT_OF_MEMORY = "Memory ran out. Try a lower depth or fewer streams."


class InputError(ValueError):
    """The data or a setting cannot be used as given."""


class LimitError(InputError):
    """The request is past one of the limits in `sigcore.limits`."""
