"""An import holds no more than play can produce, and all that play can produce imports."""

import gzip
import json
import time
import tracemalloc
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from rules import limits
from rules.core.game import Plan
from rules.core.tables import PROMPT_LENGTH, Prompt, Table
from rules.core.turn import Turn
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.journey import day, route, route_phrase
from rules.service import export_file, pages
from rules.service.export_file import pack, unpack
from rules.service.party.stored import PARTIES
from tests.rules.uploads.test_fuzz import ROUNDS, damaged
from tests.scripted import seat

TABLES = {"encounters/all": Table(rows=[Prompt(text='Wolves "[{" \\'), Prompt(text="A ford")])}
RELEASED = sorted(Path(__file__).parents[2].glob("stored/format-1-*/*.gz"))


def played(key, names, turns):
    """Return the party and the journal of a journey that has stopped in mid-turn."""
    game = GAMES[key]
    stats = max((template.stats for template in game.characters.templates.values()), key=len)
    turn = Turn(game, seat(game, dict.fromkeys(names, stats)).party, tables=TABLES)
    route.set_route(
        turn, "Greyford", route_phrase.read_legs(game, "; ".join(["900 mi"] * limits.LEGS))
    )
    for _ in range(turns):
        day.play_through(turn, Plan())
    with suppress(Refusal):
        day.travel(turn, Plan())
    if not turn.public.paused:
        day.pause(turn)
    written = enumerate(turn.journal.pages, 1)
    return turn.party, [pages.to_row(page, number, undoable=False) for number, page in written]


def document(key="gurps"):
    party, journal = played(key, ["Ash"], 1)
    return json.loads(gzip.decompress(pack(key, party, TABLES, journal)))


def zipped(value):
    return gzip.compress(json.dumps(value).encode(), compresslevel=1)


def places(node):
    """Yield every value in some JSON as its container and its key."""
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("members", "turns"), [(limits.MEMBERS, 12), (2, 400)])
def test_the_largest_party_and_a_long_journey_import_whole(game, members, turns):
    names = [f"{number:🐺>{limits.NAME_LENGTH}}" for number in range(members)]
    party, journal = played(game, names, turns)
    assert unpack(pack(game, party, TABLES, journal))[1:4] == (party, TABLES, journal)


def test_the_largest_table_imports_whole():
    party, _ = played("gurps", ["Ash"], 0)
    rows = [Prompt(text="🐺" * PROMPT_LENGTH, name="🐺" * limits.NAME_LENGTH)] * limits.TABLE_ROWS
    tables = {"encounters/all": Table(rows=rows)}
    assert unpack(pack("gurps", party, tables, [])).tables == tables


def test_an_export_that_an_editor_has_indented_and_sorted_is_the_same():
    export = document()
    tidied = json.dumps(export, indent=2, sort_keys=True).encode()
    assert unpack(b"\n" + tidied + b"\r\n") == unpack(zipped(export))


