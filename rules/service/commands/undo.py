"""Taking play back. Sheets, orders, options and seats stay as they are now."""

from rules import limits
from rules.core import roster
from rules.core.game import AnyGame
from rules.core.state import Party
from rules.errors import Refusal
from rules.service.answers import Answer, Caller
from rules.service.party.counters import UndoStep
from rules.service.party.narration import chronicle
from rules.service.party.stored import PARTIES, UNDO_STEP
from rules.service.service import Service
from rules.service.views import screen
from rules.text import listing


async def undo(
    service: Service, caller: Caller, steps: int = 1, *, to_dawn: bool = False
) -> Answer:
    async with service.change(caller, gm=True) as party:
        store, counters, game = party.store, party.counters, party.game
        stored = await store.steps_after(party.id, counters.undo_floor)
        undone = _choose([UNDO_STEP.load(step) for step in stored], steps, to_dawn)
        renamed = []
        # One at a time, or someone who both joined and left since would be lost.
        for _ in undone:
            snapshot = await store.take_snapshot(party.id, counters.last_step)
            earlier = PARTIES[game.key].load(snapshot)
            renamed += _carry_over(game, party.state, earlier)
            party.take_up(earlier)
            counters.last_step -= 1
        party.seats.settle_leader(party.public.everyone)
        await store.withdraw_journal(party.id, undone[0].last_page)

        public = party.public
        now = f"It is {_PHASES[public.phase]} {game.words.turn} {public.day}."
        if seen := [step.public_label for step in undone if step.public_label]:
            chronicle(party, f"↩ The GM takes back {listing(seen, most=4)}. {now}", *renamed)
        card = screen.briefing_card(party.id, party.turn)
        card.lines[:0] = [f"Undone: {listing(step.label for step in undone)}. {now}", ""]
        return party.out.reply(card)


_PHASES = {
    "dawn": "the start of",
    "travelling": "part-way through the travel on",
    "evening": "after the travel on",
    "night": "camp on",
}


def _choose(history: list[UndoStep], steps: int, to_dawn: bool) -> list[UndoStep]:
    if not history:
        raise Refusal(
            f"There is nothing to undo. Undo goes back {limits.UNDO_STEPS} steps, "
            "and stops at a split, a merge or an import."
        )
    if not to_dawn:
        if not 1 <= steps <= len(history):
            raise Refusal(f"You can undo from 1 to {len(history)} steps. Ask for those.")
        return history[-steps:]
    # What the GM set up at dawn, before anyone moved, stays.
    moves = [index for index, step in enumerate(history) if step.move]
    todays = [index for index in moves if history[index].day == history[moves[-1]].day]
    if not todays or history[todays[0]].phase != "dawn":
        raise Refusal("No dawn is within reach of undo. Undo a step at a time instead.")
    return history[todays[0] :]


def _carry_over(game: AnyGame, current: Party, earlier: Party) -> list[str]:
    """Put what undo leaves alone into the earlier party. Return word of any renaming."""
    now, then = current.public, earlier.public
    earlier.secret.later_keys = current.secret.later_keys
    then.options, then.orders = now.options, now.orders
    newcomers = {member.id: member for member in now.everyone}
    for member in then.everyone:
        if present := newcomers.pop(member.id, None):
            member.name, member.npc = present.name, present.npc
            member.sheet, member.orders = present.sheet, present.orders
            game.characters.reconcile(then, member)
    for member in newcomers.values():
        member.condition = type(member.condition)()
    # Someone who was removed may come back to find their name taken.
    renamed = roster.tell_apart([*then.everyone, *newcomers.values()])
    roster.admit(game, then, list(newcomers.values()))
    return renamed
