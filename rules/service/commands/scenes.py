"""Stopping play for a scene, and ending one."""

from functools import partial

from rules import limits
from rules.core.game import Plan
from rules.errors import Refusal
from rules.journey import day
from rules.service.actions.screen import TakeTime
from rules.service.answers import Answer, Caller, Card, Form, Input
from rules.service.buttons import Moment
from rules.service.choosing import may_ask
from rules.service.forms import ask
from rules.service.party import access, briefing, moves, questions, told
from rules.service.party.aside import aside
from rules.service.party.narration import narrate
from rules.service.service import Service
from rules.service.views import cards
from rules.text import counted, figure

_HOURS_A_DAY = 24
_NUMBER_LENGTH = 20


async def pause(service: Service, caller: Caller) -> Answer:
    async with service.change(caller, gm=True) as party:
        party.begin_step("a scene", detail="/gm pause")
        told.remember(party)
        day.pause(party.turn)
        party.out.announce(cards.stop_card(party.id))
        return briefing.after_change(party, caller, [])


@may_ask
async def resume(
    service: Service,
    caller: Caller,
    hours: float | None = None,
    *,
    halt: bool = False,
    skip: bool = False,
    days: int | None = None,
) -> Answer:
    """End the open scene. With `days`, the party then spends that many where it is."""
    moves.require_days(days)
    async with service.change(caller, gm=True) as party:
        marching = party.public.phase == "travelling"
        for following in party.state.secret.scenes[:1]:
            question = f"Another scene is open now: {following.title}. End that one too?"
            questions.ask_if_retry(party, caller, question)
        step = moves.begin(party, "the end of a scene")
        step.slight = party.public.phase == "dawn" and not days
        last_day, footnote = party.public.day + (days or 0) - 1, ""
        if days:
            day.require_members(party.public)
            moves.accept_cautions(party, Plan(stay=True))
        party.counters.moved_since_recap = True
        scene = await aside(
            partial(day.resume, party.turn, hours=hours, halt=halt or bool(days), skip=skip)
        )
        lines = [f"{'Skipped' if skip else 'Resumed'}: {scene.title}."]
        if days:
            footnote = await aside(moves.run_through, party, Plan(stay=True), last_day)
            word, passed = party.game.words.turn, party.public.day - step.day
            lines.append(
                f"{passed} of {counted(days, word)} passed, starting with {word} {step.day}."
            )
        elif marching:
            access.give_foragers_time(party)
        elif hours or halt:
            lines.append("The party was not on the march, so it loses no walking hours.")
        # When one scene gives way to another unplayed, players need not know there were two.
        narrate(party, footnote, announce_stop=not skip, brief=not caller.pressed)
        if party.public.paused:
            lines.append(f"Another scene follows{'.' if caller.pressed else ': see /danger.'}")
        if caller.pressed:
            return briefing.after_change(party, caller, lines)
        return party.out.reply(Card(lines=lines))


async def take_time(service: Service, caller: Caller) -> Answer:
    """Ask how long the scene took, and then end it."""
    async with service.look(caller, gm=True) as party:
        public, word = party.public, party.game.words.turn
        inputs = []
        if public.phase == "travelling" and public.today.hours_left:
            left = figure(public.today.hours_left)
            hint = f"In hours, out of the {left} of travel that are left."
            # Where a turn is longer than a day, its hours mean nothing to a GM.
            inputs = [Input("hours", "Time taken", hint=hint, length=_NUMBER_LENGTH)]
            inputs *= public.DAYS_A_TURN == 1
            inputs.append(Input("halt", "Camp here", "tick", f"They go no further this {word}."))
        hint = f"Whole {word}s spent here, counting this one."
        inputs.append(Input("days", f"{word.title()}s", hint=hint, length=_NUMBER_LENGTH))
        now = Moment(party.id, public, party.state.secret)
        answers = ask(caller, Form(now.button("End the scene", TakeTime()), inputs))
        if answers.text("hours") and "hours" not in (each.key for each in inputs):
            raise Refusal("The party is no longer on the march, so it has no hours to lose.")
    hours = answers.number("hours", "hour", 0, _HOURS_A_DAY) if answers.text("hours") else None
    days = answers.text("days") and answers.number("days", word, 0, limits.TRAVEL_DAYS, whole=True)
    halt = answers.ticked("halt")
    return await resume(service, caller, hours, halt=halt, days=int(days) if days else None)