@pytest.mark.parametrize("game", GAMES)
def test_no_list_text_or_number_in_an_export_is_unbounded(game):
    export, tried = document(game), set()
    for node, key in list(places(export)):
        kept = node[key]
        if (kind := (key, type(kept))) in tried:
            continue
        tried.add(kind)
        if isinstance(kept, list):
            node[key] = [kept[0] if kept and len(str(kept[0])) < 30 else "x"] * 50_001
        elif isinstance(kept, dict):
            node[key] = kept | {"x" * 1_000: 1}
        else:
            node[key] = "x" * 50_001 if isinstance(kept, str) else 10**16
        with pytest.raises(Refusal, match="goes wrong" if key == "tables" else "more than play"):
            unpack(json.dumps(export).encode())
        node[key] = kept
    assert len(tried) > 50


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("party.secret.agenda", ["morning"] * 250_000, "“party” takes over"),
        ("party.secret.agenda", ["morning"] * 900, "repeats its steps"),
        ("party.public.news", ["x"] * 5_000, "“news” has 5,000 items"),
        ("party.public.news", ["x" * 10_000] * 900, "“party” takes over"),
        ("party.public.reckoning.length", 95_000, "cannot be played"),
        ("journal", [{"page": {"day": 1}}] * 10_000, "too much on day 1"),
        ("tables", {str(n): {"rows": [{"text": "x"}]} for n in range(300)}, "over 200 items"),
        ("tables", {str(n): {"rows": [{"text": "x"}] * 999} for n in range(40)}, "30,000 rows"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_no_play_produces_is_refused_by_name(path, value, cause):
    node = export = document()
    *parents, last = path.split(".")
    for parent in parents:
        node = node[parent]
    node[last] = value
    with pytest.raises(Refusal, match=cause):
        unpack(zipped(export))


def test_a_party_that_has_turned_round_imports_whole():
    party, _ = played("gurps", ["Ash"], 3)
    route.turn_round(Turn(GAMES["gurps"], party))
    assert unpack(pack("gurps", party, {}, [])).party == party


def test_a_rehearsal_gives_up_on_scenes_that_never_end():
    turn = seat(GAMES["pf2e"], {"Ash": ""})
    route.set_route(turn, "Greyford", route_phrase.read_legs(turn.game, "4 mi"))
    turn.public.reckoning.length = 90.0
    with pytest.raises(RuntimeError, match="never end"):
        day.play_through(turn, Plan())


def test_a_day_that_is_slow_to_rehearse_is_refused(monkeypatch):
    monkeypatch.setattr(export_file, "_REHEARSAL_SECONDS", -1)
    with pytest.raises(Refusal, match="cannot be played"):
        unpack(zipped(document()))


@pytest.mark.parametrize("field", ["news", "journal"])
@pytest.mark.parametrize("filler", ["{},", "0,", "[", '"",', "\\\\"])
def test_a_small_file_that_unpacks_to_megabytes_is_refused_in_little_memory(field, filler):
    export = document()
    unpack(zipped(export))
    # Tracing makes each bracket slow to pass.
    text, bulk = json.dumps(export), filler * (60_000 if filler == "{}," else 2_500_000)
    bulk = f'"{bulk}",' if filler == "\\\\" else bulk
    data = gzip.compress(text.replace(f'"{field}": [', f'"{field}": [{bulk}0', 1).encode(), 1)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            unpack(data)
        assert tracemalloc.get_traced_memory()[1] < 2 * len(bulk) + 10 * 2**20
    finally:
        tracemalloc.stop()


ODD = [None, True, -1, 0, 3, 999, 10**9, 10**14, -1e14, 1e-9, "", "x", "\x03", [], {}, [[]], [0]]


def tampered(export, random):
    export = deepcopy(export)
    spots = list(places(export["party"] if random.random() < 0.8 else export))
    for node, key in random.sample(spots, random.choice([1, 1, 2])):
        other, name = random.choice(spots)
        many = [node[key] * random.choice([2, 40])] if isinstance(node[key], list | str) else []
        node[key] = deepcopy(random.choice([*ODD, other[name], *many * 8]))
    return json.dumps(export).encode()


def test_a_damaged_export_gives_a_party_that_reloads_or_a_refusal_quickly():
    random, opened = Random(13), 0
    exports = [document(game) for game in GAMES]
    exports += [json.loads(gzip.decompress(path.read_bytes())) for path in RELEASED]
    for export in exports:
        del export["journal"][2:]
    unpack(zipped(exports[0]))
    tracemalloc.start()
    try:
        for _ in range(ROUNDS // 4):
            export = random.choice(exports)
            data = tampered(export, random)
            data = damaged(data, random) if random.random() < 0.3 else data
            started = time.process_time()
            tracemalloc.reset_peak()
            with suppress(Refusal):
                game, party, *_ = unpack(data)
                opened += 1
                assert PARTIES[game].load(PARTIES[game].dump(party)) == party
            assert time.process_time() - started < 3
            assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()
    assert opened > ROUNDS // 100
