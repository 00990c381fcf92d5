"""A tap on a panel. It is turned into a phrase, and goes to the use case that takes that phrase."""

from rules.errors import Refusal
from rules.phrases import forms
from rules.phrases.vocabulary import Changes
from rules.service.actions.panels import OpenGroup, Topic
from rules.service.answers import Answer, Caller, Form, line
from rules.service.buttons import Moment
from rules.service.choosing import EVERYONE, WHO, picked_names, who_input
from rules.service.commands import characters, gm, parties
from rules.service.forms import Answers, ask, is_marked, marks
from rules.service.party import access, panels
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views.panels import Subject, input_of, panel_card
from rules.text import listing

_GONE = "That no longer applies, or is not yours to set now. Open the panel again."


async def show(service: Service, caller: Caller, topic: Topic, whom: int = 0) -> Answer:
    async with service.look(caller) as party:
        return Answer(panel_card(_subject(party, topic, whom)))


async def pick_whose(service: Service, caller: Caller, topic: Topic) -> Answer:
    async with service.look(caller) as party:
        return panels.reply(party, topic, member=panels.named(party, int(caller.chosen[0])))


async def set_term(
    service: Service, caller: Caller, topic: Topic, whom: int, term: str, value: str
) -> Answer:
    async with service.look(caller) as party:
        subject = _subject(party, topic, whom)
        if term not in subject.layout.fields:
            raise Refusal(_GONE)
        answer = {term: value or caller.chosen}
        changes = forms.read_answers(subject.vocabulary, answer, subject.current)
        if not changes:
            return panels.reply(party, topic, ["It is that way already."], subject.member)
        character = _character(party, subject, changes)
    return await _carry_out(service, caller, topic, subject.vocabulary.show(changes), character)


async def open_group(
    service: Service, caller: Caller, topic: Topic, whom: int, page: str, seen: str
) -> Answer:
    async with service.look(caller) as party:
        subject = _subject(party, topic, whom)
        group = subject.layout.page(page or caller.chosen[0])
        inputs = list(map(input_of, group.fields))
        # A form that comes back after a refusal holds the old answers, so it keeps the old marks.
        seen = seen or marks(inputs)
        if group.asks_whom:
            inputs.insert(0, who_input(access.find_members(party, EVERYONE)))
        action = OpenGroup(topic, subject.whom, group.key, seen)
        answers = ask(caller, Form(Moment(party.id).button(group.title, action), inputs))
        edited, contested = _edited(subject, answers, seen)
        changes = forms.read_answers(subject.vocabulary, edited, subject.current)
        if not changes:
            return Answer(line(contested or "Nothing was changed."))
        character = (
            picked_names(party, answers) if group.asks_whom else _character(party, subject, changes)
        )
    answer = await _carry_out(service, caller, topic, subject.vocabulary.show(changes), character)
    if contested:
        answer.aside = line(contested)
    return answer


async def _carry_out(
    service: Service, caller: Caller, topic: Topic, phrase: str, character: str | None
) -> Answer:
    match topic:
        case "stats":
            return await characters.set_stats(service, caller, phrase, character)
        case "orders":
            return await characters.orders(service, caller, phrase, character)
        case "adjustments":
            return await gm.adjust(service, caller, phrase, character)
        case "options":
            return await parties.set_options(service, caller, phrase)
        case "land":
            return await gm.set_land(service, caller, phrase)
        case "fudges":
            return await gm.fudge(service, caller, phrase)


def _subject(party: OpenParty, topic: Topic, whom: int) -> Subject:
    return panels.subject(party, topic, panels.named(party, whom) if whom else None)


def _character(party: OpenParty, subject: Subject, changes: Changes) -> str | None:
    """Name nobody for one's own “away”, which then covers all of one's characters."""
    if changes.keys() == {"away"} and subject.member in access.own_members(party):
        return None
    return subject.member.name if subject.member else None


def _edited(subject: Subject, answers: Answers, seen: str) -> tuple[dict[str, forms.Answer], str]:
    """Keep the answers that were changed in the form, so that none puts an old value back."""
    edited: dict[str, forms.Answer] = {}
    contested = []
    for key, values in answers.given.items():
        if key == WHO or not answers.is_edited(key, seen):
            continue
        if (term := subject.layout.fields.get(key)) is None:
            raise Refusal(_GONE)
        slot, now = subject.vocabulary.slots[key], input_of(term).values
        # An answer that holds several values would put the old ones back along with the new.
        if (slot.is_map or slot.is_list) and not is_marked(key, now, seen) and now != values:
            contested.append(term.label)
        else:
            edited[key] = bool(values) if term.kind == "tick" else values
    if not contested:
        return edited, ""
    return edited, (
        f"{listing(contested)} changed while your form was open, so I have not used your answer "
        "there. Open the form again to see how things stand."
    )
