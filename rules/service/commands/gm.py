"""The GM's commands. Each answers privately; any public part is a separate post."""

from rules.core.dice import FreshDice
from rules.core.game import AnyGame, Plan
from rules.core.journal import SecretEntry
from rules.core.ledgers import Leg
from rules.core.state import Member
from rules.errors import Refusal
from rules.journey import day, land, route, route_phrase
from rules.phrases.vocabulary import Changes
from rules.service import pages
from rules.service.answers import Answer, Caller, Card
from rules.service.party import access, joining, mapping, moves, questions, told
from rules.service.party.changes import vet
from rules.service.party.narration import chronicle, narrate
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import CARD
from rules.service.service import Service
from rules.service.views import cards, screen
from rules.service.views.forms import form_card
from rules.text import counted, new_name, quoted, strong, unquoted


async def danger(
    service: Service,
    caller: Caller,
    level: int | None = None,
    discovery: int | None = None,
    *,
    every_button: bool = False,
) -> Answer:
    async with service.change(caller, gm=True) as party:
        ratings = {"danger": level, "discovery": discovery}
        phrase = ", ".join(f"{k} {v}" for k, v in ratings.items() if v is not None)
        changed = [*_set_land(party, phrase), ""] if phrase else []
        card = screen.briefing_card(
            party.id, party.turn, await _so_far(party), every_button=every_button
        )
        card.lines = [*changed, *card.lines, *await _undelivered(party)]
        joining.add_first_application(party, card)
        return party.out.reply(card)


async def set_land(service: Service, caller: Caller, phrase: str | None) -> Answer:
    async with service.change(caller, gm=True) as party:
        vocabulary = party.game.phrases.land
        changed = _set_land(party, phrase) if phrase else []
        here = (party.public.land, party.state.secret.ratings)
        if not phrase:
            return Answer(form_card("The land", vocabulary, *here))
        now = f"The land is now: {vocabulary.describe(*here)}."
        return party.out.reply(Card(lines=[*changed, now]))


async def set_route(service: Service, caller: Caller, destination: str, legs: str) -> Answer:
    async with service.change(caller, gm=True) as party:
        game, place = party.game, new_name(destination)
        way, mapped = route_phrase.read_legs(game, legs, place), party.turn.atlas
        files = await mapping.leave(party, f"the route to {place}") if mapped else []
        party.begin_step(f"the route to {place}")
        route.set_route(party.turn, place, way)
        chronicle(
            party,
            f"{strong(f'Bound for {place}')}: {game.words.distance(way[-1].end)}. "
            f"{party.public.land!s}.",
        )
        told.disclose(party, "reckoning", "land")
        starts = [0.0, *(leg.end for leg in way)]
        lines = [
            f"{game.words.distance(leg.end - start)}: "
            f"{game.phrases.land.show(_stated(game, leg)) or 'the land as it is'}"
            for start, leg in zip(starts, way, strict=False)
        ]
        if files:
            lines += ["", "The party is off its map, which is attached. /gm undo puts it back."]
        return party.out.reply(Card(f"The way to {place}", lines, files=files, secret=True))


async def adjust(
    service: Service, caller: Caller, phrase: str | None, character: str | None
) -> Answer:
    async with service.change(caller, gm=True) as party:
        game = party.game
        if not (changes := game.phrases.adjustments.parse(phrase or "")):
            return Answer(form_card("Adjustments", game.phrases.adjustments))
        members: list[Member] = []
        if game.phrases.adjustments.part(changes, game.phrases.member_adjustments):
            members = _subjects(party, character)
        if any(getattr(change, "relative", True) for change in changes.values()):
            questions.ask_if_retry(party, caller, "Make that adjustment a second time?")
        party.begin_step("an adjustment", detail=game.phrases.adjustments.show(changes))
        lines = game.screen.adjust(party.turn, changes, members)
        for name, change in changes.items():
            if not getattr(change, "relative", True):
                party.counters.pool.settle(name)
        told.disclose(party, "stores", *["members"] * bool(members))
        chronicle(party, *(f"By the GM: {text}" for text in lines))
        return party.out.reply(Card(lines=lines))


