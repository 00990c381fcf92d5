"""Who may move the party, who is awaited, and whose character is meant."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from rules import limits
from rules.core.roster import WORDS_FOR_ALL
from rules.core.state import Member
from rules.errors import Refusal
from rules.service.actions.day import Join
from rules.service.buttons import Moment, Overtaken
from rules.service.party.counters import UndoStep
from rules.service.party.open_party import OpenParty
from rules.service.party.questions import Question, Whom
from rules.service.party.schedule import DAY_SECONDS, next_recap
from rules.service.party.seats import Visits
from rules.service.views.cards import FORAGERS_NAMED
from rules.text import listing, mention, name_key, quoted


def require_gm(party: OpenParty) -> None:
    if not party.is_gm:
        raise Refusal("Only this party's GM can do that. /help lists what players can do.")


def require_screen(party: OpenParty) -> None:
    if party.is_gm:
        return
    if not party.public.paused:
        raise Overtaken("That button was for the GM, and the scene is over.")
    raise Refusal("That button is for the GM, who has the scene. Wait to hear what happens.")


def outsider(party: OpenParty, text: str) -> Refusal:
    """Refuse someone who has no character, and show them the way in."""
    if party.public.options.joining == "closed" and not party.is_gm:
        return Refusal(f"{text} Ask the GM to hand you a character.")
    join = Moment(party.id).button("Join", Join())
    return Question(f"{text} Press Join, or use /character add.", join)


def leading_member(party: OpenParty) -> Member | None:
    return next(iter(party.seats.owned_by(party.seats.leader or 0, party.public.everyone)), None)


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
        leader = leading_member(party)
        who = f"the GM and the leader, {leader.name}," if leader else "the GM and the leader"
    else:
        who = "the GM and the party's members"
    only = f"Only {who} can {doing} now."
    raise Refusal(f"{only} Ask them.") if own_members(party) else outsider(party, only)


def stands_in(party: OpenParty) -> bool:
    """Tell whether the caller moves the party only because its leader has not."""
    led = party.public.options.movers == "leader"
    return led and not party.is_gm and party.user_id != party.seats.leader


def has_free_hand(party: OpenParty) -> bool:
    return party.is_gm or (party.user_id in movers(party) and not stands_in(party))


def require_free_hand(party: OpenParty, doing: str) -> None:
    require_mover(party, doing)
    if stands_in(party):
        raise Refusal(
            f"Only the GM and the leader can {doing}. While the leader is away, you can play one "
            f"{party.game.words.turn} at a time on the standing orders, which /orders shows."
        )


def note_move(party: OpenParty) -> list[str]:
    """Whoever plays is not away. Return a line for the card if they were."""
    if party.user_id not in party.seats.moved:
        party.seats.moved.append(party.user_id)
    back = [member for member in own_members(party) if member.orders.away]
    for member in back:
        member.orders.away = False
    verb = "is" if len(back) == 1 else "are"
    return [f"{listing(m.name for m in back)} {verb} no longer away."] if back else []


def note_visit(party: OpenParty, user_id: int) -> None:
    today = party.public.day
    visits = party.seats.visits.setdefault(user_id, Visits(today, today))
    if visits.latest != today:
        visits.previous, visits.latest = visits.latest, today


def first_day_missed(party: OpenParty) -> int:
    """Return the day on which the caller last acted, not counting their coming back today."""
    today = party.public.day
    visits = party.seats.visits.get(party.user_id, Visits(today, today))
    return min(today, visits.previous if visits.latest == today else visits.latest)


def begin_errand(party: OpenParty, label: str) -> UndoStep:
    """Begin a step of a kind that a player could repeat without end."""
    count_errand(party)
    return party.begin_step(label, errand=not party.is_gm)


def count_errand(party: OpenParty) -> None:
    if party.is_gm:
        return
    recent = {
        user: [at for at in times if 0 <= party.time - at < DAY_SECONDS]
        for user, times in party.seats.errands.items()
    }
    own = recent.setdefault(party.user_id, [])
    if len(own) >= limits.ERRANDS_A_DAY:
        raise Refusal(
            f"A player can join, leave, hand over or stock up {limits.ERRANDS_A_DAY} times a day. "
            "Try again tomorrow, or ask the GM."
        )
    own.append(party.time)
    party.seats.errands = {user: times for user, times in recent.items() if times}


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
    seats, owners = party.seats, party.seats.owners
    # A leader for whom the others have had to step in would hold the day up a second time.
    absent = seats.leader if seats.missed.get(seats.leader or 0) else None
    return [
        member
        for member in party.game.day.foragers_to_roll(party.public)
        if member.id in owners
        and not (member.orders.away or seats.is_silent(owners[member.id]))
        and owners[member.id] != absent
    ]


def foragers_due(party: OpenParty) -> list[Member]:
    """Return those for whom /camp waits now."""
    public = party.public
    return foragers_awaited(party) if public.phase == "evening" and not public.paused else []


def give_foragers_time(party: OpenParty) -> None:
    """If a march has just brought evening on, hold the players' /camp until the next recap."""
    if party.public.phase == "evening":
        recap = party.row.recap_due or next_recap(party.public.options, party.now)
        party.counters.foragers_until = recap or party.time + DAY_SECONDS


