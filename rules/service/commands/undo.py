"""Taking play back. Sheets, orders, options, house rules and seats stay as they are now."""

from contextlib import suppress

from rules import limits
from rules.core import roster
from rules.core.state import Member, Party
from rules.core.stores import Stake
from rules.errors import Refusal
from rules.formats.codec import Newer, Unreadable
from rules.journey import house
from rules.service.actions.screen import Undo
from rules.service.answers import Answer, Caller, File
from rules.service.choosing import may_ask
from rules.service.party import access, bench, briefing, damage, founding, questions
from rules.service.party.counters import Undone, UndoStep
from rules.service.party.narration import hand_over, names
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import PARTIES, UNDO_STEP
from rules.service.service import Service
from rules.service.views import screen
from rules.service.views.undo import undo_card, when
from rules.text import listing


async def ask(service: Service, caller: Caller, *, to_dawn: bool = False) -> Answer:
    """Say what an undo would take back, and change nothing."""
    async with service.change(caller, gm=True) as party:
        steps = int(caller.chosen[0]) if caller.chosen else 1
        return await _preview(party, steps, to_dawn)


@may_ask
async def undo(
    service: Service,
    caller: Caller,
    steps: int = 1,
    *,
    to_dawn: bool = False,
    revision: int | None = None,
) -> Answer:
    async with service.change(caller, gm=True) as party:
        store, counters, before = party.store, party.counters, party.public.everyone
        if revision not in (None, counters.revision):
            return await _preview(party, 1, False, "Play has changed since then, so I ask again.")
        chosen = _choose(await _history(party), steps, to_dawn)
        undone = _taken_back(chosen, to_dawn)
        labels = listing((step.label for step in undone), most=12)
        questions.ask_if_retry(party, caller, f"Take back {labels} as well?")
        seen = listing((step.public_label for step in undone if step.public_label), most=4)
        way_back = _keep_for_redo(party, len(chosen), labels, seen)
        notes, current, leader = [], party.state, access.leading_member(party)
        # One at a time, or someone who both joined and left since would be lost.
        for step in reversed(chosen):
            _, snapshot = await store.snapshot(party.id, counters.last_step) or ("", "")
            counters.last_step -= 1
            if earlier := _read(party, snapshot, needed=step is chosen[0]):
                notes += _go_back(party, earlier, step, [] if to_dawn else step.added)
        await service.maps.load(party)
        house.carry_over(current, party.turn)
        present = {member.id for member in party.public.everyone}
        notes += access.pass_the_lead(party, [m for m in before if m.id not in present])
        if leader and leader.id not in present:
            way_back.leader = leader.id
        added = {member_id for step in chosen for member_id in step.added}
        if stayed := [member for member in party.public.everyone if member.id in added]:
            notes.append(f"Still in the party: {names(stayed)}.")
        way_back.pages = await _settle(party, chosen[0])
        if seen:
            hand_over(party, f"↩ The GM takes back {seen}. {_now(party)}", *notes)
        return briefing.after_change(party, caller, [f"Undone: {labels}. {_now(party)}"])


async def redo(service: Service, caller: Caller, revision: int) -> Answer:
    """Put back all that the last undo took."""
    async with service.change(caller, gm=True) as party:
        counters = party.counters
        if revision != counters.revision or not counters.undone:
            late = "Something else has been done since that undo, so nothing was put back."
            return await briefing.show(party, [late])
        party.begin_rewind()
        undone = counters.undone.pop()
        about, document = await party.store.snapshot(party.id, undone.copy) or ("", "")
        step = UNDO_STEP.load(about)
        party.take_up(PARTIES[party.game.key].load(document))
        await service.maps.load(party)
        counters.last_step += undone.steps
        counters.pool, counters.before_scene = step.pool, step.before_scene
        counters.errand_steps = undone.errand_steps
        party.seats.leader = party.seats.owners.get(undone.leader or 0, party.seats.leader)
        party.store.drop_snapshots_after(party.id, undone.copy - 1)
        party.store.reinstate_journal(party.id, undone.pages)
        if undone.public_labels:
            hand_over(party, f"↪ The GM puts back {undone.public_labels}. {_now(party)}")
        return briefing.after_change(party, caller, [f"Redone: {step.label}. {_now(party)}"])


