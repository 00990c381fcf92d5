"""Option `date`: a year of four seasons, which the land then follows."""

from rules.core.turn import AnyTurn
from rules.journey import land


def set_today(turn: AnyTurn) -> None:
    """Take the date that the GM has just given as today's."""
    turn.public.options.dated_on = turn.public.day
    if season := turn.public.season:
        land.set_here(turn, turn.game.phrases.seasonal(season))


def turn_over(turn: AnyTurn) -> None:
    """Bring the date up to a new dawn, and the land to a new season."""
    public, options = turn.public, turn.public.options
    if options.date is None:
        return
    season = public.season_on(public.day - 1)
    options.date, options.dated_on = public.date, public.day
    if public.season and public.season != season:
        turn.tell(f"{public.season.title()} has come.")
        land.set_here(turn, turn.game.phrases.seasonal(public.season))
