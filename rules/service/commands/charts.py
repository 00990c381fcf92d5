"""/map: the party's own map, and the notes that players pin to it."""

from rules import limits
from rules.errors import Refusal
from rules.journey.steering import find_hex
from rules.service.actions.maps import PinNote
from rules.service.answers import Answer, Caller, Form, Input
from rules.service.buttons import Moment
from rules.service.forms import ask
from rules.service.party import access
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views.charts import chart_card
from rules.text import unquoted


async def show(
    service: Service, caller: Caller, at: str | None = None, note: str | None = None
) -> Answer:
    if note is not None:
        async with service.change(caller) as party:
            _require_a_pen(party)
            return _pin(party, at or "", note)
    async with service.look(caller) as party:
        _require_no_scene(party)
        chart = party.turn.chart
    return Answer(
        chart_card(party.id, party.game, party.public, chart, find_hex(chart, at) if at else None)
    )


async def pin(service: Service, caller: Caller) -> Answer:
    async with service.change(caller) as party:
        _require_a_pen(party)
        inputs = [
            Input(
                "at",
                "Hex",
                value=party.turn.chart.at.label,
                required=True,
                length=limits.NAME_LENGTH,
            ),
            Input(
                "note",
                "Note",
                hint="The whole party sees it. Leave it empty to take a note off.",
                length=limits.NAME_LENGTH,
            ),
        ]
        answers = ask(caller, Form(Moment(party.id).button("Pin a note", PinNote()), inputs))
        with answers.about("at"):
            find_hex(party.turn.chart, answers.text("at"))
        return _pin(party, answers.text("at"), answers.text("note"))


def _pin(party: OpenParty, where: str, typed: str) -> Answer:
    chart, note = party.turn.chart, unquoted(typed)
    at = find_hex(chart, where) if where else chart.at
    chart.pins.pop(at, None)
    if note.casefold() not in ("", "none"):
        if len(note) > limits.NAME_LENGTH or len(chart.pins) >= limits.PINS:
            raise Refusal(
                f"A map holds {limits.PINS} notes of {limits.NAME_LENGTH} characters. "
                "Shorten this one, or take another off with the note “none”."
            )
        chart.pins[at] = note
    return party.out.turn_page(chart_card(party.id, party.game, party.public, chart, at))


def _require_a_pen(party: OpenParty) -> None:
    if not access.takes_part(party):
        raise Refusal("Only the party can write on its map. Join with /character add.")
    _require_no_scene(party)


def _require_no_scene(party: OpenParty) -> None:
    """Where the party stands, and what it has just found, would give the scene away."""
    if party.public.paused and party.public.reckoning.chart and not party.is_gm:
        raise Refusal(
            "The GM has the scene, and the map is brought up to date when it ends. The last card "
            "has it as it was."
        )
