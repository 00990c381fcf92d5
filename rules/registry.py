"""The games. A new one is a folder and a line here."""

from rules import a5e, gurps, pf2e
from rules.core.system import AnySystem

_GAMES: tuple[AnySystem, ...] = (gurps.SYSTEM, pf2e.SYSTEM, a5e.SYSTEM)
SYSTEMS = {game.key: game for game in _GAMES}
