"""The GM's checklist, and the forms that its buttons open."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.phrases import forms
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.service.actions.screen import SetRecap, SetScenes
from rules.service.answers import Answer, Caller, Form, Input
from rules.service.buttons import Moment
from rules.service.forms import Answers, ask, marks
from rules.service.party import settings
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views.checklist import checklist_card
from rules.service.views.panels import input_of
from rules.service.views.screen import in_the_server


class _Terms:
    """Some terms of a vocabulary, as the inputs of a form."""

    def __init__(self, vocabulary: Vocabulary, names: Sequence[str], *targets: object) -> None:
        self._vocabulary, self._current = vocabulary, vocabulary.values(*targets)
        self.inputs: list[Input] = [
            input_of(forms.field(vocabulary.slots[name], self._current))
            for name in names
            if name in vocabulary.slots
        ]

    def changes(self, answers: Answers, seen: str) -> Changes:
        keys = (each.key for each in self.inputs)
        given = {key: answers.text(key) for key in keys if answers.is_edited(key, seen)}
        return forms.read_answers(self._vocabulary, given, self._current)


async def show(service: Service, caller: Caller) -> Answer:
    async with service.change(caller, gm=True) as party:
        return _reply(party, caller)


async def set_scenes(service: Service, caller: Caller, seen: str) -> Answer:
    async with service.change(caller, gm=True) as party:
        phrases = party.game.phrases
        options = _Terms(phrases.options, ["scenes"], party.public.options)
        ratings = _Terms(phrases.land, ["danger", "discovery"], party.state.secret.ratings)
        inputs = options.inputs + ratings.inputs
        seen = seen or marks(inputs)
        button = Moment(party.id).button("How often scenes come", SetScenes(seen))
        answers = ask(caller, Form(button, inputs))
        said = []
        if changes := ratings.changes(answers, seen):
            said += settings.set_land(party, changes)
        if changes := options.changes(answers, seen):
            said += settings.set_options(party, changes)
        settings.settle(party, "scenes")
        return _reply(party, caller, said or ["Scenes stay as they were."])


async def set_recap(service: Service, caller: Caller, seen: str) -> Answer:
    async with service.change(caller, gm=True) as party:
        terms = _Terms(party.game.phrases.options, ["recap", "timezone"], party.public.options)
        seen = seen or marks(terms.inputs)
        button = Moment(party.id).button("The daily recap", SetRecap(seen))
        changes = terms.changes(ask(caller, Form(button, terms.inputs)), seen)
        said = settings.set_options(party, changes) if changes else ["The recap stays as it was."]
        settings.settle(party, "recap")
        return _reply(party, caller, said)


async def pick_gm_channel(service: Service, caller: Caller) -> Answer:
    async with service.change(caller, gm=True) as party:
        if not (picked := caller.picked) or caller.guild_id is None:
            raise Refusal("Pick a text channel of the party's server.")
        await settings.set_gm_channel(party, picked)
        return _reply(party, caller, settings.where_whispers_go(party, picked))


async def whisper_by_dm(service: Service, caller: Caller) -> Answer:
    async with service.change(caller, gm=True) as party:
        party.row.gm_channel_id = None
        return _reply(party, caller, settings.where_whispers_go(party))


def _reply(party: OpenParty, caller: Caller, said: Sequence[str] = ()) -> Answer:
    channel_id, settled = party.row.gm_channel_id, party.counters.settled
    card = checklist_card(party.id, party.turn, channel_id, settled, said)
    if caller.guild_id is None:
        card.menus = []
        card.lines.append(in_the_server("Checklist"))
    return party.out.turn_page(card)
