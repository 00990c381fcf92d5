"""A forecast as a worker runs it. It imports only the rules, so a worker is quick and small."""

from typing import NamedTuple

from rules.core.state import Party
from rules.core.tables import Tables
from rules.forecast import runs
from rules.games.registry import GAMES


class ForecastJob(NamedTuple):
    game: str
    party: Party
    turns: int | None
    tables: Tables

    def run(self, effort: runs.Effort) -> runs.Forecast:
        return runs.forecast(GAMES[self.game], self.party, self.turns, self.tables, effort)
