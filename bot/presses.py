"""What each button does."""

from collections.abc import Awaitable

from rules.core.system import Plan
from rules.errors import Refusal
from rules.service.answers import Answer, Button, Caller
from rules.service.api import RulesService


async def press(service: RulesService, button: Button, caller: Caller) -> Answer:
    use_case = _players(service, button, caller) or _gms(service, button, caller)
    if use_case is None:
        raise Refusal("That button no longer works. /help lists the commands.")
    return await use_case


def _players(service: RulesService, button: Button, caller: Caller) -> Awaitable[Answer] | None:
    argument = button.argument
    match button.action:
        case "why":
            first, last = map(int, argument.split("-"))
            return service.records.why(caller, first, last)
        case "travel":
            return service.play.travel(caller, Plan(), on_day=int(argument))
        case "forage":
            return service.play.forage(caller, on_day=int(argument))
        case "camp":
            return service.play.camp(caller, on_day=int(argument))
        case "camp-again":
            day, rest = map(int, argument.split("-"))
            return service.play.camp(caller, rest=bool(rest), on_day=day, sure=True)
        case "journal":
            return service.records.journal(caller, int(argument))
        case "journal-file":
            return service.records.journal_file(caller)
        case "forget":
            return service.roles.forget(caller, sure=True)
    return None


def _gms(service: RulesService, button: Button, caller: Caller) -> Awaitable[Answer] | None:
    match button.action:
        case "resume" | "skip":
            skip = button.action == "skip"
            return service.gm.resume(caller, skip=skip, scene_stamp=button.argument)
        case "fudge":
            stamp, _, phrase = button.argument.partition(":")
            return service.gm.fudge(caller, phrase, stamp)
        case "screen":
            return service.gm.danger(caller, every_button=True)
        case "reveal":
            return service.reveal.post(caller, button.argument)
        case "keep":
            return service.roles.keep(caller)
        case "delete":
            return service.archives.delete(caller)
    return None
