"""The GM's changes to rations and fatigue."""

from collections.abc import Sequence

from rules.games.pf2e import night
from rules.games.pf2e.state import Pf2ePublic
from rules.games.pf2e.survivor import SOURCES, Source, Survivor
from rules.phrases.terms import Change
from rules.phrases.vocabulary import Changes
from rules.text import listing

PACK = 7
_MOST_IN_STORE = 10**12


def adjust_rations(public: Pf2ePublic, rations: Change | None, packs: Change | None) -> list[str]:
    """Packs are opened at once, so "packs 2, rations 3" sets the stores to 17."""
    given = [
        Change(change.amount * each, change.relative)
        for change, each in ((rations, 1), (packs, PACK))
        if change is not None
    ]
    if not given:
        return []
    before = public.stores.rations
    start = before if all(change.relative for change in given) else 0
    after = min(max(0, start + sum(change.amount for change in given)), _MOST_IN_STORE)
    public.stores.rations = after
    return [f"Rations {before:,} → {after:,}" + (f" (a pack is {PACK})" if packs else "")]


def adjust_fatigue(public: Pf2ePublic, changes: Changes, members: Sequence[Survivor]) -> list[str]:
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
        state = night.ailment(member) if member.state else "Not Fatigued"
        by_state.setdefault(state, []).append(member.name)
    return [f"{state}: {listing(names, most=3)}" for state, names in by_state.items()]


def _switched(sources: list[Source], switches: dict[Source, bool]) -> list[Source]:
    return [source for source in SOURCES if switches.get(source, source in sources)]
