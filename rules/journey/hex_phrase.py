"""The phrase of `/gm hex`: a hex's land and places, and what the party knows of them."""

import re
from dataclasses import dataclass, field, replace

from rules.core.game import AnyGame
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import fog, pathfinding, placing
from rules.maps.grid import Hex, read_hex
from rules.maps.model import PLACE_KINDS, Cell, HexMap, Line, Place, PlaceKind
from rules.phrases.suggestions import offered
from rules.phrases.vocabulary import split_terms
from rules.terrain import read_terrain, terrain_key
from rules.text import listing, name_key, quoted

KNOWLEDGE = ("seen", "unseen", "rumoured", "found", "forgotten", "party here")
WORDS = (
    *PLACE_KINDS,
    *KNOWLEDGE,
    "remove place",
    "road to north",
    "river to north",
    "no road",
    "no river",
    "no terms",
    "no table",
)
_SPELLINGS = {
    "rumour": "rumoured",
    "rumor": "rumoured",
    "rumored": "rumoured",
    "known": "seen",
    "unknown": "unseen",
    "here": "party here",
    "party": "party here",
    "remove": "remove place",
    "no place": "remove place",
}
_LINE = re.compile(r"(road|river) (?:to )?(.+)")
_LINES: dict[str, Line] = {"road": "roads", "river": "rivers"}


@dataclass(slots=True)
class HexEdit:
    at: Hex
    # The hex as it is to be.
    cell: Cell
    knowledge: list[str] = field(default_factory=list)
    # The place that a name picked.
    place: Place | None = None

    def applied_to(self, hex_map: HexMap) -> HexMap:
        return (
            hex_map
            if hex_map.cells.get(self.at) == self.cell
            else hex_map.with_cells({self.at: self.cell})
        )


def read(
    game: AnyGame, hex_map: HexMap, at: Hex, phrase: str, name: str | None, note: str | None
) -> HexEdit:
    edit = HexEdit(at, hex_map.cells.get(at, Cell()))
    kind: PlaceKind | None = None
    removing = False
    for term in split_terms(phrase):
        word = _SPELLINGS.get(term.casefold(), term.casefold())
        if word in PLACE_KINDS:
            kind = word
        elif word in KNOWLEDGE:
            edit.knowledge.append(word)
        elif word == "remove place":
            removing = True
        else:
            edit.cell = _with_line(hex_map, at, edit.cell, word) or _with_land(
                game, hex_map, edit.cell, term
            )
    if at not in hex_map.cells and edit.cell.biome is None:
        raise Refusal(f"The map has no hex {at}. To add it, give its terrain, such as forest.")
    if removing:
        gone = _pick(edit.cell, name)
        edit.cell = replace(edit.cell, places=tuple(p for p in edit.cell.places if p is not gone))
        edit.place = gone
        edit.knowledge.append("forgotten")
    elif kind or name or note is not None:
        _set_place(edit, kind, name, note)
    return edit


def tell_the_party(turn: AnyTurn, edit: HexEdit) -> list[str]:
    """Change what the party knows, and where it is. Return what the players are to be told."""
    at, chart, told = edit.at, turn.chart, []
    for word in edit.knowledge:
        if word == "party here":
            placing.move_to(turn, at)
            told.append(f"The party is now in hex {at}.")
        elif word == "seen":
            chart.draw(at, fog.true_sight(turn.true_map, at), fog.terrain_at(turn, at))
            told.append(f"Hex {at} is now on your map.")
        elif word == "unseen":
            if at == chart.at:
                raise Refusal("The party always sees its own hex.")
            chart.draw(at, None)
        else:
            place = edit.place or _pick(edit.cell, None)
            told += _tell_of(turn, at, place, word)
    pathfinding.replan(turn.game, turn.public)
    return told


def suggest(game: AnyGame, typed: str) -> list[str]:
    head, comma, last = typed.rpartition(",")
    own = [
        f"{head}{comma}{' ' * bool(comma)}{word}"
        for word in WORDS
        if last.strip().casefold() in word
    ]
    return offered([*own, *game.phrases.land.suggest(typed)])


