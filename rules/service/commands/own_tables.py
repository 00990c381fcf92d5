"""The GM's own encounter and discovery tables."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from rules.core.tables import Table, Tables
from rules.errors import Refusal
from rules.overland.encounters import Purpose, built_in, own_table, table_key
from rules.overland.state import OverlandLand
from rules.service.actions.tables import PickTable
from rules.service.answers import Answer, Caller, Card, File, line
from rules.service.buttons import Moment, digest
from rules.service.party import neighbours
from rules.service.party.open_party import OpenParty
from rules.service.party.table_cache import save_tables
from rules.service.service import Service
from rules.service.table_places import Place, Proposal, propose
from rules.service.views import own_tables as view
from rules.store.rows import Draft
from rules.terrain import Biome
from rules.text import counted, listing, sentence, strong
from rules.uploads.table_file import read_tables

T = TypeVar("T", bound=str)

_DRAFT = "tables"
_PROPOSAL = TypeAdapter(Proposal)
_CLOSED = (
    "That file is no longer waiting: it was answered, a newer one came, or a day has passed. "
    "/gm table shows your tables."
)


async def show(service: Service, caller: Caller, purpose: Purpose, biome: Biome | None) -> Answer:
    async with service.look(caller, gm=True) as party:
        await service.tables.load(party)
        here = _biome_here(party)
    biome, own, usual = biome or here, party.tables, built_in(biome or here)
    by_day = own_table(own, purpose, biome, "day") or usual[purpose]
    lines = view.entries(by_day)
    if purpose == "encounters":
        by_night = own_table(own, purpose, biome, "night") or usual["night"]
        if by_night is not by_day:
            lines = [strong("By day"), *lines, "", strong("At night"), *view.entries(by_night)]
    lines += ["", *view.inventory(own)] if own else []
    title = sentence(view.in_words(table_key(purpose, biome)))
    return Answer(Card(title, lines, secret=True, menus=[view.menu(party.id, own)]))


async def show_one(service: Service, caller: Caller) -> Answer:
    async with service.look(caller, gm=True) as party:
        await service.tables.load(party)
    key = _key_of(party.tables, "".join(caller.chosen))
    return Answer(view.table_card(party.id, party.tables, key), turns_page=True)


async def upload(
    service: Service, caller: Caller, purpose: Purpose, biome: Biome | None, file: File
) -> Answer:
    """Put a lone table to use where the options say. Of several, ask where each applies."""
    async with service.look(caller, gm=True) as party:
        _biome_here(party)
    reading = await service.workers.run(read_tables, file.data)
    async with service.change(caller, gm=True) as party:
        _biome_here(party)
        own, draft = party.tables, caller.interaction_id
        proposal = propose(reading, file.name, purpose, biome, own)
        (table, *others), suggested = proposal.tables, proposal.places[0]
        if others or (suggested.where == "by name" and not biome):
            _keep(party, draft, proposal)
            return party.out.reply(view.proposal_card(party.id, draft, proposal, own))

        key = table_key(purpose, biome)
        asked = Place(biome or "all", "discoveries" if purpose == "discoveries" else "both")
        tables = Proposal([table], [asked], []).applied_to(own)
        notes = list(proposal.notes)
        if (hint := suggested.key(table)) and hint != key:
            notes.append(f"The file suggests {view.in_words(hint)}. For that, press Change where.")
        card = await _change(
            service, party, sentence(view.in_words(key)), tables, notes, view.entries(table)
        )
        card.buttons = [Moment(party.id).button("Change where", PickTable(draft))]
        proposal.used_at, proposal.displaced = key, {key: own[key]} if key in own else {}
        _keep(party, draft, proposal)
        return party.out.reply(card)


async def pick(service: Service, caller: Caller, draft: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        proposal = await _waiting(party, draft)
        if caller.chosen:
            numbers = {str(number): table for number, table in enumerate(proposal.tables)}
            proposal.current = int(_chosen(caller, numbers))
        answer = _turn_to(party, draft, proposal)
        # The card with the button may carry a replaced table, and so must stay.
        answer.turns_page = bool(caller.chosen)
        return answer


async def place(service: Service, caller: Caller, draft: int, table: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        proposal = await _waiting(party, draft, table)
        proposal.places[table] = proposal.places[table]._replace(where=_chosen(caller, view.WHERES))
        return _turn_to(party, draft, proposal)


async def set_time(service: Service, caller: Caller, draft: int, table: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        proposal = await _waiting(party, draft, table)
        proposal.places[table] = proposal.places[table]._replace(use=_chosen(caller, view.USES))
        return _turn_to(party, draft, proposal)


async def confirm(service: Service, caller: Caller, draft: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        proposal = await _waiting(party, draft)
        if clashes := proposal.clashes:
            raise Refusal(
                f"Two tables are set for {view.in_words(min(clashes))}. Pick one of them in the "
                "Table menu, and give it another place or leave it out."
            )
        party.store.messages.drop_drafts(party.id, _DRAFT)
        tables = proposal.applied_to(party.tables)
        return party.out.turn_page(
            await _change(service, party, "Tables set", tables, proposal.notes)
        )


async def cancel(service: Service, caller: Caller, draft: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        await _waiting(party, draft)
        party.store.messages.drop_drafts(party.id, _DRAFT)
        return party.out.turn_page(line("Cancelled. Your tables stay as they are."))


async def reset(service: Service, caller: Caller, purpose: Purpose, biome: Biome | None) -> Answer:
    """Remove the tables for one biome, or those for every biome, whatever their time of day."""
    async with service.change(caller, gm=True) as party:
        _biome_here(party)
        key = table_key(purpose, biome)
        kept = {k: table for k, table in party.tables.items() if not f"{k}/".startswith(f"{key}/")}
        title = "Table removed"
        if len(kept) == len(party.tables):
            title = f"You have no table for {view.in_words(key)}"
        return party.out.reply(await _change(service, party, title, kept))


async def remove(service: Service, caller: Caller, table: str) -> Answer:
    async with service.change(caller, gm=True) as party:
        key = _key_of(party.tables, table)
        kept = {k: each for k, each in party.tables.items() if k != key}
        return party.out.reply(await _change(service, party, "Table removed", kept))


async def _change(
    service: Service,
    party: OpenParty,
    title: str,
    tables: Tables,
    notes: Sequence[str] = (),
    echo: Sequence[str] = (),
) -> Card:
    """Make the same change for the caller's other parties on the map, which share its tables."""
    changed = {key: table for key, table in tables.items() if party.tables.get(key) != table}
    touched = changed.keys() | (party.tables.keys() - tables.keys())
    gone = _replace(party, tables)
    others = await neighbours.open_others(party) if touched else []
    reached = [other for other in others if other.is_gm]
    for other in reached:
        await service.tables.load(other)
        kept = {key: table for key, table in other.tables.items() if key not in touched}
        gone += [each for each in _replace(other, kept | changed) if each not in gone]
        party.out.answer.batches.append(await other.save())
    atlas = party.turn.atlas
    said = [
        *view.warnings(notes, tables),
        *(view.unserved_hexes(atlas.map, tables) if atlas else ()),
    ]
    if reached:
        names = listing((other.name for other in reached), most=6)
        said.append(f"The same goes for your other parties on this map: {names}.")
    if touched and (left := len(party.others) - len(reached)):
        parties = counted(left, "other party", "other parties")
        said.append(f"Nothing changes for {parties} on this map. A GM can use /gm table there.")
    return view.change_card(party.id, title, tables, gone, said, echo)


