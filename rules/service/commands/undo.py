"""Taking play back. Sheets, orders, options and seats stay as they are now."""

from rules import limits
from rules.core import roster
from rules.core.state import Party
from rules.core.system import AnySystem
from rules.errors import Refusal
from rules.service.answers import Answer, Caller
from rules.service.party.desk import UseCases
from rules.service.party.pulse import STEP, Step
from rules.service.views import screen
from rules.text import listing


class Undo(UseCases):
    async def undo(self, caller: Caller, steps: int = 1, *, to_dawn: bool = False) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            store, pulse, system = campaign.store, campaign.pulse, campaign.system
            stored = await store.steps_after(campaign.row.id, pulse.undo_floor)
            undone = _choose([STEP.validate_json(step) for step in stored], steps, to_dawn)
            renamed = []
            # One at a time, or someone who both joined and left since would be lost.
            for _ in undone:
                earlier = system.load(await store.take_snapshot(campaign.row.id, pulse.last_step))
                renamed += _carry_over(system, campaign.party, earlier)
                campaign.party = earlier
                pulse.last_step -= 1
            campaign.seats.settle_leader(campaign.public.everyone)
            await store.withdraw_journal(campaign.row.id, undone[0].last_page)

            public = campaign.public
            now = f"It is {_PHASES[public.phase]} {system.turn_word} {public.day}."
            if seen := [step.public_label for step in undone if step.public_label]:
                campaign.chronicle(f"↩ The GM takes back {listing(seen, most=4)}. {now}", *renamed)
            card = screen.briefing_card(campaign)
            card.lines[:0] = [f"Undone: {listing(step.label for step in undone)}. {now}", ""]
            campaign.reply(card)
        return campaign.answer


_PHASES = {
    "dawn": "the start of",
    "travelling": "part-way through the travel on",
    "evening": "after the travel on",
    "night": "camp on",
}


def _choose(history: list[Step], steps: int, to_dawn: bool) -> list[Step]:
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


def _carry_over(system: AnySystem, current: Party, earlier: Party) -> list[str]:
    """Put what undo leaves alone into the earlier party. Return word of any renaming."""
    now, then = current.public, earlier.public
    earlier.secret.later_keys = current.secret.later_keys
    then.options, then.orders = now.options, now.orders
    newcomers = {member.id: member for member in now.everyone}
    for member in then.everyone:
        if present := newcomers.pop(member.id, None):
            member.name, member.npc = present.name, present.npc
            member.sheet, member.orders = present.sheet, present.orders
            system.reconcile(then, member)
    for member in newcomers.values():
        member.condition = type(member.condition)()
    # Someone who was removed may come back to find their name taken.
    renamed = roster.tell_apart([*then.everyone, *newcomers.values()])
    roster.admit(system, then, list(newcomers.values()))
    return renamed
