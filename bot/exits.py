"""How the process ends."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    CRASHED = 1
    SETUP = 2
    TOKEN_REJECTED = 3
    DATABASE = 4
    NO_DISCORD = 5
    INTERRUPTED = 130


class Stop(Exception):
    """Ends the process with one plain sentence."""

    def __init__(self, sentence: str, code: Exit) -> None:
        super().__init__(sentence)
        self.code = code
