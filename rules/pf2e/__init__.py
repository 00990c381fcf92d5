"""Pathfinder 2e: overland rounds of Travel, Camp and Rest."""

from rules.pf2e.system import Pathfinder

SYSTEM = Pathfinder()
