"""The land is computed from layers, each of which overrides the one before.

They are the game's defaults, what is set for the party, the terms of the stretch in force, and what
has been changed on that stretch. `public.land` and `secret.ratings` hold the result.
"""

from rules.core.ledgers import Leg
from rules.core.turn import AnyTurn
from rules.journey.way import Route
from rules.phrases.vocabulary import Changes


def set_here(turn: AnyTurn, changes: Changes) -> None:
    """Make the GM's changes. They hold until a later stretch says otherwise."""
    stretch = _stretch(turn)
    turn.secret.land |= changes
    stretch.changes |= {name: changes[name] for name in changes.keys() & stretch.terms}
    for name in changes:
        turn.secret.course.passing.pop(name, None)
    compute(turn)


def evolve(turn: AnyTurn, changes: Changes) -> None:
    """Make the rules' changes, such as weather. Those to a stretch's terms end with it."""
    stretch = _stretch(turn)
    own = {name: changes[name] for name in changes.keys() & stretch.terms - stretch.changes.keys()}
    turn.secret.course.passing |= own
    set_here(turn, {name: value for name, value in changes.items() if name not in own})


def follow(turn: AnyTurn) -> None:
    """Put in force the stretch on which the party believes it is."""
    course = turn.secret.course
    if (leg := Route(course.legs).stretch_at(turn.public.reckoning.position)) != course.leg:
        course.leg, course.passing = leg, {}
        compute(turn)


def compute(turn: AnyTurn) -> None:
    public, secret, stretch = turn.public, turn.secret, _stretch(turn)
    terms = secret.land | stretch.terms | stretch.changes | secret.course.passing
    vocabulary = turn.game.phrases.land
    public.land = type(public.land)(**vocabulary.part(terms, public.land))
    secret.ratings = type(secret.ratings)(**vocabulary.part(terms, secret.ratings))


def _stretch(turn: AnyTurn) -> Leg:
    course = turn.secret.course
    return course.legs[course.leg] if course.legs else Leg(end=0, terms={})
