import json
from types import SimpleNamespace

from rules.core.cautions import Caution
from rules.core.journal import Entry
from rules.service.party import stored


def roster():
    return [SimpleNamespace(id=7, name="Ash")]


def test_accepted_cautions_become_typed():
    old = ["Ash is at risk", "Gone is at risk", "the party has arrived"]
    counters = stored.COUNTERS.load(json.dumps({"accepted_cautions": old}), roster)
    assert counters.accepted_cautions == [Caution("at risk", 7), Caution("arrived")]


def test_journal_entries_gain_their_member_and_headlines_their_gist():
    old = [
        ["reason", "hiking", "Ash", "Stamina", -4],
        ["headline", "Day 1", "", "", 0],
        ["summary", "12 mi · forest", "", "", 0],
    ]
    assert stored.PUBLIC_PAGE.load(json.dumps([old, None]), roster).entries == [
        Entry("reason", "hiking", who="Ash", member=7, stat="Stamina", amount=-4),
        Entry("headline", "Day 1", gist="12 mi"),
        Entry("summary", "12 mi · forest"),
    ]
