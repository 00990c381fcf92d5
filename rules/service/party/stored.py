"""Every shape that the database holds. Their fields are a contract with every later release."""

from rules.core.tables import Table
from rules.formats.codec import Stored, Unreadable
from rules.games.registry import GAMES
from rules.service import pages, stored_maps
from rules.service.answers import Card
from rules.service.party.counters import Counters, UndoStep
from rules.service.party.seats import Seats

# What opening a party raises if its JSON is spoilt, or its game is unknown.
DAMAGE = (Unreadable, KeyError)

PARTIES = {key: Stored("party", game.party) for key, game in GAMES.items()}
SEATS = Stored("seats", Seats)
COUNTERS = Stored("counters", Counters)
UNDO_STEP = Stored("step", UndoStep)
PUBLIC_PAGE, SECRET_PAGE = pages.PUBLIC_PAGE, pages.SECRET_PAGE
TABLES = Stored("tables", dict[str, Table])
MAP, WHEREABOUTS, PREVIEW = stored_maps.MAP, stored_maps.WHEREABOUTS, stored_maps.PREVIEW
CARD = Stored("card", Card)
