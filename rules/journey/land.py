"""The land is computed from layers, each of which overrides the one before.

They are the game's defaults, what is set for the party, the terms of the stretch where it truly is,
and what has been changed on that stretch. `public.land` and `secret.ratings` hold the result.
"""

from contextlib import suppress
from dataclasses import fields
from functools import lru_cache
from typing import TypeVar

from rules.core.game import AnyGame, Ground
from rules.core.ledgers import STEP, Bearings, Following, Leg
from rules.core.state import Land, Ratings
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import own_terrain
from rules.maps.model import Cell
from rules.phrases.vocabulary import Changes, Vocabulary, split_terms

T = TypeVar("T", Land, Ratings)


def set_here(turn: AnyTurn, changes: Changes) -> None:
    """Make the GM's changes. Weather and ratings stay with the party; ground stays where it is."""
    course, slots = turn.secret.course, turn.game.phrases.land.slots
    own = _own_terms(turn)
    # A hex's changes end when the party leaves it. /gm hex makes lasting ones.
    changed = course.legs[course.leg].changes if course.legs else course.passing
    if turn.game.phrases.kind in changes:
        own_terrain.drop(turn.game, changed if course.legs or course.bearings else turn.secret.land)
    # A terrain's weather and ratings are part of its ground.
    of_the_terrain = own_terrain.terms_of(turn.game, changes.get("called")).items()
    for name, value in changes.items():
        course.passing.pop(name, None)
        lasting = name in slots and slots[name].term.lasting and (name, value) not in of_the_terrain
        if name == "town" and not course.bearings and not own.get(name):
            course.in_town = value
        elif not (course.legs or course.bearings) or lasting:
            turn.secret.land[name] = value
            if name in own:
                changed[name] = value
        elif not _wear(turn, name, value):
            changed[name] = value
    compute(turn)


def switch_off(turn: AnyTurn, changes: Changes) -> None:
    """A rating that the GM sets to 0 is off for the whole route, whatever its legs said."""
    slots = turn.game.phrases.land.slots
    for name, value in changes.items():
        if (
            value == 0
            and slots[name].term.lasting
            and isinstance(turn.secret.ratings, slots[name].model)
        ):
            for leg in turn.secret.course.legs:
                leg.changes |= {name: 0} if name in leg.terms else {}


def evolve(turn: AnyTurn, changes: Changes) -> None:
    """Make the rules' changes, such as weather. Those to a stretch's terms end with it."""
    course = turn.secret.course
    changed = course.legs[course.leg].changes if course.legs else {}
    own = changes.keys() & _own_terms(turn) - changed.keys() - {turn.game.phrases.wear}
    course.passing |= {name: changes[name] for name in own}
    set_here(turn, {name: value for name, value in changes.items() if name not in own})


def forget(turn: AnyTurn, name: str) -> None:
    """Drop what play has made of a term. A map's hex still remembers its own."""
    course = turn.secret.course
    for layer in (turn.secret.land, course.passing, *(leg.changes for leg in course.legs)):
        layer.pop(name, None)
    compute(turn)


def enter(turn: AnyTurn) -> None:
    """Put a new stretch in force. Its terms will end with it, but for a season."""
    turn.secret.course.passing = {}
    own = _own_terms(turn)
    turn.secret.land |= {
        name: own[name] for name in turn.game.phrases.seasonal("winter") if name in own
    }
    compute(turn)


def compute(turn: AnyTurn) -> None:
    public, secret, course = turn.public, turn.secret, turn.secret.course
    game, changed = turn.game, course.legs[course.leg].changes if course.legs else {}
    kind, terms = game.phrases.kind, {}
    if game.origin:
        # House numbers can differ from the defaults for the usual kind of land.
        terms = game.phrases.land.with_presets({kind: getattr(type(public.land)(), kind)})
    for layer in (secret.land, _own_terms(turn), changed, course.passing):
        if kind in layer:
            own_terrain.drop(game, terms)
        terms |= layer
    terms |= {"town": True} if course.in_town else {}
    public.land, secret.ratings = _made_of(terms, public.land), _made_of(terms, secret.ratings)


def on_leg(turn: AnyTurn, leg: Leg) -> Land:
    """Return the land as it would be on entering a leg."""
    return _made_of(turn.secret.land | leg.terms | leg.changes, turn.public.land)


def hex_terms(game: AnyGame, cell: Cell, road: bool, following: Following) -> Changes:
    phrases, name = game.phrases, own_terrain.named_in(game, cell.word)
    stated = game.terrains.get(name, {})
    ground = Ground(
        stated.get("biome") or cell.biome or "plains", road, bool(cell.rivers), following
    )
    terms = phrases.ground(ground)
    if name:
        # What a road or a river does to the ground, it does to this terrain too.
        bare = phrases.ground(Ground(ground.biome))
        terms |= stated | {k: v for k, v in terms.items() if v != bare.get(k)} | {"called": name}
        if road and terms.get("speed", 1) < 1:
            terms["speed"] = None
    town = {"town": True} if any(place.kind == "town" for place in cell.places) else {}
    return phrases.land.with_presets(terms) | town | _read_terms(phrases.land, cell.terms)


def _made_of(terms: Changes, like: T) -> T:
    return type(like)(
        **{term.name: terms[term.name] for term in fields(like) if term.name in terms}
    )


def _own_terms(turn: AnyTurn) -> Changes:
    course = turn.secret.course
    if not (bearings := course.bearings):
        return course.legs[course.leg].terms if course.legs else {}
    cell = turn.true_map.cells.get(bearings.at, Cell())
    terms, phrases = (
        hex_terms(turn.game, cell, bearings.road, bearings.following),
        turn.game.phrases,
    )
    if turn.chart.owed > STEP:
        # A town's beds and shops lie in the middle of its hex.
        terms.pop("town", None)
    if phrases.wear:
        terms[phrases.wear] = max(
            0, _others_wear(turn, bearings) + bearings.wear.get(bearings.at, 0)
        )
    if phrases.crowd and turn.atlas:
        terms[phrases.crowd] = sum(n.shares for n in turn.atlas.neighbours if n.at == bearings.at)
    return terms


@lru_cache(maxsize=256)
def _read_terms(vocabulary: Vocabulary, phrase: str) -> Changes:
    """Parties of different games can share a map, and each takes the terms that it knows."""
    with suppress(Refusal):
        return vocabulary.parse(phrase)
    known: Changes = {}
    for term in split_terms(phrase):
        with suppress(Refusal):
            known |= vocabulary.parse(term)
    return known


def _wear(turn: AnyTurn, name: str, total: int) -> bool:
    """A hex remembers its wear. Each party keeps its own share, which undo can take back."""
    bearings = turn.secret.course.bearings
    if not bearings or name != turn.game.phrases.wear:
        return False
    bearings.wear.pop(bearings.at, None)
    if share := total - _others_wear(turn, bearings):
        bearings.wear[bearings.at] = share
    return True


def _others_wear(turn: AnyTurn, bearings: Bearings) -> int:
    return sum(
        other.wear.get(bearings.at, 0) for other in (turn.atlas.neighbours if turn.atlas else ())
    )