def _replace(party: OpenParty, tables: Tables) -> list[tuple[str, Table]]:
    """Return the tables that the party no longer has, with their keys."""
    gone = [(key, table) for key, table in party.tables.items() if table not in tables.values()]
    save_tables(party, tables)
    return gone


def _keep(party: OpenParty, draft: int, proposal: Proposal) -> None:
    """A party keeps one file waiting, however many it is sent."""
    kept = Draft(_DRAFT, _PROPOSAL.dump_json(proposal).decode())
    party.store.messages.drop_drafts(party.id, _DRAFT)
    party.store.messages.add_draft(party.id, draft, party.time, kept)


async def _waiting(party: OpenParty, draft: int, table: int = 0) -> Proposal:
    kept = await party.store.messages.draft(party.id, draft)
    try:
        proposal = _PROPOSAL.validate_json(kept.answers if kept else "")
    except ValidationError:
        raise Refusal(_CLOSED) from None
    if not 0 <= table < len(proposal.tables):
        raise Refusal(_CLOSED)
    return proposal


def _turn_to(party: OpenParty, draft: int, proposal: Proposal) -> Answer:
    _keep(party, draft, proposal)
    return party.out.turn_page(view.proposal_card(party.id, draft, proposal, party.tables))


def _chosen(caller: Caller, choices: Mapping[T, object]) -> T:
    for choice in choices:
        if (choice,) == caller.chosen:
            return choice
    raise Refusal("That choice is no longer on offer. Pick another.")


def _key_of(own: Tables, handle: str) -> str:
    for key in own:
        if digest(key) == handle:
            return key
    raise Refusal("That table has been removed. /gm table shows the ones that you have.")


def _biome_here(party: OpenParty) -> Biome:
    if not isinstance(land := party.public.land, OverlandLand):
        raise Refusal(f"{party.game.title} rolls no encounters, so it takes no table.")
    return land.biome
