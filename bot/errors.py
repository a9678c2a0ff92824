"""The one error that the command line shows as a plain line."""


class SetupError(Exception):
    """Something the operator can put right. The message names the cause and the remedy."""
