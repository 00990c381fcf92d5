"""Dice that are thrown once, however often anyone looks."""

from hashlib import blake2b
from random import Random
from typing import Protocol

Faces = tuple[int, ...]
_THROWS_A_NUMBER = 6**3


class Dice(Protocol):
    def roll(self, count: int, sides: int, purpose: str, who: int = 0, nth: int = 0) -> Faces:
        """Throw dice. `who` (a member's id) and `nth` tell throws for one purpose apart."""

    def on(self, day: int, salt: int = 0) -> "Dice":
        """Return the dice for one day. Another salt gives other throws."""


class KeyedDice:
    """Dice that depend only on a party's key, the day and what they are thrown for."""

    __slots__ = ("_key", "_prefix")

    def __init__(self, key: str, day: int = 0, salt: int = 0) -> None:
        self._key = key
        self._prefix = f"{day}|{salt}"

    def on(self, day: int, salt: int = 0) -> "KeyedDice":
        return KeyedDice(self._key, day, salt)

    def roll(self, count: int, sides: int, purpose: str, who: int = 0, nth: int = 0) -> Faces:
        label = f"{self._prefix}|{purpose}|{who}|{nth}"
        # 512 bits leave no measurable bias for the handful of dice that a rule throws.
        pool = int.from_bytes(blake2b(label.encode(), key=self._key.encode()).digest())
        faces = []
        for _ in range(count):
            pool, face = divmod(pool, sides)
            faces.append(face + 1)
        return tuple(faces)


class FreshDice:
    """Dice that are new on every throw: for forecasts, /roll and /gm check."""

    __slots__ = ("_generator",)

    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def on(self, day: int, salt: int = 0) -> "FreshDice":
        return self

    def roll(self, count: int, sides: int, purpose: str, who: int = 0, nth: int = 0) -> Faces:
        # One number holds the whole throw. A float is quicker to draw, but has few digits.
        throws = sides**count
        few = throws <= _THROWS_A_NUMBER
        pool = int(self._generator.random() * throws) if few else self._generator.randrange(throws)
        faces = [0] * count
        for place in reversed(range(count)):
            pool, face = divmod(pool, sides)
            faces[place] = face + 1
        return tuple(faces)


def new_key(generator: Random) -> str:
    return generator.randbytes(16).hex()


def derived_key(key: str, label: str) -> str:
    return blake2b(label.encode(), key=key.encode(), digest_size=16).hexdigest()
