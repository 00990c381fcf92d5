"""A press, a pick from a menu or a submitted form, on its way to its use case."""

import json

from rules.errors import Refusal
from rules.service import presses
from rules.service.actions import Action
from rules.service.answers import Answer, Caller, Submission, line
from rules.service.buttons import Moment, read_id
from rules.service.forms import FormWanted, refilled
from rules.service.party.questions import Question
from rules.service.service import Service
from rules.store.rows import Draft


class Reopen(Action, name="reopen", style="primary"):
    """A form cannot answer a form, so a refused one comes back through this button."""

    draft: int


async def tap(service: Service, caller: Caller, custom_id: str) -> Answer:
    action, party_id, _ = read_id(custom_id)
    if isinstance(action, Reopen):
        return await _reopen(service, caller, party_id, action.draft)
    try:
        return await presses.press(service, caller, custom_id)
    except Refusal as refusal:
        if isinstance(refusal, Question) or not (caller.submission and caller.submission.form):
            raise
        draft = Draft(custom_id, json.dumps(caller.submission.values))
        async with service.database.write() as store:
            store.messages.add_draft(party_id, caller.interaction_id, caller.time, draft)
        card = line(
            str(refusal), Moment(party_id).button("Try again", Reopen(caller.interaction_id))
        )
        card.lines.append(_reassurance(caller.submission))
        return Answer(card)


async def _reopen(service: Service, caller: Caller, party_id: int, draft_id: int) -> Answer:
    async with service.database.read() as store:
        draft = await store.messages.draft(party_id, draft_id)
    if draft is None:
        raise Refusal("Those answers were kept for a day. Open the form again from its own button.")
    try:
        return await presses.press(service, caller, draft.form_id)
    except FormWanted as wanted:
        return Answer(form=refilled(wanted.form, json.loads(draft.answers)))


def _reassurance(submission: Submission) -> str:
    but = ", but a file has to be attached again" if submission.files else ""
    return f"Nothing was changed. Your answers are kept{but}."
