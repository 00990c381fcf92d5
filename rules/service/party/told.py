"""The party as the players have been told of it.

A scene stops the day part-way, and how far the day has got would say what the scene is. So until it
ends, players are shown the party as it was on their last card.
"""

from dataclasses import replace
from typing import Any

from rules.core.state import Public
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import PARTIES


def remember(party: OpenParty) -> None:
    """Call this before anything that may open a scene."""
    if not party.public.paused:
        party.counters.before_scene = PARTIES[party.game.key].dump(party.state)


def disclose(party: OpenParty, *parts: str) -> None:
    """Bring up to date the fields of the public state that the GM has just changed in the open."""
    if party.public.paused and party.counters.before_scene:
        stored = PARTIES[party.game.key]
        earlier = stored.load(party.counters.before_scene)
        for part in parts:
            setattr(earlier.public, part, getattr(party.public, part))
        party.counters.before_scene = stored.dump(earlier)


def public(party: OpenParty) -> Public[Any] | None:
    """Return None during a scene that was already open when the party was imported or upgraded."""
    now = party.public
    if not now.paused:
        return now
    if not party.counters.before_scene:
        return None
    then = PARTIES[party.game.key].load(party.counters.before_scene).public
    conditions = {member.id: member.condition for member in then.members}
    then.members = [replace(m, condition=conditions.get(m.id, m.condition)) for m in now.members]
    then.joining, then.options, then.orders = now.joining, now.options, now.orders
    return then


def for_caller(party: OpenParty) -> Public[Any]:
    """Return the party as it is for a GM, and as last told for anyone else."""
    return party.public if party.is_gm else public(party) or party.public