def _tell_of(turn: AnyTurn, at: Hex, place: Place, word: str) -> list[str]:
    entry = fog.known(turn, at, place)
    if word == "forgotten":
        turn.chart.places = [other for other in turn.chart.places if other is not entry]
        return []
    # Told of it, they have its true hex, wherever they believe that they are.
    fog.learn(turn, at, place, "rumoured")
    if word == "found":
        fog.learn(turn, at, place, "visited")
    verb = "hear of" if word == "rumoured" else "now know of"
    return [f"You {verb} {place.name or 'a place'}, in hex {at}."]


def _pick(cell: Cell, name: str | None) -> Place:
    named = [p for p in cell.places if name is None or name_key(p.name) == name_key(name)]
    if len(named) == 1:
        return named[0]
    if not cell.places:
        raise Refusal("That hex has no place. Give a name to make one.")
    raise Refusal(
        "Say which place, with the name option: "
        f"{listing((p.name for p in cell.places), 'or', most=8)}."
    )


def _set_place(edit: HexEdit, kind: PlaceKind | None, name: str | None, note: str | None) -> None:
    """A new name adds a place, unless the hex has one that lacks a name."""
    places = edit.cell.places
    if name is None:
        old = _pick(edit.cell, None) if places else None
    else:
        alike = (p for p in places if name_key(p.name) in (name_key(name), ""))
        old = max(alike, key=lambda place: place.name, default=None)
    was = old or Place("")
    # The party's map knows a place by its name, so that keeps its spelling.
    edit.place = Place(was.name or name or "", kind or was.kind, was.note if note is None else note)
    kept = tuple(edit.place if place is old else place for place in places)
    edit.cell = replace(edit.cell, places=kept if old else (*places, edit.place))


def _with_line(hex_map: HexMap, at: Hex, cell: Cell, word: str) -> Cell | None:
    if word in ("no road", "no river"):
        return cell.with_exits(_LINES[word.removeprefix("no ")], frozenset())
    if not (match := _LINE.fullmatch(word)):
        return None
    layout, line = hex_map.layout, _LINES[match[1]]
    direction = layout.read_direction(match[2])
    if (there := read_hex(match[2])) and (direction := layout.direction(at, there)) is None:
        raise Refusal(f"Hex {there} does not touch {at}. Lay a {match[1]} one hex at a time.")
    return None if direction is None else cell.with_exits(line, cell.exits(line) | {direction})


def _with_land(game: AnyGame, hex_map: HexMap, cell: Cell, term: str) -> Cell:
    vocabulary, word = game.phrases.land, term.casefold()
    if word in ("no terms", "no table"):
        return replace(cell, terms="") if word == "no terms" else replace(cell, table="")
    if word.startswith("table "):
        return replace(cell, table=term[len("table ") :])
    terrain = read_terrain(term, hex_map.words)
    if own := game.terrains.get(terrain_key(term)):
        # Kept by name, so that the hex follows the house rules.
        return replace(cell, biome=own.get("biome") or terrain.biome or cell.biome, word=term)
    try:
        changes = vocabulary.parse(term)
    except Refusal:
        if terrain.unknown or not terrain.biome:
            raise
        return replace(cell, biome=terrain.biome, word=term)
    if biome := changes.pop("biome", None):
        usual = vocabulary.with_presets({"biome": biome})
        changes = {name: value for name, value in changes.items() if usual.get(name) != value}
        cell = replace(cell, biome=biome, word=biome)
    if changes.keys() & {"town", game.phrases.wear}:
        raise Refusal(f"A hex cannot keep {quoted(term)}. For where the party is, use /gm land.")
    kept = [old for old in split_terms(cell.terms) if not vocabulary.sets(old) & changes.keys()]
    return replace(cell, terms=", ".join(filter(None, [*kept, vocabulary.show(changes)])))
