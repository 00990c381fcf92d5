"""Small maps drawn in letters, and a party to walk them."""

from rules.core.atlas import Atlas
from rules.core.game import Plan
from rules.games.registry import GAMES
from rules.journey import day, placing
from rules.maps.grid import Hex
from rules.maps.model import Cell, HexMap
from tests.scripted import KEY, ScriptedDice, seat

BIOMES = {".": "plains", "f": "forest", "h": "hills", "M": "mountain", "~": "ocean", "s": "swamp"}
hx = Hex.from_label


def drawn(*rows, places=None, roads=(), rivers=(), miles=6):
    """The first letter is hex 0101. `places` are lists by label; a line is a string of them."""
    cells = {
        (at := Hex(column, row)): Cell(
            BIOMES[letter], places=tuple((places or {}).get(at.label, ()))
        )
        for row, letters in enumerate(rows, 1)
        for column, letter in enumerate(letters, 1)
    }
    hex_map = HexMap("Test", miles=miles, cells=cells)
    for line, courses in (("roads", roads), ("rivers", rivers)):
        hex_map = hex_map.with_lines(line, [map(hx, course.split()) for course in courses])
    return hex_map


def uniform(letter, side=15, **details):
    return drawn(*[letter * side] * side, **details)


def on(hex_map, start="0808", script=None, game="gurps", dice=None, stats="Navigation 14"):
    """Seat one walker on a map, with no danger, who keeps the way unless a script says not."""
    turn = seat(
        GAMES[game],
        {"Ash": stats if game == "gurps" else ""},
        land="" if game == "a5e" else "danger 0, discovery 0",
        options="survival off" if game == "gurps" else "",
        dice=dice or ScriptedDice(script),
    )
    turn.atlas = Atlas(hex_map, KEY)
    placing.put_on_map(turn, 1, hx(start))
    return turn


def go(turn, to=None, **plan):
    day.travel(turn, Plan(to=to, **plan))


def where(turn):
    return turn.chart.at.label, turn.bearings.at.label


def told(turn):
    entries = (entry.text for page in turn.journal.pages for entry in page.public)
    return "\n".join([*entries, *turn.public.news])
