"""The pages of /help."""

import re
from collections.abc import Iterable

from rules.core.game import AnyGame
from rules.text import strong

_LEADING_COMMAND = re.compile(r"^/(?:(?:gm|party|character) )?\w+")
_FOR_EVERYONE = (
    "/travel, /forage, /camp · play the turn",
    "/character add, import, set, show · your character",
    "/orders · what you do when you are not here",
    "/status, /journal, /recap, /forecast · where things stand",
    "/party rules · this table's house rules, which the GM can change",
    "/roll · any dice, open or secret",
    "Leave out a command's phrase, and you get menus instead.",
)
_FOR_THE_GM = (
    "/danger · today's secrets; /gm fudge changes them",
    "/gm pause, resume, undo · scenes and mistakes",
    "/gm reveal · show the party what really happened",
    "/party set, roles, export · options, co-GMs, a copy to keep",
)


def taps(game: AnyGame, *, gm: bool, seated: bool) -> list[str]:
    words = game.words
    lines = [
        f"Play with the buttons on the party's newest card. {strong('Status')} brings them to you.",
        f"{strong(words.go)} moves the party, {strong('Forage')} is your roll for food, and "
        f"{strong('Camp')} ends the {words.turn}.",
        f"{strong('Orders')} says what you do when you are not here.",
    ]
    if gm:
        lines.append(f"{strong('GM screen')} has the secrets, and the buttons that only you get.")
    elif not seated:
        lines.append(f"You have no character yet. {strong('Join')} adds one.")
    return lines


def rules(game: AnyGame) -> list[str]:
    return _led_in_bold(game.words.player_help)


def commands(game: AnyGame, *, gm: bool) -> list[str]:
    for_the_gm = ["", strong("For the GM"), *_FOR_THE_GM, *game.words.gm_help] if gm else []
    return _led_in_bold([*_FOR_EVERYONE, *for_the_gm])


def _led_in_bold(lines: Iterable[str]) -> list[str]:
    return [_LEADING_COMMAND.sub(lambda match: strong(match[0]), text) for text in lines]