async def check(service: Service, caller: Caller, what: str, character: str | None) -> Answer:
    async with service.change(caller, gm=True) as party:
        members = access.find_members(party, character or "all")
        questions.ask_if_retry(party, caller, "Roll that check a second time?")
        party.begin_step("a check")
        party.take_up(party.state, FreshDice(service.entropy))
        if party.game.screen.check is None:
            raise Refusal(f"{party.game.title} has no tables to check. Use /roll.")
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


async def fudge(service: Service, caller: Caller, phrase: str | None) -> Answer:
    async with service.change(caller, gm=True) as party:
        vocabulary = party.game.phrases.fudges
        if not phrase:
            return Answer(form_card("Fudges", vocabulary, party.state.secret.fudges))
        if vocabulary.parse(phrase).get("reroll"):
            questions.ask_if_retry(party, caller, "Throw the dice a third time?")
        party.begin_step("a fudge", detail=quoted(phrase))
        was_paused = party.public.paused
        told.remember(party)
        day.fudge(party.turn, phrase)
        if party.public.paused and not was_paused:
            party.out.announce(Card(lines=[cards.STOPPED]))
        card = screen.briefing_card(party.id, party.turn, await _so_far(party))
        card.lines[:0] = [f"Fudged: {quoted(phrase)}.", ""]
        return party.out.reply(card)


async def pause(service: Service, caller: Caller) -> Answer:
    async with service.change(caller, gm=True) as party:
        party.begin_step("a scene", detail="/gm pause")
        told.remember(party)
        day.pause(party.turn)
        party.out.announce(Card(lines=[cards.STOPPED]))
        return party.out.reply(screen.scene_card(party.id, party.turn))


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
        scene = day.resume(party.turn, hours=hours, halt=halt or bool(days), skip=skip)
        lines = [f"{'Skipped' if skip else 'Resumed'}: {scene.title}."]
        if days:
            footnote = moves.run_through(party, Plan(stay=True), last_day)
            word, passed = party.game.words.turn, party.public.day - step.day
            lines.append(f"{counted(passed, word)} of {days} passed, counting {word} {step.day}.")
        elif marching:
            access.give_foragers_time(party)
        elif hours or halt:
            lines.append("The party was not on the march, so it loses no walking hours.")
        # When one scene gives way to another unplayed, players need not know there were two.
        narrate(party, footnote, announce_stop=not skip)
        if party.public.paused:
            lines.append("Another scene follows: see /danger.")
        return party.out.reply(Card(lines=lines))


def _set_land(party: OpenParty, phrase: str) -> list[str]:
    vocabulary, changes = party.game.phrases.land, party.game.phrases.land.parse(phrase)
    before = vocabulary.values(party.public.land, party.state.secret.ratings)
    party.begin_step("a change of land", detail=vocabulary.show(changes))
    land.set_here(party.turn, changes)
    land.switch_off(party.turn, changes)
    after = vocabulary.values(party.public.land)
    if seen := {k: v for k, v in after.items() if v != before[k]}:
        chronicle(party, f"The land changes: {vocabulary.show(seen)}.")
        told.disclose(party, "land")
    differences = ", ".join(vocabulary.differences(changes, before))
    return [f"Set: {differences}.", *vet(party, changes)]


def _stated(game: AnyGame, leg: Leg) -> Changes:
    usual = game.phrases.leg_defaults.items()
    return {name: value for name, value in leg.terms.items() if (name, value) not in usual}


def _subjects(party: OpenParty, character: str | None) -> list[Member]:
    if character is None and len(party.public.everyone) != 1:
        raise Refusal("Say whom that is for, with the character option: a name, or “all”.")
    return access.find_members(party, character or "all")


async def _so_far(party: OpenParty) -> list[SecretEntry]:
    today = party.public.day
    rows = await party.read_journal(today, today)
    return [entry for row in rows if not row.withdrawn for entry in pages.secret_entries(row)]


async def _undelivered(party: OpenParty) -> list[str]:
    """Hand over the whispers that had nowhere to go. The GM's /journal keeps them too."""
    posts = await party.store.posts(party.id)
    parked = [post for post in posts if post.secret and post.retry_at is None]
    await party.store.drop_posts(party.id, [post.number for post in parked])
    cards = [CARD.load(post.card) for post in parked]
    lines = [text for card in cards for text in (card.title, *(f"• {x}" for x in card.lines))]
    if lines:
        lines[:0] = ["", strong("Whispers that could not reach you")]
    return lines
