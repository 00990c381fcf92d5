"""Who may join, who must ask, and taking a seat."""

from collections.abc import Sequence

from rules import limits
from rules.core import roster
from rules.core.game import SheetReading
from rules.core.state import Member
from rules.errors import Refusal
from rules.phrases.vocabulary import Changes
from rules.service.actions.day import Join
from rules.service.actions.party import LetIn, TurnAway
from rules.service.answers import Answer, Button, Card, line
from rules.service.buttons import Moment
from rules.service.party import access, bench, panels, sheets
from rules.service.party.changes import replace_sheet, vet
from rules.service.party.narration import chronicle, names, record
from rules.service.party.open_party import OpenParty
from rules.service.views import screen
from rules.service.views.panels import panel_card
from rules.text import mention, name_key


def enlist(
    party: OpenParty, reading: SheetReading, *, npc: bool, count: int = 1, new_sheet: bool = True
) -> None:
    """Add a character, or bring back the caller's of that name, and reply."""
    game, public = party.game, party.public
    if not party.is_gm and npc:
        raise Refusal("NPCs are the GM's. Leave out npc to add a character of your own.")
    require_open(party)
    if was_turned_away(party):
        tell_turned_away(party)
        return
    first_of_all, notes = not party.counters.last_member, list(reading.notes)
    newcomers = roster.enlist(
        game, party.counters.last_member + 1, reading.name, reading.sheet, count, npc
    )
    roster.require_free(public, [member.name for member in newcomers])
    roster.require_room(public, newcomers)
    if not party.is_gm:
        require_place_for(party, party.user_id, newcomers)
    left = {} if npc else {name_key(member.name): member for member in _left_by(party)}
    for index, member in enumerate(newcomers):
        if (before := left.get(name_key(member.name))) and before.shares == member.shares:
            newcomers[index] = before
            notes.append(f"{before.name} comes back in the condition that they left in.")
            if new_sheet:
                notes += replace_sheet(party, before, member.sheet)
        else:
            party.counters.last_member = member.id
    if not party.is_gm and _must_ask(party, newcomers):
        _apply(party, newcomers)
        return
    notes += seat(party, newcomers, None if npc else party.user_id)
    if not npc and party.seats.leader == party.user_id:
        notes.append("You lead the party, so you decide when it moves and camps.")
    party.out.reply(panel_card(panels.subject(party, "stats", newcomers[0]), notes))
    if first_of_all and not public.paused:
        party.out.whisper(
            screen.briefing_card(party.id, party.turn), durable=False, slot="briefing"
        )


def seat(party: OpenParty, newcomers: Sequence[Member], owner: int | None) -> list[str]:
    """Put members in the party, as a step that can be undone. Return notes for the reply."""
    game, public, seats, counters = party.game, party.public, party.seats, party.counters
    ids = [member.id for member in newcomers]
    access.begin_errand(party, f"adding {names(newcomers)}").added = ids
    # Whoever steps out and straight back in has missed nothing, and dodges nothing.
    left = counters.departures.get(ids[0])
    at_once = left is not None and (left.day, left.phase) == (public.day, public.phase)
    roster.admit(game, public, newcomers, counters.pool, at_once=at_once)
    if owner is not None:
        seats.owners |= dict.fromkeys(ids, owner)
        seats.settle_leader(public.everyone)
        access.note_visit(party, owner)
    if owner is not None and not party.is_gm:
        counters.self_added = [m.id for m in public.everyone if m.id in counters.self_added + ids]
    verb = "joins" if len(newcomers) == 1 else "join"
    when = f" when the next {game.words.turn} begins" if newcomers[0] in public.joining else ""
    tell_of_roster(party, f"{names(newcomers)} {verb} the party{when}.")
    notes = vet(party, _chosen_stats(party, newcomers[0]), newcomers)
    if not (roster.is_founding(public) or left):
        who = "You" if party.is_gm else "The GM"
        notes.append(f"Latecomers bring no supplies. {who} can add some with /gm adjust.")
    return notes


def _chosen_stats(party: OpenParty, member: Member) -> Changes:
    """Someone who only picked a template need not hear which of its stats do nothing yet."""
    game = party.game
    ready_made = (sheets.typed(party, "", name, None).sheet for name in game.characters.templates)
    if member.sheet in ready_made:
        return {}
    blank = game.phrases.stats.values(roster.new_sheet(game))
    stats = game.phrases.stats.values(member.sheet).items()
    return {name: value for name, value in stats if value != blank[name]}


