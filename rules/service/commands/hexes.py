"""/gm hex: showing or changing one hex of the map."""

from rules import limits
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import fog, hex_phrase
from rules.maps.grid import Hex
from rules.maps.model import PLACE_KINDS, HexMap
from rules.service import map_edits
from rules.service.actions.maps import EditHex
from rules.service.answers import Answer, Caller, Choice, Form, Input
from rules.service.buttons import Moment
from rules.service.forms import ask
from rules.service.party.narration import chronicle
from rules.service.service import Service
from rules.service.views.maps import hex_card
from rules.service.views.own_tables import unserved_hexes
from rules.text import clean_name, name_key, quoted, unquoted


async def change(
    service: Service,
    caller: Caller,
    at: str,
    phrase: str | None = None,
    name: str | None = None,
    note: str | None = None,
) -> Answer:
    if phrase is None and name is None and note is None:
        async with service.look(caller, gm=True) as party:
            await service.maps.load(party)
        party.turn.true_map.require(where := _find(party.turn, at))
        return Answer(hex_card(party.id, party.turn, where), turns_page=True)
    text = note and unquoted(note)
    text = "" if text and text.casefold() == "none" else text
    edits: list[hex_phrase.HexEdit] = []

    def edit(turn: AnyTurn) -> HexMap:
        place = clean_name(name) if name else None
        edits.append(
            hex_phrase.read(turn.game, turn.true_map, _find(turn, at), phrase or "", place, text)
        )
        return edits[0].applied_to(turn.true_map)

    async with map_edits.editing(service, caller, edit) as party:
        turn, said = party.turn, ["Done."]
        if edits[0].knowledge:
            party.begin_step("a change to the party's map")
            if told := hex_phrase.tell_the_party(turn, edits[0]):
                chronicle(party, *told)
        fog.look_again(turn)
        said += unserved_hexes(turn.true_map, party.tables)
        return party.out.turn_page(hex_card(party.id, turn, edits[0].at, said))


async def by_form(service: Service, caller: Caller) -> Answer:
    words = [*PLACE_KINDS, *hex_phrase.KNOWLEDGE, "remove place"]
    async with service.look(caller, gm=True) as party:
        inputs = [
            Input(
                "at",
                "Hex",
                required=True,
                hint="Its number or a place's name. Give only this to see the hex.",
                length=limits.NAME_LENGTH,
            ),
            Input("land", "Land", hint="Such as: forest, danger 2, road to north"),
            Input("name", "Name of a place", length=limits.NAME_LENGTH),
            Input("note", "Your note on it", "paragraph", length=limits.NOTE_LENGTH),
            Input(
                "words",
                "What it is, and what the party knows",
                "choices",
                choices=[Choice(word.capitalize(), word) for word in words],
            ),
        ]
        answers = ask(caller, Form(Moment(party.id).button("Change a hex", EditHex()), inputs))
    phrase = ", ".join(filter(None, [answers.text("land"), *answers.values("words")]))
    name, note = answers.text("name"), answers.text("note")
    return await change(
        service, caller, answers.text("at"), phrase or None, name or None, note or None
    )


def _find(turn: AnyTurn, typed: str) -> Hex:
    if name_key(typed) == "here":
        return turn.bearings.at
    if at := turn.true_map.locate(typed):
        return at
    raise Refusal(
        f"{quoted(typed)} is no hex or place on the map. Give a number such as 0703, or “here”."
    )
