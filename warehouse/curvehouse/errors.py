"""The one exception that reaches users as a plain message."""


class CurvehouseError(Exception):
    """A failure whose message names the cause and the next step."""