def awaited(party: OpenParty) -> tuple[str, list[int]]:
    """Say whose move it is, and return the users that the game waits for."""
    seats, public = party.seats, party.public
    if public.paused:
        return f"Waiting for {_anyone_of(party, seats.gms)} to end the scene.", seats.gms
    if not public.members:
        return "Waiting for players to join.", []
    users = [u for u in movers(party) if not seats.is_away(u, public.everyone)] or seats.gms
    foragers, today = foragers_due(party), f"{party.game.words.turn.title()} {public.day}"
    text = f"Waiting for {_anyone_of(party, users)}."
    if public.phase == "dawn":
        text = f"{today} begins. {text}"
    if foragers:
        names = listing((member.name for member in foragers), most=FORAGERS_NAMED)
        who = _anyone_of(party, users)
        then = f"Then {who} can camp."
        if party.time >= party.counters.foragers_until:
            then = f"But {who} can now camp without waiting."
        text = f"Still to /forage: {names}. {then}"
    return text, list(dict.fromkeys(users + seats.players(foragers)))


def _anyone_of(party: OpenParty, users: list[int]) -> str:
    """Name people by their characters: a mention that does not ping may show as a number."""
    seats = party.seats
    if users == seats.gms:
        return "the GM" if users else "a GM (see /party claim)"
    owned = (seats.owned_by(user, party.public.everyone) for user in users)
    return listing((own[0].name if own else "the leader" for own in owned), "or", most=4)


def player_name(party: OpenParty, user_id: int) -> str:
    """Name someone who is not pinged. Only a stranger has no name but their mention."""
    if own := party.seats.owned_by(user_id, party.public.everyone):
        return f"{own[0].name}'s player"
    return "the GM" if party.seats.gms == [user_id] else mention(user_id)


def find_member(party: OpenParty, name: str) -> Member:
    """Find a member by their whole name, or by as many of its first words as tell them apart."""
    everyone, wanted = party.public.everyone, name_key(name)
    by_name: dict[str, Member] = {name_key(member.name): member for member in everyone}
    if exact := next((m for m in everyone if m.name == name), None) or by_name.get(wanted):
        return exact
    alike = [member for key, member in by_name.items() if key.startswith(f"{wanted} ")]
    if len(alike) == 1:
        return alike[0]
    if alike:
        choices = listing((member.name for member in alike), "or", most=8)
        raise Refusal(f"{quoted(name)} could be {choices}. Give more of the name.")
    close = get_close_matches(wanted[:80], by_name, n=1)
    hint = f"Did you mean {by_name[close[0]].name}?" if close else "See /status for the names."
    raise Refusal(f"Nobody in the party is called {quoted(name)}. {hint}")


def find_members(party: OpenParty, names: str) -> list[Member]:
    """Read "all", or names with commas between. "Porter" is Porter 1, Porter 2 and so on."""
    everyone, whole = party.public.everyone, name_key(names)
    if not everyone:
        raise Refusal("The party has nobody in it yet. Add someone with /character add.")
    if whole in WORDS_FOR_ALL:
        return everyone
    keyed = [(name_key(member.name), member) for member in everyone]
    if any(key == whole for key, _ in keyed):
        return [find_member(party, names)]
    # A name may have a comma of its own.
    with_commas = sorted((key for key, _ in keyed if "," in key), key=len, reverse=True)
    one_name = "".join(f"{re.escape(key)}(?= ?,|$)|" for key in with_commas) + "[^, ][^,]*"
    found: dict[int, Member] = {}
    for name in dict.fromkeys(map(str.strip, re.findall(one_name, whole))):
        numbered = re.compile(rf"{re.escape(name)} \d+")
        exact = [member for key, member in keyed if key == name]
        alike = [member for key, member in keyed if numbered.fullmatch(key)]
        found |= {member.id: member for member in exact or alike or [find_member(party, name)]}
    if not found:
        raise Refusal("Name at least one character. See /status for the names.")
    return list(found.values())


def own_members(party: OpenParty) -> list[Member]:
    return party.seats.owned_by(party.user_id, party.public.everyone)


def takes_part(party: OpenParty) -> bool:
    """Tell whether the caller is a GM, or has a character."""
    return party.is_gm or bool(own_members(party))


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
        raise outsider(party, "You have no character in this party.")
    choices = listing((member.name for member in own), "or", most=8)
    raise Whom(f"Say whom you mean: {choices}.", party.id, own)


def all_controlled(party: OpenParty, names: str | None) -> list[Member]:
    if names is None:
        return [controlled(party, None)]
    members = find_members(party, names)
    for member in members:
        require_control(party, member)
    return members


def may_control(party: OpenParty, member: Member) -> bool:
    return party.is_gm or party.seats.owners.get(member.id) == party.user_id


def require_control(party: OpenParty, member: Member) -> None:
    if not may_control(party, member):
        raise Refusal(f"{member.name} is not your character. Ask their player, or the GM.")
