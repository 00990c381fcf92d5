"""The games. A new one is a folder and a line here."""

from rules.core.game import AnyGame
from rules.games.a5e import game as a5e
from rules.games.dnd5e import game as dnd5e
from rules.games.gurps import game as gurps
from rules.games.pf2e import game as pf2e

_GAMES: tuple[AnyGame, ...] = (gurps.GAME, dnd5e.GAME, pf2e.GAME, a5e.GAME)
GAMES = {game.key: game for game in _GAMES}
