"""Taking play back. Sheets, orders, options, house rules and seats stay as they are now."""

from rules import limits
from rules.core import roster
from rules.core.state import Member, Party
from rules.core.stores import Stake
from rules.errors import Refusal
from rules.formats.codec import Newer, Unreadable
from rules.journey import house
from rules.service.answers import Answer, Caller, File
from rules.service.party import access, bench, damage, founding, questions
from rules.service.party.counters import UndoStep
from rules.service.party.narration import chronicle, names
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import PARTIES, UNDO_STEP
from rules.service.service import Service
from rules.service.views import screen
from rules.text import listing


async def undo(
    service: Service, caller: Caller, steps: int = 1, *, to_dawn: bool = False
) -> Answer:
    async with service.change(caller, gm=True) as party:
        store, counters, before = party.store, party.counters, party.public.everyone
        stored = await store.steps_after(party.id, counters.undo_floor)
        chosen = _choose([UNDO_STEP.load(step) for step in stored], steps, to_dawn)
        # Going back to dawn is about play, so whoever has joined since stays.
        undone = [step for step in chosen if not (to_dawn and step.added)]
        labels = listing((step.label for step in undone), most=12)
        questions.ask_if_retry(party, caller, f"Take back {labels} as well?")
        notes, current = [], party.state
        # One at a time, or someone who both joined and left since would be lost.
        for step in reversed(chosen):
            snapshot = await store.take_snapshot(party.id, counters.last_step)
            counters.last_step -= 1
            if earlier := _read(party, snapshot, needed=step is chosen[0]):
                notes += _go_back(party, earlier, step, [] if to_dawn else step.added)
        await service.maps.load(party)
        house.carry_over(current, party.turn)
        present = {member.id for member in party.public.everyone}
        notes += access.pass_the_lead(party, [m for m in before if m.id not in present])
        added = {member_id for step in chosen for member_id in step.added}
        if stayed := [member for member in party.public.everyone if member.id in added]:
            notes.append(f"Still in the party: {names(stayed)}.")
        now = await _settle(party, chosen[0])
        if seen := [step.public_label for step in undone if step.public_label]:
            chronicle(party, f"↩ The GM takes back {listing(seen, most=4)}. {now}", *notes)
        card = screen.briefing_card(party.id, party.turn)
        card.lines[:0] = [f"Undone: {labels}. {now}", ""]
        return party.out.reply(card)


async def repair(service: Service, caller: Caller) -> Answer:
    """Put the newest sound snapshot in place of a document that cannot be read."""
    async with service.change(caller, gm=True) as party:
        if not party.damage:
            raise Refusal("The party is sound again, so there is nothing to repair. See /status.")
        if not (sound := await damage.newest_sound(party)):
            raise party.damage
        await party.store.take_snapshot(party.id, sound.number)
        counters = party.counters
        counters.last_step = sound.number - 1
        counters.pool, counters.before_scene = sound.step.pool, sound.step.before_scene
        party.take_up(sound.state)
        await service.maps.load(party)
        # The copy may be older than a change of key.
        founding.change_the_dice(party, service.entropy)
        now = await _settle(party, sound.step)
        chronicle(party, f"↩ The saved party was damaged, and the GM has brought it back. {now}")
        card = screen.briefing_card(party.id, party.turn)
        card.lines[:0] = [
            f"Back to just before {sound.step.label}. The damaged copy is attached.",
            "",
        ]
        card.files = [File("damaged-party.txt", party.row.document.encode())]
        return party.out.reply(card)


async def _settle(party: OpenParty, first_undone: UndoStep) -> str:
    """Tidy up after going back, and say when it now is."""
    counters, public = party.counters, party.public
    counters.errand_steps = [step for step in counters.errand_steps if step <= counters.last_step]
    party.seats.settle_leader(public.everyone)
    await party.store.withdraw_journal(party.id, first_undone.last_page)
    return f"It is {_PHASES[public.phase]} {party.game.words.turn} {public.day}."


def _read(party: OpenParty, snapshot: str, *, needed: bool) -> Party | None:
    try:
        return PARTIES[party.game.key].load(snapshot)
    except Newer:
        raise
    except Unreadable:
        if needed:
            raise Refusal(
                "My copy of that moment is damaged, so nothing was changed. "
                "Go back further, with the steps option."
            ) from None
        return None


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
    # A forage on the next morning is not the day that the GM means.
    last = [index for index in moves if not history[index].slight] or moves
    todays = [index for index in moves if history[index].day == history[last[-1]].day]
    if not todays or history[todays[0]].phase != "dawn":
        raise Refusal("No dawn is within reach of undo. Undo a step at a time instead.")
    return history[todays[0] :]


def _go_back(party: OpenParty, earlier: Party, step: UndoStep, dropped: list[int]) -> list[str]:
    """Take up the earlier party, with all that undo leaves alone. Return word of any renaming."""
    now, then, counters = party.public, earlier.public, party.counters
    earlier.secret.later_keys = party.state.secret.later_keys
    then.options, then.orders = now.options, now.orders
    newcomers: dict[int, Member] = {m.id: m for m in now.everyone if m.id not in dropped}
    for member in then.everyone:
        if present := newcomers.pop(member.id, None):
            member.name, member.npc = present.name, present.npc
            member.sheet, member.orders = present.sheet, present.orders
            party.game.characters.reconcile(then, member)
    # Someone who was removed may come back to find their name taken.
    renamed = roster.tell_apart([*then.everyone, *newcomers.values()])
    roster.require_room(then, list(newcomers.values()))
    as_they_left = {m.id: m.condition for m in bench.read(party)} if newcomers else {}
    for member in newcomers.values():
        member.condition = as_they_left.get(member.id, type(member.condition)())
        (then.members if then.phase == "dawn" else then.joining).append(member)
        # They bring what they brought before, which for a latecomer is nothing.
        brought = counters.pool.stakes.get(member.id, Stake()).provisions
        step.pool.pay_in(then.stores, member.id, brought)
    counters.pool, counters.before_scene = step.pool, step.before_scene
    party.take_up(earlier)
    return renamed
