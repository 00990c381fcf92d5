"""/gm route: a whole route as a phrase, or a leg at a time in a form."""

from collections.abc import Sequence

from rules import limits
from rules.core.ledgers import Leg
from rules.errors import Refusal
from rules.journey import placing, route, route_phrase
from rules.phrases import forms
from rules.service.actions import Action
from rules.service.actions.screen import AddLeg, ChangeLeg, NewRoute
from rules.service.answers import Answer, Caller, Choice, Form, Input, line
from rules.service.buttons import Moment
from rules.service.forms import ask
from rules.service.party import day_card, mapping, told
from rules.service.party.narration import chronicle, jot
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views.routes import route_card, route_digest
from rules.text import new_name, strong

_STALE = "The route has changed since you opened that, so look at it again with /gm route."
_TEXT_BOX = 4_000


async def show(service: Service, caller: Caller, first: int = 0) -> Answer:
    async with service.change(caller, gm=True) as party:
        return party.out.turn_page(route_card(party.id, party.turn, first=first))


async def set_route(
    service: Service, caller: Caller, destination: str | None, legs: str | None
) -> Answer:
    if not legs:
        return await (
            new(service, caller, to=destination) if destination else show(service, caller)
        )
    async with service.change(caller, gm=True) as party:
        if not destination:
            raise Refusal("Say where those legs lead, with the to option.")
        place = new_name(destination)
        return await _start(party, caller, place, route_phrase.read_legs(party.game, legs, place))


async def new(service: Service, caller: Caller, seen: str = "", to: str = "") -> Answer:
    async with service.change(caller, gm=True) as party:
        place, leg = _ask(party, caller, "The first leg", NewRoute(route_digest(party.turn)), to)
        _require_unchanged(party, seen)
        return await _start(party, caller, place, [leg])


async def add(service: Service, caller: Caller, seen: str) -> Answer:
    async with service.change(caller, gm=True) as party:
        legs, to = route.apart(party.state.secret.course.legs), party.public.reckoning.destination
        if len(legs) >= limits.LEGS:
            raise Refusal(f"A route has {limits.LEGS} legs at most. Change one, or start anew.")
        title, action = f"Leg {len(legs) + 1}", AddLeg(route_digest(party.turn))
        place, leg = _ask(party, caller, title, action, to if legs else "", after=legs[-1:])
        _require_unchanged(party, seen)
        if not legs:
            return await _start(party, caller, place, [leg])
        return _amend(party, place, [*legs, leg], f"{title} is added.")


