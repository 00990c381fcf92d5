"""The GM's changes to rations and fatigue."""

from collections.abc import Sequence

from rules.core.stores import adjust_stores
from rules.games.pf2e.state import Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import SOURCES, Source, Survivor
from rules.phrases.terms import Change
from rules.phrases.vocabulary import Changes
from rules.text import listing


def adjust(turn: Pf2eTurn, changes: Changes, members: Sequence[Survivor]) -> list[str]:
    lines = _adjust_rations(turn.public, changes.get("rations"), changes.get("packs"))
    return lines + _adjust_fatigue(turn.public, changes, members)


def _adjust_rations(public: Pf2ePublic, rations: Change | None, packs: Change | None) -> list[str]:
    """Packs are opened at once, so "packs 2, rations 3" sets the stores to 17."""
    pack = public.rules.rations_a_pack
    given = [
        Change(change.amount * each, change.relative)
        for change, each in ((rations, 1), (packs, pack))
        if change is not None
    ]
    if not given:
        return []
    whole = Change(sum(change.amount for change in given), all(change.relative for change in given))
    told = adjust_stores(public.stores, {"rations": whole})["rations"]
    return [f"Rations {told}" + (f" (a pack is {pack})" if packs else "")]


def _adjust_fatigue(public: Pf2ePublic, changes: Changes, members: Sequence[Survivor]) -> list[str]:
    switches: dict[Source, bool] = {}
    if "fatigued" in changes:
        switches = {"other": True} if changes["fatigued"] else dict.fromkeys(SOURCES, False)
    switches |= {source: changes[source] for source in SOURCES if source in changes}
    if not switches:
        return []
    by_state: dict[str, list[str]] = {}
    for member in members:
        condition = member.condition
        condition.sources = _switched(condition.sources, switches)
        if public.phase == "night" and not public.today.slept:
            # Waking would otherwise undo a ruling made in a night scene.
            condition.tomorrow = _switched(condition.tomorrow, switches)
        state = member.ailment(public.rules) if member.state(public.rules) else "Not Fatigued"
        by_state.setdefault(state, []).append(member.name)
    return [f"{state}: {listing(names, most=3)}" for state, names in by_state.items()]


def _switched(sources: list[Source], switches: dict[Source, bool]) -> list[Source]:
    return [source for source in SOURCES if switches.get(source, source in sources)]
