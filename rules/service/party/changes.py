"""What follows a change of stats, orders, options or land: vetting it, and telling the GM."""

from collections.abc import Sequence

from rules.core.state import Member, Sheet
from rules.phrases.vocabulary import Changes
from rules.service.answers import Card
from rules.service.party import told
from rules.service.party.open_party import OpenParty
from rules.text import listing


def vet(party: OpenParty, changes: Changes, members: Sequence[Member] = ()) -> list[str]:
    """Refuse a change that can have no effect, and say when any that has none yet will apply."""
    return party.game.phrases.vet(told.for_caller(party), changes, members)


def order_the_party(party: OpenParty, changes: Changes) -> str:
    """Change the party's own orders, and word what differs."""
    public = party.public
    return ", ".join(party.game.phrases.orders.apply(changes, public.orders, public=public))


def replace_sheet(party: OpenParty, member: Member, sheet: Sheet) -> list[str]:
    """Put a whole sheet in place of a member's, and return a line with what differs."""
    stats = party.game.phrases.stats
    before, changes = stats.values(member.sheet), {}
    for name, value in stats.values(sheet).items():
        if value != (old := before[name]):
            changes[name] = _changed_items(old, value) if stats.slots[name].is_map else value
    member.sheet = sheet
    party.game.characters.reconcile(party.public, member)
    if not changes:
        return []
    lines = describe([(member, stats.differences(changes, before))])
    tell_the_gm(party, lines)
    return lines


def describe(changed: Sequence[tuple[Member, list[str]]]) -> list[str]:
    """Give one line to all the members whose old and new values are the same."""
    alike: dict[str, list[str]] = {}
    for member, differences in changed:
        alike.setdefault(", ".join(differences), []).append(member.name)
    return [f"{listing(names, most=3)}: {text}." for text, names in alike.items() if text]


def tell_the_gm(party: OpenParty, lines: list[str]) -> None:
    """Before play begins, a sheet is the player's own affair."""
    public = party.public
    in_play = party.has_begun or public.paused or not all(m.is_fresh for m in public.members)
    if party.is_gm or not in_play:
        return
    for text in lines:
        party.turn.journal.note("Sheet changed by its player. ", text)
    party.out.whisper(Card(f"{public.name} · a player changed a sheet", list(lines)))


def _changed_items(old: Changes, new: Changes) -> Changes:
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