def tell_of_roster(party: OpenParty, *lines: str) -> None:
    """Until the journey begins, the welcome card lists who is in, and no message is needed."""
    if party.has_begun or party.public.paused or not party.counters.day_card:
        chronicle(party, *lines)
    else:
        record(party, lines)


def require_open(party: OpenParty) -> None:
    if not party.is_gm and party.public.options.joining == "closed":
        raise Refusal("Joining is closed. Ask the GM to add your character and give it to you.")


def was_turned_away(party: OpenParty) -> bool:
    asking = party.public.options.joining == "ask" and not party.is_gm
    return asking and party.user_id in party.seats.turned_away


def tell_turned_away(party: OpenParty) -> Answer:
    """Say it once. After that, they may ask afresh."""
    party.seats.turned_away = [user for user in party.seats.turned_away if user != party.user_id]
    text = "The GM turned down your last request to join. Talk to them before you ask again."
    return party.out.reply(line(text, Moment(party.id).button("Ask again", Join())))


def require_place_for(party: OpenParty, user_id: int, members: Sequence[Member]) -> None:
    seats = party.seats
    own = seats.owned_by(user_id, party.public.everyone)
    if roster.total_shares((*own, *members)) > limits.CHARACTERS_PER_PLAYER:
        raise Refusal(
            f"A player can have {limits.CHARACTERS_PER_PLAYER} characters in a party. "
            "The GM can add more, and hand them over with /character give."
        )
    if user_id not in seats.played and len(seats.played) >= limits.PEOPLE_PER_PARTY:
        raise Refusal(f"A party can have {limits.PEOPLE_PER_PARTY} players in its lifetime.")


def applications(party: OpenParty) -> dict[int, list[Member]]:
    """Return the characters that wait for a GM's tap, by their player."""
    applicants = party.seats.applicants
    waiting: dict[int, list[Member]] = {}
    for member in bench.absent(party) if applicants else ():
        if member.id in applicants:
            waiting.setdefault(applicants[member.id], []).append(member)
    return waiting


def withdraw(party: OpenParty, user_id: int) -> None:
    seats = party.seats
    seats.applicants = {m: user for m, user in seats.applicants.items() if user != user_id}


def add_first_application(party: OpenParty, card: Card) -> None:
    """Let a GM whom the whisper did not reach answer from another card."""
    for user, members in list(applications(party).items())[:1]:
        card.lines += ["", _asks(user, members)]
        card.buttons += _answers(party, members)


def _left_by(party: OpenParty) -> list[Member]:
    gone = [member for member in bench.absent(party) if member.id in party.counters.departures]
    return party.seats.owned_by(party.user_id, gone)


def _must_ask(party: OpenParty, newcomers: Sequence[Member]) -> bool:
    public, counters = party.public, party.counters
    if public.options.joining != "ask":
        return False
    # Characters that were added and then given up would otherwise get round a player's limit.
    unowned = [m for m in public.everyone if m.id not in party.seats.owners]
    if sum(m.id in counters.self_added for m in unowned) >= limits.CHARACTERS_PER_PLAYER:
        return True
    begun = party.has_begun
    if all(member.id in counters.departures for member in newcomers):
        return begun and any(counters.departures[member.id].by_gm for member in newcomers)
    # A fresh character in place of one who has rolled or been hurt is a newcomer too.
    if any(begun or not left.is_fresh for left in _left_by(party)):
        return True
    return begun and not access.own_members(party)


def _apply(party: OpenParty, members: Sequence[Member]) -> None:
    access.count_errand(party)
    withdraw(party, party.user_id)
    if len(set(party.seats.applicants.values())) >= limits.APPLICANTS:
        raise Refusal(f"{limits.APPLICANTS} people are waiting to join already. Try again later.")
    party.seats.applicants |= {member.id: party.user_id for member in members}
    bench.put(party, members)
    lines = [
        _asks(party.user_id, members),
        *party.game.views.character(party.public, members[0])[:1],
        party.game.phrases.stats.describe(members[0].sheet),
    ]
    card = Card(f"{party.public.name} · a request to join", lines, _answers(party, members))
    party.out.whisper(card, durable=False)
    party.out.reply(
        f"I have asked the GM to let {names(members)} in. You will be pinged when they answer."
    )


def _asks(user_id: int, members: Sequence[Member]) -> str:
    return f"{mention(user_id)} asks to join as {names(members)}."


def _answers(party: OpenParty, members: Sequence[Member]) -> list[Button]:
    button, first = Moment(party.id).button, members[0].id
    return [button("Let in", LetIn(first)), button("Turn away", TurnAway(first))]
