"""What only the GM is told."""

from rules.games.pf2e import camp
from rules.games.pf2e.state import Pf2eTurn
from rules.overland import screen
from rules.text import figure


def briefing(turn: Pf2eTurn) -> list[str]:
    found, need = camp.expected_rations(turn.public), len(turn.public.members)
    if found >= need / 2:
        return screen.briefing(turn)
    return [
        *screen.briefing(turn),
        f"Subsist finds about {figure(found)} a day, under half of the {need} "
        'needed. A Forager changes that, and so does /party set options:"subsist 2".',
    ]


def advice(turn: Pf2eTurn) -> list[str]:
    start = (
        f"Everyone who joins on day 1 brings {turn.public.rules.starting_rations} rations. "
        'To start with none, use /gm adjust change:"rations 0" once they are in.'
    )
    if turn.secret.ratings.danger or turn.secret.ratings.discovery:
        return [start, *screen.advice(turn)]
    return [start, "Danger and Discovery are 0, so no encounters are rolled. See /danger."]
