"""The one exception that players get to read."""


class Refusal(Exception):
    """A request that was turned down. The message names the cause and the next step."""
