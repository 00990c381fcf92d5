"""The games. A new one is a folder and a line here."""

from rules.core.system import AnySystem
from rules.games import a5e, gurps, pf2e

_GAMES: tuple[AnySystem, ...] = (gurps.SYSTEM, pf2e.SYSTEM, a5e.SYSTEM)
SYSTEMS = {game.key: game for game in _GAMES}