async def repair(service: Service, caller: Caller) -> Answer:
    """Put the newest sound snapshot in place of a document that cannot be read."""
    async with service.change(caller, gm=True) as party:
        if not party.damage:
            raise Refusal("The party is sound again, so there is nothing to repair. See /status.")
        if not (sound := await damage.newest_sound(party)):
            raise party.damage
        party.store.drop_snapshots_after(party.id, sound.number - 1)
        party.begin_rewind()
        counters = party.counters
        counters.undone = []
        counters.last_step = sound.number - 1
        counters.pool, counters.before_scene = sound.step.pool, sound.step.before_scene
        party.take_up(sound.state)
        await service.maps.load(party)
        # The copy may be older than a change of key.
        founding.change_the_dice(party, service.entropy)
        await _settle(party, sound.step)
        news = "↩ The saved party was damaged, and the GM has brought it back."
        hand_over(party, f"{news} {_now(party)}")
        card = screen.briefing_card(party.id, party.turn)
        card.lines[:0] = [
            f"Back to just before {sound.step.label}. The damaged copy is attached.",
            "",
        ]
        card.files = [File("damaged-party.txt", party.row.document.encode())]
        return party.out.reply(card)


async def _history(party: OpenParty) -> list[UndoStep]:
    counters = party.counters
    stored = await party.store.steps_between(party.id, counters.undo_floor, counters.last_step)
    return [UNDO_STEP.load(step) for step in stored]


async def _preview(party: OpenParty, steps: int, to_dawn: bool, *said: str) -> Answer:
    history, day_so_far = await _history(party), []
    chosen = _choose(history, steps, to_dawn)
    with suppress(Refusal):
        day_so_far = _choose(history, 1, to_dawn=True)
    card = undo_card(
        party.id,
        party.game.words.turn,
        history,
        _taken_back(chosen, to_dawn),
        Undo(party.counters.revision, len(chosen), to_dawn),
        offer_dawn=len(day_so_far) > len(chosen),
    )
    card.lines[:0] = said
    return party.out.turn_page(card)


def _taken_back(chosen: list[UndoStep], to_dawn: bool) -> list[UndoStep]:
    """Going back to dawn is about play, so whoever has joined since stays."""
    return [step for step in chosen if not (to_dawn and step.added)]


def _keep_for_redo(party: OpenParty, steps: int, labels: str, seen: str) -> Undone:
    """Store the party as it is, after the last snapshot, where the next step will drop it."""
    counters, public = party.counters, party.public
    party.begin_rewind()
    copy = (counters.undone[-1].copy if counters.undone else counters.last_step) + 1
    about = UndoStep(labels, public.day, public.phase, counters.last_page, move=False)
    about.pool, about.before_scene = counters.pool, counters.before_scene
    party.store.add_snapshot(party.id, copy, UNDO_STEP.dump(about), party.row.document)
    counters.undone.append(Undone(steps, copy, [], counters.errand_steps, seen))
    return counters.undone[-1]


async def _settle(party: OpenParty, first_undone: UndoStep) -> list[int]:
    """Tidy up after going back, and return the journal pages that are withdrawn."""
    counters = party.counters
    counters.errand_steps = [step for step in counters.errand_steps if step <= counters.last_step]
    party.seats.settle_leader(party.public.everyone)
    return await party.store.withdraw_journal(party.id, first_undone.last_page)


def _now(party: OpenParty) -> str:
    public = party.public
    return f"It is {when(party.game.words.turn, public.day, public.phase)}."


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


def _choose(history: list[UndoStep], steps: int, to_dawn: bool) -> list[UndoStep]:
    if not history:
        raise Refusal(
            f"There is nothing to undo. Undo goes back {limits.UNDO_STEPS} steps, "
            "and stops at a split, a merge or an import."
        )
    if not to_dawn:
        if not 1 <= steps <= len(history):
            raise Refusal(f"You can undo from 1 to {len(history)} steps now.")
        return history[-steps:]
    # What the GM set up at dawn, before anyone moved, stays.
    moves = [index for index, step in enumerate(history) if step.move]
    # A forage on the next morning is not the day that the GM means.
    last = [index for index in moves if not history[index].slight] or moves
    todays = [index for index in moves if history[index].day == history[last[-1]].day]
    if not todays or history[todays[0]].phase != "dawn":
        raise Refusal("Undo cannot go back as far as a dawn. Undo a step at a time instead.")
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
