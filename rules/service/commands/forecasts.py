"""/forecast. The players' is worked out from the public state alone; the GM's from all of it."""

from functools import partial

from rules import limits
from rules.core.state import Party
from rules.core.tables import Tables
from rules.errors import Refusal
from rules.forecast import runs
from rules.forecast.belief import as_believed
from rules.forecast.runs import Forecast
from rules.games.registry import GAMES
from rules.journey import day
from rules.service.answers import Answer, Caller
from rules.service.party import told
from rules.service.service import Service
from rules.service.views.forecast import forecast_card, forecast_chart
from rules.service.views.pictures import draw


async def forecast(service: Service, caller: Caller, turns: int | None = None) -> Answer:
    if turns is not None and not 1 <= turns <= limits.FORECAST_TURNS:
        raise Refusal(f"A forecast looks 1 to {limits.FORECAST_TURNS} turns ahead. Ask for those.")
    async with service.look(caller) as party:
        game, for_gm = party.game, party.is_gm
        if not (public := party.public if for_gm else told.public(party)):
            raise Refusal("The GM has the scene. Ask for a forecast once it has ended.")
        if for_gm:
            await service.tables.load(party)
    day.require_members(public)
    state = party.state if for_gm else as_believed(game, public)
    if party.id in service.parties_forecasting:
        raise Refusal("This party has a forecast under way. Ask again in a few seconds.")
    service.parties_forecasting.add(party.id)
    try:
        result = await service.forecasters.run(_play, game.key, state, turns, dict(party.tables))
    finally:
        service.parties_forecasting.remove(party.id)
    return Answer(
        forecast_card(game, public, result, for_gm),
        picture=partial(service.forecasters.run, draw, forecast_chart(game, public, result)),
    )


def _play(game: str, state: Party, turns: int | None, tables: Tables) -> Forecast:
    return runs.forecast(GAMES[game], state, turns, tables)
