"""Who may move the party, who is awaited, and whose character is meant."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from rules.core.state import Member
from rules.errors import Refusal
from rules.service.party.campaign import Campaign
from rules.text import listing, mention, quoted, unquoted


def movers(campaign: Campaign) -> list[int]:
    """Return the players who may /travel and /camp now. GMs always may."""
    seats, public = campaign.seats, campaign.public
    if public.options.movers == "gm":
        return []
    leader = [] if seats.leader is None else [seats.leader]
    leading = any(
        not (seats.missed.get(user) or seats.is_away(user, public.everyone)) for user in leader
    )
    if public.options.movers == "leader" and leading:
        return leader
    return list(dict.fromkeys(leader + seats.players(public.everyone)))


def require_mover(campaign: Campaign, doing: str = "move the party") -> None:
    if campaign.is_gm or campaign.user_id in (allowed := movers(campaign)):
        return
    if campaign.public.options.movers == "gm" or not allowed:
        who = "the GM"
    elif allowed == [campaign.seats.leader]:
        own = campaign.seats.owned_by(allowed[0], campaign.public.everyone)
        leader = f"{own[0].name} ({mention(allowed[0])})" if own else mention(allowed[0])
        who = f"the GM and the leader, {leader},"
    else:
        who = "the GM and the party's members"
    gms = listing(map(mention, campaign.seats.gms), "or")
    seated = campaign.seats.owned_by(campaign.user_id, campaign.public.everyone)
    next_step = f"Ask them, or {gms}." if allowed else f"Ask {gms}."
    raise Refusal(
        f"Only {who} can {doing} now. {next_step if seated else 'Join with /character add.'}"
    )


def pass_the_lead(campaign: Campaign, leavers: Sequence[Member]) -> list[str]:
    """If the leader's last character has gone, make another player leader and say whom."""
    seats, everyone = campaign.seats, campaign.public.everyone
    before = seats.leader
    if any(seats.owners.get(member.id) == before for member in leavers):
        seats.settle_leader(everyone, leaving=before)
    if seats.leader is None or seats.leader == before:
        return []
    return [f"{seats.owned_by(seats.leader, everyone)[0].name} now leads the party."]


def foragers_awaited(campaign: Campaign) -> list[Member]:
    """Return the players' characters that have yet to roll today, less the away and the silent."""
    owners = campaign.seats.owners
    return [
        member
        for member in campaign.system.foragers_to_roll(campaign.public)
        if member.id in owners
        and not (member.orders.away or campaign.seats.is_silent(owners[member.id]))
    ]


def find_member(campaign: Campaign, name: str) -> Member:
    by_name: dict[str, Member] = {m.name.casefold(): m for m in campaign.public.everyone}
    wanted = unquoted(name).casefold()
    if wanted in by_name:
        return by_name[wanted]
    close = get_close_matches(wanted[:80], by_name, n=1)
    hint = f"Did you mean {by_name[close[0]].name}?" if close else "See /status for the names."
    raise Refusal(f"Nobody in the party is called {quoted(name)}. {hint}")


def find_members(campaign: Campaign, names: str) -> list[Member]:
    """Read "all", or names with commas between. "Porter" is Porter 1, Porter 2 and so on."""
    everyone = campaign.public.everyone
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
        found |= {member.id: member for member in exact or alike or [find_member(campaign, name)]}
    if not found:
        raise Refusal("Name at least one character. See /status for the names.")
    return list(found.values())


def own_members(campaign: Campaign) -> list[Member]:
    return campaign.seats.owned_by(campaign.user_id, campaign.public.everyone)


def controlled(campaign: Campaign, name: str | None) -> Member:
    """Return the named character, or the caller's only one, if the caller may act for it."""
    if name is not None:
        member = find_member(campaign, name)
        require_control(campaign, member)
        return member
    own = own_members(campaign) or (campaign.public.everyone if campaign.is_gm else [])
    if len(own) == 1:
        return own[0]
    if not own:
        raise Refusal(
            "You have no character in this party. Add one with /character add, "
            "or ask the GM to hand you one."
        )
    choices = listing((member.name for member in own), "or", most=8)
    raise Refusal(f"Say whom you mean, with the character option: {choices}.")


def may_control(campaign: Campaign, member: Member) -> bool:
    return campaign.is_gm or campaign.seats.owners.get(member.id) == campaign.user_id


def require_control(campaign: Campaign, member: Member) -> None:
    if not may_control(campaign, member):
        raise Refusal(f"{member.name} is not your character. Ask their player, or the GM.")
