"""/party rules: a table's own numbers and terrain."""

from rules.errors import Refusal
from rules.house import phrase, rules_file
from rules.house.draft import RESETS, Draft
from rules.journey import house
from rules.service import pages
from rules.service.actions.house import ChangeNumbers
from rules.service.answers import Answer, Caller, Card, File, Form
from rules.service.buttons import Moment
from rules.service.forms import ask, marks
from rules.service.party import told
from rules.service.party.narration import chronicle
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import house_rules as views
from rules.text import quoted, strong


async def rules(service: Service, caller: Caller, typed: str | None, data: bytes | None) -> Answer:
    """Take a file, then a phrase on top of it. With neither, show the rules."""
    if typed is None and data is None:
        return await show(service, caller)
    document = None
    if data is not None:
        async with service.look(caller, gm=True):
            pass
        document = await service.workers.scaled(len(data), rules_file.parse, data)
    async with service.change(caller, gm=True) as party:
        draft = _draft(party)
        if document is not None:
            rules_file.apply(draft, document)
        if typed is not None:
            phrase.apply(draft, typed)
        return party.out.reply(Card(lines=await _enact(party, draft)))


async def show(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        return Answer(_card(party), turns_page=True)


async def download(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        wanted = house.wanted(party.state)
        draft = Draft(party.game, wanted if party.is_gm else wanted._replace(ratings={}))
    lines = [
        "This file lists every number in the game. A GM can change it in any text editor, "
        "or pass it to another table, and send it with /party rules file:.",
        *["It holds your terrains' secret ratings, so keep it from players."] * bool(draft.ratings),
    ]
    file = File(f"house-rules-{draft.game.key}.toml", rules_file.write(draft).encode())
    return Answer(Card(lines=lines, files=[file]))


async def open_chapter(service: Service, caller: Caller) -> Answer:
    async with service.look(caller, gm=True) as party:
        chapter, _ = views.form_at(party.game.book, "".join(caller.chosen))
        card = views.chapter_card(party.id, chapter, house.wanted(party.state).public)
        return Answer(card, turns_page=True)


async def change_numbers(service: Service, caller: Caller, first: str, seen: str) -> Answer:
    async with service.change(caller, gm=True) as party:
        chapter, numbers = views.form_at(party.game.book, first or "".join(caller.chosen))
        inputs = views.number_inputs(numbers, house.wanted(party.state).public)
        seen = seen or marks(inputs)
        button = Moment(party.id).button(chapter.title, ChangeNumbers(numbers[0].path, seen))
        answers, draft = ask(caller, Form(button, inputs)), _draft(party)
        for field, number in zip(inputs, numbers, strict=True):
            if answers.is_edited(field.key, seen):
                draft.set(number, answers.text(field.key) or RESETS[0])
        outcome = await _enact(party, draft)
        card = views.chapter_card(party.id, chapter, house.wanted(party.state).public)
        card.lines[:0] = [*outcome, ""]
        return party.out.turn_page(card)


async def new_terrain(service: Service, caller: Caller) -> Answer:
    async with service.change(caller, gm=True) as party:
        answers, draft = ask(caller, views.terrain_form(party.id, "", "")), _draft(party)
        draft.define(answers.text("name"), answers.text("terms"))
        return await _enact_on_the_panel(party, draft)


async def change_terrain(service: Service, caller: Caller, terrain: str) -> Answer:
    async with service.change(caller, gm=True) as party:
        draft, name = _draft(party), terrain or "".join(caller.chosen)
        if name not in draft.terrains:
            raise Refusal(f"{quoted(name)} is no longer a terrain. Use /party rules again.")
        answers = ask(caller, views.terrain_form(party.id, name, draft.definition(name)))
        if answers.ticked("remove"):
            draft.remove(name)
        else:
            draft.define(name, answers.text("terms"))
        return await _enact_on_the_panel(party, draft)


def _draft(party: OpenParty) -> Draft:
    return Draft(party.game, house.wanted(party.state))


def _next_start(party: OpenParty) -> str:
    return f"from the start of {party.game.words.turn} {party.public.day + 1}"


def _card(party: OpenParty) -> Card:
    card = views.rules_card(party.id, party.game.title, party.public, _next_start(party))
    if party.is_gm:
        wanted = house.wanted(party.state)
        card.lines += views.rating_lines(wanted.ratings)
        views.add_controls(card, party.id, party.game.book, wanted.public)
    return card


async def _enact_on_the_panel(party: OpenParty, draft: Draft) -> Answer:
    outcome, card = await _enact(party, draft), _card(party)
    card.lines[:0] = [*outcome, ""]
    return party.out.turn_page(card)


async def _enact(party: OpenParty, draft: Draft) -> list[str]:
    """Keep a draft, tell the party what it may know of it, and return the GM's receipt."""
    old, new = house.wanted(party.state), draft.finished()
    if new == old:
        return ["Nothing has changed: those are the rules already."]
    if await _has_begun(party):
        house.put_off(party.state, new)
        start, afresh = _next_start(party), []
    else:
        house.adopt(party.turn, new)
        told.disclose(party, "house", "next_house", "land")
        start = "from now on"
        afresh = [f"/danger shows this {party.game.words.turn} under the new rules."]
    if changes := views.changes(party.game.book, old.public, new.public):
        chronicle(party, strong(f"House rules, {start}"), *changes)
    ratings = {
        name: new.ratings.get(name, "no ratings of its own")
        for name in new.public.terrains
        if new.ratings.get(name) != old.ratings.get(name)
    }
    return [f"Changed, {start}:", *changes, *views.rating_lines(ratings), *afresh]


async def _has_begun(party: OpenParty) -> bool:
    """Tell whether the party has set out today, or anyone has rolled."""
    today = party.public.day
    written = pages.standing_public(await party.read_journal(today, today), party.public.everyone)
    rolled = any(entry.kind == "roll" for page in written for entry in page.entries)
    return rolled or party.public.phase != "dawn"