async def change(service: Service, caller: Caller, seen: str, number: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        _require_unchanged(party, seen)
        legs, number = route.apart(party.state.secret.course.legs), number or int(caller.chosen[0])
        if not route.may_change(party.turn, number - 1):
            raise Refusal(f"Leg {number} lies behind the party now, so it stays as it is.")
        title, action, old = f"Leg {number}", ChangeLeg(seen, number), legs[number - 1]
        place, leg = _ask(party, caller, title, action, party.public.reckoning.destination, old)
        legs[number - 1] = leg
        return _amend(party, place, legs, f"{title} is changed.")


async def drop(service: Service, caller: Caller, seen: str) -> Answer:
    async with service.change(caller, gm=True) as party:
        _require_unchanged(party, seen)
        legs, number = route.apart(party.state.secret.course.legs), int(caller.chosen[0])
        if not route.may_drop(party.turn, number - 1):
            raise Refusal(f"The party has set foot on leg {number}. Change that leg instead.")
        del legs[number - 1]
        place = party.public.reckoning.destination
        if legs:
            return _amend(party, place, legs, f"Leg {number} is dropped.")
        party.begin_step("dropping the route")
        placing.take_off_map(party.turn)
        told.disclose(party, "reckoning", "land")
        chronicle(party, f"The party is no longer bound for {place}.")
        return _reply(party, ["The route is dropped."])


def _require_unchanged(party: OpenParty, seen: str) -> None:
    if seen != route_digest(party.turn):
        raise Refusal(_STALE)


def _ask(
    party: OpenParty,
    caller: Caller,
    title: str,
    action: Action,
    destination: str,
    old: Leg | None = None,
    after: Sequence[Leg] = (),
) -> tuple[str, Leg]:
    """Return the route's destination, and one leg as if it began at mile 0."""
    game, name = party.game, limits.NAME_LENGTH
    shown = route_phrase.in_parts(game, old)
    kinds = [Choice(label, value) for value, label in _kinds(party)]
    units = f"In {game.phrases.unit}, or say mi, km or hexes."
    terms = "Anything that /gm land takes, with commas between."
    town = "Its name, if the leg ends in one. The party can stock up there."
    inputs = [
        Input(
            "to", "Destination", "text", "Where the whole route ends.", destination, True, (), name
        ),
        Input("far", "Distance", "text", units, shown.distance, True, length=name),
        Input("kind", "Land", "choice", value=shown.kind, choices=kinds),
        Input("terms", "More", hint=terms, value=shown.terms, length=_TEXT_BOX),
        Input("town", "Town", hint=town, value=old.town if old else "", length=name),
    ]
    answers = ask(caller, Form(Moment(party.id).button(title, action), inputs))
    with answers.about("to"):
        place = new_name(answers.text("to"))
    with answers.about("far"):
        unchanged = old and answers.text("far") == shown.distance
        miles = (
            old.end if old and unchanged else route_phrase.read_distance(game, answers.text("far"))
        )
    with answers.about("terms"):
        leg = route_phrase.read_land(
            game, answers.text("terms"), miles, place, answers.text("kind")
        )
    with answers.about("town"):
        leg.town = new_name(answers.text("town")) if answers.text("town") else leg.town
    for before in after:
        route_phrase.continue_from(game, before, leg)
    if old:
        leg.changes = {k: v for k, v in old.changes.items() if k == game.phrases.wear}
    return place, leg


def _kinds(party: OpenParty) -> list[forms.Option]:
    """List the kinds of land, the table's own first."""
    game = party.game
    slot = game.phrases.land.slots[game.phrases.kind]
    usual = list(forms.field(slot, {}).options)
    own = [forms.Option(name, name) for name in game.terrains]
    return own[: forms.CHOICES - len(usual)] + usual


async def _start(party: OpenParty, caller: Caller, place: str, legs: list[Leg]) -> Answer:
    label = f"the route to {place}"
    files = await mapping.leave(party, label) if party.turn.atlas else []
    party.begin_step(label)
    route.set_route(party.turn, place, legs)
    told.disclose(party, "reckoning", "land")
    # The first leg from a form is seldom the whole route, and no edit reaches the journal.
    event = f"{strong(f'Bound for {place}')}." if caller.submission else _bound(party)
    party.turn.journal.write("event", event)
    day_card.post(party, line(_bound(party)))
    said = ["The party is off its map, which is attached. Undo puts it back."] * bool(files)
    answer = _reply(party, said + route.vet(party.turn))
    if files and answer.private:
        answer.private.files, answer.turns_page = files, False
    return answer


def _amend(party: OpenParty, place: str, legs: list[Leg], said: str) -> Answer:
    public, reckoning = party.public, party.public.reckoning
    before = _bound(party)
    party.begin_step("a change to the route")
    route.amend(party.turn, place, route.joined(legs))
    if (after := _bound(party)) != before:
        kept, news = party.counters.day_card, f"The way to {place} has changed"
        if public.paused:
            # The miles left would say how far the day has got.
            public.news = [*(text for text in public.news if text != f"{news}."), f"{news}."]
        elif kept and before in kept.lines:
            kept.lines[kept.lines.index(before)] = after
        else:
            left = party.game.words.distance(reckoning.miles_left or 0.0)
            jot(party, f"{news}: about {left} to go, by your reckoning.")
    return _reply(party, [said, *route.vet(party.turn)])


def _bound(party: OpenParty) -> str:
    reckoning = party.public.reckoning
    length = party.game.words.distance(reckoning.length or 0.0)
    return f"{strong(f'Bound for {reckoning.destination}')}: {length}. {party.public.land!s}."


def _reply(party: OpenParty, said: Sequence[str]) -> Answer:
    return party.out.turn_page(route_card(party.id, party.turn, said))
