"""The GM's screen. Each command answers privately; any public part is a separate post."""

from rules.core.dice import FreshDice
from rules.core.state import Member
from rules.errors import Refusal
from rules.journey import day
from rules.service.answers import Answer, Caller, Card
from rules.service.choosing import may_ask
from rules.service.party import access, briefing, panels, questions, settings, told
from rules.service.party.narration import chronicle, names, narrate
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import cards
from rules.text import quoted, unquoted


async def danger(
    service: Service, caller: Caller, level: int | None = None, discovery: int | None = None
) -> Answer:
    async with service.change(caller, gm=True) as party:
        ratings = {"danger": level, "discovery": discovery}
        phrase = ", ".join(f"{k} {v}" for k, v in ratings.items() if v is not None)
        said = settings.set_land(party, party.game.phrases.land.parse(phrase)) if phrase else []
        return await briefing.show(party, said, typed=True)


async def show_briefing(service: Service, caller: Caller, *, in_full: bool = False) -> Answer:
    async with service.change(caller, gm=True) as party:
        return await briefing.show(party, in_full=in_full)


async def open_screen(service: Service, caller: Caller) -> Answer:
    """Answer the public button, which anyone can press."""
    async with service.change(caller) as party:
        access.require_screen(party)
        return await briefing.show(party)


async def set_land(service: Service, caller: Caller, phrase: str | None) -> Answer:
    async with service.change(caller, gm=True) as party:
        if not (changes := party.game.phrases.land.parse(phrase or "")):
            return panels.reply(party, "land")
        said = settings.set_land(party, changes)
        briefing.refresh(party, caller)
        return panels.reply(party, "land", said)


@may_ask
async def adjust(
    service: Service, caller: Caller, phrase: str | None, character: str | None
) -> Answer:
    async with service.change(caller, gm=True) as party:
        game = party.game
        if not (changes := game.phrases.adjustments.parse(phrase or "")):
            return panels.reply(party, "adjustments")
        members: list[Member] = []
        if game.phrases.adjustments.part(changes, game.phrases.member_adjustments):
            members = _subjects(party, character)
        if any(getattr(change, "relative", True) for change in changes.values()):
            questions.ask_if_retry(party, caller, "Make that adjustment a second time?")
        whose = f" for {names(members)}" if members else ""
        party.begin_step(f"an adjustment ({game.phrases.adjustments.show(changes)}{whose})")
        lines = game.screen.adjust(party.turn, changes, members)
        for name, change in changes.items():
            if not getattr(change, "relative", True):
                party.counters.pool.settle(name)
        told.disclose(party, "stores", *["members"] * bool(members))
        chronicle(party, *(f"By the GM · {text}" for text in lines))
        if caller.submission:
            return briefing.after_change(party, caller, lines)
        return party.out.reply(Card(lines=lines))


@may_ask
async def check(service: Service, caller: Caller, what: str, character: str | None) -> Answer:
    async with service.change(caller, gm=True) as party:
        members = access.find_members(party, character or "all")
        questions.ask_if_retry(party, caller, "Roll that check a second time?")
        party.begin_step("a check")
        party.take_up(party.state, FreshDice(service.entropy))
        if party.game.screen.check is None:
            raise Refusal(f"{party.game.title} has nothing on its sheets to check. Use /roll.")
        report = party.game.screen.check(party.turn, unquoted(what), members)
        party.turn.journal.write("event", report.title)
        for text in report.lines:
            party.turn.journal.write("roll", text)
        party.out.announce(cards.report_card(report))
        party.out.reply("Rolled. The result is in the party's channel.")
        told.disclose(party, "stores", "members")
        if party.state.secret.scenes and not party.public.paused:
            told.remember(party)
            party.public.paused = True
            narrate(party)
    return party.out.answer


@may_ask
async def fudge(service: Service, caller: Caller, phrase: str | None) -> Answer:
    async with service.change(caller, gm=True) as party:
        if not (phrase := phrase or "".join(caller.chosen)):
            return panels.reply(party, "fudges")
        if party.game.phrases.fudges.parse(phrase).get("reroll"):
            questions.ask_if_retry(party, caller, "Throw the dice a third time?")
        party.begin_step("a fudge", detail=quoted(phrase))
        was_paused, before = party.public.paused, party.game.copy(party.state)
        told.remember(party)
        day.fudge(party.turn, phrase)
        if party.state == before:
            party.cancel_step()
        if party.public.paused and not was_paused:
            party.out.announce(cards.stop_card(party.id))
        return briefing.after_change(party, caller, [f"Fudged: {quoted(phrase)}."])


def _subjects(party: OpenParty, character: str | None) -> list[Member]:
    if character is None and len(everyone := party.public.everyone) > 1:
        raise questions.Whom("Say whom that is for.", party.id, everyone, or_all=True)
    return access.find_members(party, character or "all")
