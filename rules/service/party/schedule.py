"""When the recap falls."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from rules.core.options import Options

DAY_SECONDS = 86_400


def next_recap(options: Options, now: datetime) -> int | None:
    """Return the first recap time after `now`.

    A time that a clock change skips falls an hour later; one that it repeats falls the first time.
    """
    if options.recap is None:
        return None
    zone = ZoneInfo(options.timezone)
    yesterday = now.astimezone(zone).date() - timedelta(days=1)
    dates = (yesterday + timedelta(days=days) for days in range(4))
    times = (datetime.combine(date, options.recap, zone).timestamp() for date in dates)
    return int(next(time for time in times if time > now.timestamp()))
