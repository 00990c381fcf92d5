"""Commands that ask whom they are for, or if they are meant. The question outlives a restart."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import wraps
from inspect import signature
from typing import Concatenate, ParamSpec

from pydantic_core import to_json

from rules.core.adapters import adapter_for
from rules.core.state import Member
from rules.errors import Refusal
from rules.phrases.forms import CHOICES
from rules.service.actions.screen import PickWhom
from rules.service.answers import Answer, Caller, Card, Choice, Input, Menu, line
from rules.service.buttons import Moment
from rules.service.forms import Answers
from rules.service.party.open_party import OpenParty
from rules.service.party.questions import Doubt, Whom
from rules.service.service import Service
from rules.service.views.panels import member_choices
from rules.store.rows import Draft

P = ParamSpec("P")

EVERYONE = "all"
# The key of a form's input, which no term can have.
WHO = "@who"
# One choice is kept for “Everyone”.
_NAMES = CHOICES - 1
_USE_CASES: dict[str, Callable[..., Awaitable[Answer]]] = {}


def may_ask(
    use_case: Callable[Concatenate[Service, Caller, P], Awaitable[Answer]],
) -> Callable[Concatenate[Service, Caller, P], Awaitable[Answer]]:
    """Answer `Whom` with a menu and `Doubt` with a button. Either runs the use case again."""

    @wraps(use_case)
    async def asking(
        service: Service, caller: Caller, /, *values: P.args, **named: P.kwargs
    ) -> Answer:
        try:
            return await use_case(service, caller, *values, **named)
        except (Whom, Doubt) as question:
            given = signature(use_case).bind(service, caller, *values, **named).arguments
            options = to_json({k: v for k, v in given.items() if k not in ("service", "caller")})
            draft = Draft(f"{use_case.__name__} {caller.interaction_id}", options.decode())
            async with service.database.write() as store:
                store.messages.add_draft(
                    question.party_id, caller.interaction_id, caller.time, draft
                )
            if isinstance(question, Doubt):
                return Answer(line(str(question), question.button))
            return Answer(_card(question, caller.interaction_id))

    _USE_CASES[use_case.__name__] = asking
    return asking


async def pick(service: Service, caller: Caller, draft: int) -> Answer:
    async with service.look(caller) as party:
        character = _names_by_value(party).get("".join(caller.chosen))
    if not character:
        raise Refusal("That character has left the party. Pick another.")
    answer = await _run_again(service, caller, party.id, draft, character=character)
    return replace(answer, turns_page=True)


async def confirm(service: Service, caller: Caller, draft: int) -> Answer:
    async with service.look(caller) as party:
        caller = replace(caller, sure=True, confirmed=True)
    return await _run_again(service, caller, party.id, draft)


async def _run_again(
    service: Service, caller: Caller, party_id: int, draft: int, **answers: str
) -> Answer:
    async with service.database.write() as store:
        await store.lock_party(party_id)
        if (kept := await store.messages.draft(party_id, draft)) is None:
            raise Refusal("That question is closed. Use the command again.")
        store.messages.drop_drafts(party_id, kept.form_id)
    use_case = _USE_CASES[kept.form_id.split()[0]]
    parameters = signature(use_case).parameters
    options = {
        name: adapter_for(parameters[name].annotation).validate_python(value)
        for name, value in json.loads(kept.answers).items()
    }
    return await use_case(service, caller, **options | answers)


def who_input(members: Sequence[Member], *, or_all: bool = True) -> Input:
    if len(members) > _NAMES:
        hint = f"Names with commas between{', or “all”' * or_all}."
        return Input(WHO, "Who", required=True, hint=hint)
    choices = member_choices(members)
    if len(members) == 1:
        return Input(WHO, "Who", "choices", required=True, choices=choices, value=choices[0].value)
    choices += [Choice("Everyone", EVERYONE)] * or_all
    return Input(WHO, "Who", "choices", required=True, choices=choices)


def picked_names(party: OpenParty, answers: Answers) -> str:
    """Write the answer to `who_input` as a command's character option."""
    picked, names = answers.values(WHO), _names_by_value(party)
    return EVERYONE if EVERYONE in picked else ", ".join(names.get(v, v) for v in picked)


def _names_by_value(party: OpenParty) -> dict[str, str]:
    return {str(member.id): member.name for member in party.public.everyone} | {EVERYONE: EVERYONE}


def _card(question: Whom, draft: int) -> Card:
    choices = [Choice(member.name, str(member.id)) for member in question.members[:_NAMES]]
    choices += [Choice("Everyone", EVERYONE)] * question.or_all
    lines = [str(question)]
    if len(question.members) > _NAMES:
        lines.append("For someone who is not listed, use the command's character option.")
    menu = Menu(Moment(question.party_id).button("Who", PickWhom(draft)), choices)
    return Card(lines=lines, menus=[menu])
