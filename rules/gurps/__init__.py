"""GURPS wilderness travel, one day at a time."""

from rules.gurps.system import Gurps

SYSTEM = Gurps()
