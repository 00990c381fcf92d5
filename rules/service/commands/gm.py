"""The GM's commands. Each answers privately; any public part is a separate post."""

from rules.core import day
from rules.core.dice import FreshDice
from rules.core.journal import SecretEntry
from rules.core.state import Leg, Member
from rules.core.system import AnySystem
from rules.core.turn import Turn
from rules.errors import Refusal
from rules.journey import route
from rules.phrases.vocabulary import Changes
from rules.service.answers import Answer, Caller, Card
from rules.service.party import access, pages
from rules.service.party.campaign import CARD, Campaign
from rules.service.party.desk import UseCases
from rules.service.party.narration import narrate
from rules.service.views import cards, screen
from rules.service.views.forms import form_card
from rules.text import clean_name, quoted, strong, unquoted


class Gm(UseCases):
    async def danger(
        self,
        caller: Caller,
        level: int | None = None,
        discovery: int | None = None,
        *,
        every_button: bool = False,
    ) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            ratings = {"danger": level, "discovery": discovery}
            if phrase := ", ".join(f"{k} {v}" for k, v in ratings.items() if v is not None):
                _set_land(campaign, phrase)
            card = screen.briefing_card(
                campaign, await _so_far(campaign), every_button=every_button
            )
            card.lines += await _undelivered(campaign)
            campaign.reply(card)
        return campaign.answer

    async def land(self, caller: Caller, phrase: str | None) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            vocabulary = campaign.system.land
            here = (campaign.public.land, campaign.party.secret.ratings)
            if not phrase:
                return Answer(form_card("The land", vocabulary, *here))
            _set_land(campaign, phrase)
            campaign.reply(f"The land is now: {vocabulary.describe(*here)}.")
        return campaign.answer

    async def route(self, caller: Caller, destination: str, legs: str) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            system, place = campaign.system, clean_name(destination)
            campaign.begin_step(f"the route to {place}")
            route.set_route(campaign.turn, place, way := route.read_legs(system, legs))
            campaign.chronicle(
                f"{strong(f'Bound for {place}')}: {system.distance(way[-1].end)}. "
                f"{system.land_name(campaign.public)}."
            )
            starts = [0.0, *(leg.end for leg in way)]
            lines = [
                f"{system.distance(leg.end - start)}: "
                f"{system.land.show(_stated(system, leg)) or 'the land as it is'}"
                for start, leg in zip(starts, way, strict=False)
            ]
            campaign.reply(Card(f"The way to {place}", lines, secret=True))
        return campaign.answer

    async def adjust(self, caller: Caller, phrase: str | None, character: str | None) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            system = campaign.system
            if not (changes := system.adjustments.parse(phrase or "")):
                return Answer(form_card("Adjustments", system.adjustments))
            members: list[Member] = []
            if system.adjustments.part(changes, system.member_adjustments):
                members = _subjects(campaign, character)
            campaign.begin_step("an adjustment", detail=system.adjustments.show(changes))
            lines = system.adjust(campaign.turn, changes, members)
            campaign.chronicle(*(f"By the GM: {text}" for text in lines))
            campaign.reply(Card(lines=lines))
        return campaign.answer

    async def check(self, caller: Caller, what: str, character: str | None) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            members = access.find_members(campaign, character or "all")
            campaign.begin_step("a check")
            campaign.turn = Turn(
                campaign.system, campaign.party, dice=FreshDice(self._desk.entropy)
            )
            report = campaign.system.check(campaign.turn, unquoted(what), members)
            campaign.turn.journal.write("event", report.title)
            for text in report.lines:
                campaign.turn.journal.write("roll", text)
            campaign.announce(cards.report_card(report))
            campaign.reply("Rolled. The result is in the party's channel.")
            if campaign.party.secret.scenes and not campaign.public.paused:
                campaign.public.paused = True
                narrate(campaign)
        return campaign.answer

    async def fudge(self, caller: Caller, phrase: str | None, stamp: str | None = None) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            vocabulary = campaign.system.fudges
            if not phrase:
                return Answer(form_card("Fudges", vocabulary, campaign.party.secret.fudges))
            if stamp not in (None, screen.stamp(campaign)):
                raise Refusal("That briefing is out of date. /danger has the current one.")
            campaign.begin_step("a fudge", detail=quoted(phrase))
            campaign.system.fudge(campaign.turn, phrase)
            card = screen.briefing_card(campaign, await _so_far(campaign))
            card.lines[:0] = [f"Fudged: {quoted(phrase)}.", ""]
            campaign.reply(card)
        return campaign.answer

    async def pause(self, caller: Caller) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            campaign.begin_step("a scene", detail="/gm pause")
            day.pause(campaign.turn)
            campaign.announce(Card(lines=[cards.STOPPED]))
            campaign.reply(screen.scene_card(campaign))
        return campaign.answer

    async def resume(
        self,
        caller: Caller,
        hours: float | None = None,
        *,
        halt: bool = False,
        skip: bool = False,
        scene_stamp: str | None = None,
    ) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            if scene_stamp not in (None, screen.scene_stamp(campaign)):
                raise Refusal("That scene is over. /danger shows where things stand.")
            lines = []
            if (hours or halt) and campaign.public.phase != "travelling":
                lines.append("The party was not on the march, so it loses no walking hours.")
            campaign.begin_step("the end of a scene", move=True)
            campaign.pulse.moved_since_recap = True
            scene = day.resume(campaign.turn, hours=hours, halt=halt, skip=skip)
            # When one scene gives way to another unplayed, players need not know there were two.
            narrate(campaign, announce_stop=not skip)
            if campaign.public.paused:
                lines.append("Another scene follows: see /danger.")
            campaign.reply(
                Card(lines=[f"{'Skipped' if skip else 'Resumed'}: {scene.title}.", *lines])
            )
        return campaign.answer


