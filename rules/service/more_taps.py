"""A player's rarer taps. Each gathers what a typed command takes, and goes to its use case."""

from dataclasses import replace

from rules import limits
from rules.core.game import Plan
from rules.journey import day, steering
from rules.service.actions import Action, more
from rules.service.actions.panels import OpenPanel
from rules.service.answers import Answer, Caller, Card, Choice, Form, Input, Menu
from rules.service.buttons import Moment, Overtaken, digest
from rules.service.commands import membership, play, rolls
from rules.service.forms import ask
from rules.service.party import access, moves, next_steps, panels
from rules.service.party.narration import hand_over
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.text import strong


async def show(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        public, word = party.public, party.game.words.turn
        moving = bool(public.members) and not public.paused and access.has_free_hand(party)
        way_back = moving and not public.reckoning.chart and steering.choices(public)
        shopping = public.land.town and not public.paused and panels.within_reach(party)
        back = more.TurnBack(digest(public.reckoning.destination))
        offered: list[tuple[object, str, Action, str]] = [
            (moving, f"Pass {word}s", more.PassDays(), f"plays one {word} or several at once."),
            (way_back, "Turn back", back, "heads for where the party set out from."),
            (shopping, "Buy supplies", more.StockFor(), f"stocks up for any number of {word}s."),
            (public.members, "Forecast", more.Forecast(), "shows whether the food will last."),
            (True, "Journal", more.CatchUp(), "tells what has happened so far."),
            (True, "Roll", more.Roll(), "throws any dice, or tests a skill on your sheet."),
        ]
        card, button = Card("More"), Moment(party.id, public).button
        for holds, label, action, about in offered:
            if holds:
                card.lines.append(f"{strong(label)} {about}")
                card.buttons.append(button(label, action))
        card.buttons.append(button("Orders", OpenPanel("orders")))
        return Answer(card, turns_page=True)


async def pass_days(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        await service.equip(party)
        word = party.game.words.turn
        access.require_free_hand(party, f"play several {word}s at once")
        day.require_play(party.public)
        ways = _ways_to_pass(party)
        hint = f"From 1 to {limits.TRAVEL_DAYS}, counting this one. A scene stops them early."
        inputs = [
            Input("days", f"{word.title()}s", hint=hint, value="1", required=True),
            Input("how", "Doing", "choice", value=ways[0].value, required=True, choices=ways),
        ]
        title = Moment(party.id, party.public).button(f"Pass {word}s", more.PassDays())
        answers = ask(caller, Form(title, inputs))
    days = int(answers.number("days", word, 1, limits.TRAVEL_DAYS, whole=True))
    if (how := answers.text("how")) == "travel":
        return await play.travel(service, caller, Plan(), days)
    return await play.camp(service, caller, rest=how == "rest", days=days)


async def stock_up(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        word = party.game.words.turn
        hint, usual = "How long the stores should last.", str(next_steps.USUAL_STOCK[word])
        turns = Input("turns", f"{word.title()}s", hint=hint, value=usual, required=True)
        title = Moment(party.id, party.public).button("Buy supplies", more.StockFor())
        answers = ask(caller, Form(title, [turns]))
    wanted = answers.number("turns", word, 1, limits.STOCK_TURNS, whole=True)
    return await play.stock_up(service, caller, int(wanted))


async def turn_back(service: Service, caller: Caller, seen: str, sure: bool) -> Answer:
    async with service.change(caller) as party:
        public = party.public
        access.require_free_hand(party, "turn the party round")
        day.require_play(public)
        if public.reckoning.chart or seen != digest(public.reckoning.destination):
            raise Overtaken("The party's way has changed since that card.")
        if sure:
            hand_over(party, moves.change_course(party, steering.BACK), *access.note_move(party))
            return party.out.answer
        button = Moment(party.id, public).button
        warning = (
            f"The party gives up on {public.reckoning.destination}, and goes back the way that it "
            "came. Only the GM can undo that."
        )
        buttons = [
            button("Turn round", more.TurnBack(seen, True)),
            button("Cancel", more.ShowMore()),
        ]
        return party.out.turn_page(Card("Turn back?", [warning], buttons))


async def roll(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        hint = "A skill on your sheet, such as Survival, or dice such as 2d6+1."
        inputs = [
            Input("dice", "What", hint=hint, required=True),
            Input("secret", "Secret", "tick", "Only the GM sees the result."),
        ]
        answers = ask(caller, Form(Moment(party.id).button("Roll", more.Roll()), inputs))
    with answers.about("dice"):
        secret = answers.ticked("secret")
        return await rolls.roll(service, caller, answers.text("dice"), secret=secret)


async def ask_to_leave(service: Service, caller: Caller, whom: int) -> Answer:
    async with service.look(caller) as party:
        member, button = panels.named(party, whom), Moment(party.id).button
    lines = [
        f"{strong('Leave the party')} takes {member.name} out of the game.",
        f"{strong('Hand over to')} offers {member.name} to another player.",
    ]
    buttons = [button("Leave the party", more.Leave(whom))]
    if not member.npc:
        lines.append(f"{strong('Make an NPC')} leaves {member.name} in the GM's hands.")
        buttons.append(button("Make an NPC", more.MakeNpc(whom)))
    lines.append(f"For a short absence, switch Away on in {strong('Orders')} instead.")
    buttons.append(button("Cancel", OpenPanel("stats", whom)))
    menu = Menu(button("Hand over to", more.OfferTo(whom)), kind="user")
    return Answer(Card(member.name, lines, buttons, menus=[menu]), turns_page=True)


async def leave(service: Service, caller: Caller, whom: int) -> Answer:
    return replace(
        await membership.remove(service, caller, await _name(service, caller, whom)),
        turns_page=True,
    )


async def give(service: Service, caller: Caller, whom: int) -> Answer:
    to = int(caller.chosen[0]) if caller.chosen else None
    return replace(
        await membership.give(service, caller, await _name(service, caller, whom), to),
        turns_page=True,
    )


async def _name(service: Service, caller: Caller, whom: int) -> str:
    async with service.look(caller) as party:
        return panels.named(party, whom).name


def _ways_to_pass(party: OpenParty) -> list[Choice]:
    plan = party.game.day.standing_plan(party.public)
    ways = [Choice("Stay here", "stay", "The party camps where it is.")]
    if next_steps.can_rest(party):
        ways.append(Choice("Rest", "rest", "The party stays here, and only rests."))
    if not plan.stay and (party.public.phase != "dawn" or next_steps.can_travel(party, plan)):
        ways.append(Choice(party.game.words.go, "travel", "The party follows its standing orders."))
    return ways
