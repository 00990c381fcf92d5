"""The menus on the day's card. A pick changes a standing order, and never moves the party."""

from rules import limits
from rules.core.game import Plan
from rules.errors import Refusal
from rules.journey import day
from rules.service.actions.day import SetCourse
from rules.service.answers import Answer, Caller, Form, Input, line
from rules.service.buttons import Moment
from rules.service.forms import ask
from rules.service.party import access, day_card, moves, next_steps
from rules.service.party.changes import order_the_party, vet
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import offers
from rules.text import quoted


async def set_pace(service: Service, caller: Caller) -> Answer:
    async with service.change(caller) as party:
        access.require_free_hand(party, "choose the pace")
        game, public, label = party.game, party.public, "".join(caller.chosen)
        day.require_play(public)
        if not (changes := offers.paces(game, public).get(label)):
            raise Refusal(f"The pace {quoted(label)} is not open to the party now. See /status.")
        changed = label.lower() != offers.standing_pace(game, public)
        given = order_the_party(party, changes)
        if changed:
            party.turn.journal.write("event", f"New orders for the party: {given}.")
        since = "From now on" if public.phase == "dawn" else f"From the next {game.words.turn}"
        _confirm(party, f"{since}, the party's pace is: {label.lower()}.", *vet(party, changes))
    return party.out.answer


async def set_course(service: Service, caller: Caller) -> Answer:
    async with service.change(caller) as party:
        access.require_mover(party, "choose the way")
        day.require_play(party.public)
        if not party.public.reckoning.chart:
            raise Refusal("The party is no longer on a map. See /status.")
        if (way := "".join(caller.chosen)) not in ("", offers.ELSEWHERE):
            news = moves.change_course(party, way)
        else:
            hint = "A hex such as 0703, or the name of a place on your map."
            place = Input("to", "Place", hint=hint, required=True, length=limits.NAME_LENGTH)
            title = Moment(party.id, party.public).button("Where to", SetCourse())
            answers = ask(caller, Form(title, [place]))
            with answers.about("to"):
                news = moves.change_course(party, answers.text("to"))
        party.turn.journal.write("event", news)
        _confirm(party, news)
    return party.out.answer


def _confirm(party: OpenParty, *lines: str) -> None:
    if notes := access.note_move(party):
        day_card.refresh(party, *notes)
    card, go = line(" ".join(lines)), party.game.words.go
    if next_steps.can_travel(party, Plan()):
        card.lines.append(f"This has not moved the party. Press {go} when you are ready.")
        card.buttons = [Moment(party.id, party.public).button(go, offers.onward(party.public))]
    party.out.reply(card)
