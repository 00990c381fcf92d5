"""Level Up (A5E): monthly supply for groups of fifty."""

from rules.games.a5e.system import LevelUp

SYSTEM = LevelUp()
