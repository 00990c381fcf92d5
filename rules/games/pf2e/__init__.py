"""Pathfinder 2e: overland rounds of Travel, Camp and Rest."""

from rules.games.pf2e.system import Pathfinder

SYSTEM = Pathfinder()
