from datetime import UTC, datetime, time

import pytest

from rules.core.options import Options
from rules.service.party.schedule import next_recap


def recaps(at, zone, start, count=3):
    now, times = datetime.fromisoformat(start).replace(tzinfo=UTC), []
    for _ in range(count):
        now = datetime.fromtimestamp(next_recap(Options(recap=at, timezone=zone), now), UTC)
        times.append(f"{now:%d %H:%M}")
    return times


@pytest.mark.parametrize(
    ("at", "zone", "start", "expected"),
    [
        (time(9), "Europe/Berlin", "2026-03-28", ["28 08:00", "29 07:00", "30 07:00"]),
        (time(9), "Europe/Berlin", "2026-10-24", ["24 07:00", "25 08:00", "26 08:00"]),
        # The clocks skip 02:30 on the 29th, and pass it twice on the 25th.
        (time(2, 30), "Europe/Berlin", "2026-03-28", ["28 01:30", "29 01:30", "30 00:30"]),
        (time(2, 30), "Europe/Berlin", "2026-10-24", ["24 00:30", "25 00:30", "26 01:30"]),
        (time(0), "Pacific/Kiritimati", "2026-01-01", ["01 10:00", "02 10:00", "03 10:00"]),
    ],
)
def test_the_recap_falls_once_a_local_day_across_clock_changes(at, zone, start, expected):
    assert recaps(at, zone, start) == expected


def test_no_recap_is_due_when_it_is_off():
    assert next_recap(Options(recap=None), datetime.now(UTC)) is None