def _set_land(campaign: Campaign, phrase: str) -> None:
    vocabulary, land = campaign.system.land, campaign.public.land
    changes, before = vocabulary.parse(phrase), vocabulary.values(land)
    campaign.begin_step("a change of land", detail=vocabulary.show(changes))
    route.set_land(campaign.turn, changes)
    if seen := {k: v for k, v in vocabulary.values(land).items() if v != before[k]}:
        campaign.chronicle(f"The land changes: {vocabulary.show(seen)}.")


def _stated(system: AnySystem, leg: Leg) -> Changes:
    usual = system.leg_defaults.items()
    return {name: value for name, value in leg.terms.items() if (name, value) not in usual}


def _subjects(campaign: Campaign, character: str | None) -> list[Member]:
    if character is None and len(campaign.public.everyone) != 1:
        raise Refusal("Say whom that is for, with the character option: a name, or “all”.")
    return access.find_members(campaign, character or "all")


async def _so_far(campaign: Campaign) -> list[SecretEntry]:
    today = campaign.public.day
    rows = await campaign.store.journal_days(campaign.row.id, today, today)
    return [entry for row in rows if not row.withdrawn for entry in pages.secret_entries(row)]


async def _undelivered(campaign: Campaign) -> list[str]:
    """Hand over the whispers that had nowhere to go. The GM's /journal keeps them too."""
    posts = await campaign.store.posts(campaign.row.id)
    parked = [post for post in posts if post.secret and post.retry_at is None]
    await campaign.store.drop_posts(campaign.row.id, [post.number for post in parked])
    cards = [CARD.validate_json(post.card)[0] for post in parked]
    lines = [text for card in cards for text in (card.title, *(f"• {x}" for x in card.lines))]
    if lines:
        lines[:0] = ["", strong("Whispers that could not reach you")]
    if any(not post.secret and post.retry_at is None for post in posts):
        lines.append("⚠ I cannot post in the party's channel. Check my permissions there.")
    return lines
