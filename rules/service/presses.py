"""What each action does."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from rules.core.game import Plan
from rules.errors import Refusal
from rules.service import actions
from rules.service.answers import Answer, Caller, WhichParty, Work, line
from rules.service.buttons import Moment, read_id
from rules.service.commands import archives, gm, guidance, play, records, reveal, roles
from rules.service.service import Service

_QUESTIONS_KEPT = 256


async def _pick(service: Service, caller: Caller, question: int) -> Answer:
    if work := service.unplaced.pop(question, None):
        return await work(caller)
    raise Refusal("That question is closed. Use the command again.")


# Each is handed its action's fields, by name.
_USE_CASES: dict[type[actions.Action], Callable[..., Awaitable[Answer]]] = {
    actions.Why: records.why,
    actions.Travel: partial(play.travel, plan=Plan()),
    actions.Forage: play.forage,
    actions.Camp: play.camp,
    actions.CampAgain: partial(play.camp, sure=True),
    actions.ReadJournal: records.journal,
    actions.DownloadJournal: records.journal_file,
    actions.ReadPrivacy: guidance.show_privacy,
    actions.ForgetMe: partial(roles.forget, sure=True),
    actions.PickParty: _pick,
    actions.Resume: gm.resume,
    actions.SkipScene: partial(gm.resume, skip=True),
    actions.Fudge: gm.fudge,
    actions.MoreFudges: partial(gm.danger, every_button=True),
    actions.PostReveal: reveal.post,
    actions.KeepParty: roles.keep,
    actions.DeleteParty: archives.delete,
}


async def press(service: Service, caller: Caller, custom_id: str) -> Answer:
    action, party_id, stamp = read_id(custom_id)
    caller = replace(caller, party_id=party_id, stamp=stamp)
    return await _USE_CASES[type(action)](service, caller, **vars(action))


async def run_or_ask(service: Service, caller: Caller, work: Work) -> Answer:
    """Run a command. If it could be for several parties, keep it until a button says which."""
    try:
        return await work(caller)
    except WhichParty as question:
        service.unplaced[caller.interaction_id] = work
        if len(service.unplaced) > _QUESTIONS_KEPT:
            del service.unplaced[next(iter(service.unplaced))]
        pick = actions.PickParty(caller.interaction_id)
        buttons = (Moment(party).button(name, pick) for party, name in question.names.items())
        return Answer(line(str(question), *buttons))
