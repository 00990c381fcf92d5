"""GURPS wilderness travel, one day at a time."""

from rules.games.gurps.system import Gurps

SYSTEM = Gurps()
