"""Who may move the party, who is awaited, and whose character is meant."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from rules.core.state import Member
from rules.errors import Refusal
from rules.service.party.open_party import OpenParty
from rules.service.party.schedule import DAY_SECONDS, next_recap
from rules.text import listing, mention, quoted, unquoted


def require_gm(party: OpenParty) -> None:
    if not party.is_gm:
        raise Refusal("Only this party's GM can do that. /help lists what players can do.")


def movers(party: OpenParty) -> list[int]:
    """Return the players who may /travel and /camp now. GMs always may."""
    seats, public = party.seats, party.public
    if public.options.movers == "gm":
        return []
    leader = [] if seats.leader is None else [seats.leader]
    leading = any(
        not (seats.missed.get(user) or seats.is_away(user, public.everyone)) for user in leader
    )
    if public.options.movers == "leader" and leading:
        return leader
    return list(dict.fromkeys(leader + seats.players(public.everyone)))


def require_mover(party: OpenParty, doing: str = "move the party") -> None:
    if party.is_gm or party.user_id in (allowed := movers(party)):
        return
    if party.public.options.movers == "gm" or not allowed:
        who = "the GM"
    elif allowed == [party.seats.leader]:
        own = party.seats.owned_by(allowed[0], party.public.everyone)
        leader = f"{own[0].name} ({mention(allowed[0])})" if own else mention(allowed[0])
        who = f"the GM and the leader, {leader},"
    else:
        who = "the GM and the party's members"
    gms = listing(map(mention, party.seats.gms), "or")
    seated = party.seats.owned_by(party.user_id, party.public.everyone)
    next_step = f"Ask them, or {gms}." if allowed else f"Ask {gms}."
    raise Refusal(
        f"Only {who} can {doing} now. {next_step if seated else 'Join with /character add.'}"
    )


def pass_the_lead(party: OpenParty, leavers: Sequence[Member]) -> list[str]:
    """If the leader's last character has gone, make another player leader and say whom."""
    seats, everyone = party.seats, party.public.everyone
    before = seats.leader
    if any(seats.owners.get(member.id) == before for member in leavers):
        seats.settle_leader(everyone, leaving=before)
    if seats.leader is None or seats.leader == before:
        return []
    return [f"{seats.owned_by(seats.leader, everyone)[0].name} now leads the party."]


def foragers_awaited(party: OpenParty) -> list[Member]:
    """Return the players' characters that have yet to roll today, less the away and the silent."""
    owners = party.seats.owners
    return [
        member
        for member in party.game.day.foragers_to_roll(party.public)
        if member.id in owners
        and not (member.orders.away or party.seats.is_silent(owners[member.id]))
    ]


def give_foragers_time(party: OpenParty) -> None:
    """If a march has just brought evening on, hold the players' /camp until the next recap."""
    if party.public.phase == "evening":
        recap = party.row.recap_due or next_recap(party.public.options, party.now)
        party.counters.foragers_until = recap or party.time + DAY_SECONDS


def awaited(party: OpenParty) -> tuple[str, list[int]]:
    """Say whose move it is, and return the users that the game waits for."""
    seats, public = party.seats, party.public
    if public.paused:
        return f"Waiting for the GM, {_anyone_of(seats.gms)}, to end the scene.", seats.gms
    if not public.members:
        return "Waiting for players: join with /character add.", []
    users = [u for u in movers(party) if not seats.is_away(u, public.everyone)] or seats.gms
    if public.phase == "dawn":
        return f"Waiting for {_anyone_of(users)} to /travel or /camp.", users
    text = f"Waiting for {_anyone_of(users)} to /camp."
    if foragers := foragers_awaited(party):
        text += f" Still to /forage: {listing((member.name for member in foragers), most=8)}."
    return text, list(dict.fromkeys(users + seats.players(foragers)))


def _anyone_of(users: list[int]) -> str:
    return listing(map(mention, users), "or", most=4) or "a GM (see /party claim)"


def find_member(party: OpenParty, name: str) -> Member:
    by_name: dict[str, Member] = {m.name.casefold(): m for m in party.public.everyone}
    wanted = unquoted(name).casefold()
    if wanted in by_name:
        return by_name[wanted]
    close = get_close_matches(wanted[:80], by_name, n=1)
    hint = f"Did you mean {by_name[close[0]].name}?" if close else "See /status for the names."
    raise Refusal(f"Nobody in the party is called {quoted(name)}. {hint}")


def find_members(party: OpenParty, names: str) -> list[Member]:
    """Read "all", or names with commas between. "Porter" is Porter 1, Porter 2 and so on."""
    everyone = party.public.everyone
    whole = unquoted(names).casefold()
    if named := [member for member in everyone if member.name.casefold() == whole]:
        return named
    if not everyone:
        raise Refusal("The party has nobody in it yet. Add someone with /character add.")
    if whole in ("all", "everyone"):
        return everyone
    found: dict[int, Member] = {}
    for name in dict.fromkeys(filter(None, map(str.strip, whole.split(",")))):
        numbered = re.compile(rf"{re.escape(name)}( \d+)?")
        alike = [member for member in everyone if numbered.fullmatch(member.name.casefold())]
        exact = [member for member in alike if member.name.casefold() == name]
        found |= {member.id: member for member in exact or alike or [find_member(party, name)]}
    if not found:
        raise Refusal("Name at least one character. See /status for the names.")
    return list(found.values())


def own_members(party: OpenParty) -> list[Member]:
    return party.seats.owned_by(party.user_id, party.public.everyone)


def controlled(party: OpenParty, name: str | None) -> Member:
    """Return the named character, or the caller's only one, if the caller may act for it."""
    if name is not None:
        member = find_member(party, name)
        require_control(party, member)
        return member
    own = own_members(party) or (party.public.everyone if party.is_gm else [])
    if len(own) == 1:
        return own[0]
    if not own:
        raise Refusal(
            "You have no character in this party. Add one with /character add, "
            "or ask the GM to hand you one."
        )
    choices = listing((member.name for member in own), "or", most=8)
    raise Refusal(f"Say whom you mean, with the character option: {choices}.")


def may_control(party: OpenParty, member: Member) -> bool:
    return party.is_gm or party.seats.owners.get(member.id) == party.user_id


def require_control(party: OpenParty, member: Member) -> None:
    if not may_control(party, member):
        raise Refusal(f"{member.name} is not your character. Ask their player, or the GM.")
