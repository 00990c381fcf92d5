"""The GM's changes to the options, the land, and where whispers go. Each returns what to say."""

from rules.errors import Refusal
from rules.journey import calendar, land
from rules.phrases.vocabulary import Changes
from rules.service.answers import PickedChannel
from rules.service.party import told
from rules.service.party.changes import vet
from rules.service.party.narration import chronicle
from rules.service.party.open_party import OpenParty
from rules.service.party.schedule import next_recap
from rules.text import clean, listing


def set_options(party: OpenParty, changes: Changes) -> list[str]:
    vocabulary, public = party.game.phrases.options, party.public
    differences = vocabulary.apply(changes, public.options, public.orders, public=public)
    if "date" in changes:
        calendar.set_today(party.turn)
    lines = [f"Set: {', '.join(differences)}.", *vet(party, changes)]
    if changes.keys() & {"recap", "timezone"}:
        party.row.recap_due = next_recap(public.options, party.now)
        settle(party, "recap")
    if "scenes" in changes:
        settle(party, "scenes")
    if public.options.autopilot and public.options.recap is None:
        lines.append("Autopilot plays at recap time, so it waits until you set one.")
    return lines


def set_land(party: OpenParty, changes: Changes) -> list[str]:
    vocabulary = party.game.phrases.land
    before = vocabulary.values(party.public.land, party.state.secret.ratings)
    party.begin_step("a change of land", detail=vocabulary.show(changes))
    known = _warnings(party)
    land.set_here(party.turn, changes)
    land.switch_off(party.turn, changes)
    after = vocabulary.values(party.public.land)
    if seen := {k: v for k, v in after.items() if v != before[k]}:
        risks = [f"⚠ {warning}" for warning in _warnings(party) if warning not in known]
        chronicle(party, f"The land changes: {vocabulary.show(seen)}.", *risks)
        told.disclose(party, "land")
    differences = ", ".join(vocabulary.differences(changes, before))
    return [f"Set: {differences}.", *vet(party, changes)]


def _warnings(party: OpenParty) -> list[str]:
    """In a scene these could tell of what is not yet told, and the next card has them anyway."""
    game, public = party.game, party.public
    if public.paused or not public.members:
        return []
    return game.views.outlook(public, game.day.standing_plan(public)).warnings


def settle(party: OpenParty, item: str) -> None:
    """Tick an item of the GM's checklist."""
    party.counters.settled = sorted({*party.counters.settled, item})


async def set_gm_channel(party: OpenParty, channel: PickedChannel) -> None:
    if channel.open_to_all:
        raise Refusal("Everyone can read that channel. Make it private first, or pick another.")
    if not channel.bot_may_post:
        raise Refusal("I cannot post in that channel. Add me to it first.")
    channel_id = channel.channel_id
    hosted = await party.store.parties_at(channel_id)
    if any(other.channel_id == channel_id for other in hosted):
        raise Refusal("A party plays in that channel. Pick one that only GMs can read.")
    party.row.gm_channel_id = channel_id


def where_whispers_go(party: OpenParty, picked: PickedChannel | None = None) -> list[str]:
    if not party.row.gm_channel_id:
        return ["Whispers go by DM."]
    lines = [
        "Whispers go to the GM channel, or by DM while it can be read by a former GM, or by "
        "anyone who has played in this party."
    ]
    if picked:
        lines.append(
            f"That channel can be read by {listing(map(clean, picked.readers), most=30)}. "
            "I cannot check a player who has had their id erased."
        )
    return lines
