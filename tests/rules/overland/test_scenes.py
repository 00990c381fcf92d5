from random import Random

import pytest

from rules.core.dice import KeyedDice, new_key
from rules.core.game import Plan
from rules.core.tables import Prompt, Table
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.journey import day, land, route, route_phrase
from rules.maps.model import Cell, Place
from rules.overland import danger
from rules.overland.encounters import built_in
from tests.rules.journey.small_maps import drawn, go, hx, on, uniform
from tests.scripted import ScriptedDice, seat

GAME = GAMES["pf2e"]
FOREST = built_in("forest")
# Rows of the forest's tables, as faces of their dice.
HOSTILE, PEACEFUL = 1, 3


def party(script=None, where="danger 1, discovery 1", options="", dice=None):
    return seat(
        GAME,
        {"Ash": "Survival +20"},
        land=f"forest, food provided, {where}",
        options=options,
        dice=dice or ScriptedDice(script),
    )


def hits(**rows):
    return {f"danger {block}": 1 for block in rows} | {
        f"encounter {block}": row for block, row in rows.items()
    }


def titles(turn, **plan):
    return [scene.title for scene in day.play_through(turn, Plan(**plan))]


def prompts(turn):
    """Play a day, and return what its scenes and signs were about."""
    today, scenes = turn.public.day, day.play_through(turn, Plan())
    signs = [sign for sign in turn.secret.signs if sign.day == today]
    return [each.lines[0] for each in (*scenes, *signs)]


def offers(turn):
    coming = day.play_through(rehearsal := turn.copy(), Plan())
    return {offer.label: offer for offer in GAME.screen.fudge_offers(turn, rehearsal, coming)}


@pytest.mark.parametrize(
    ("level", "options", "share"), [(1, "", 1 / 3), (3, "", 0.69), (1, "scenes rare", 0.18)]
)
def test_the_share_of_days_that_stop_is_what_the_gm_is_told(level, options, share):
    turn = party(where=f"danger {level}, discovery 1", options=options, dice=KeyedDice("3" * 32))
    assert danger.chance_of_a_stop(turn) == pytest.approx(share, abs=0.03)
    stops = [len(titles(turn)) for _ in range(600)]
    assert max(stops) == 1
    assert sum(stops) / len(stops) == pytest.approx(share, abs=0.05)


def test_a_hostile_encounter_takes_the_days_scene_from_earlier_peaceful_ones():
    script = hits(morning=PEACEFUL, midnight=HOSTILE) | {"discovery": 1}
    turn = party(script)
    assert titles(turn) == ["Midnight encounter"]
    assert [sign.title for sign in turn.secret.signs] == ["Morning encounter", "Noon discovery"]
    assert titles(party(script | {"scene midnight": 3})) == ["Morning encounter"]


@pytest.mark.parametrize(
    ("setting", "stops"), [("usual", 1), ("all", 3), ("off", 3), ("2", 2), ("0", 0)]
)
def test_option_scenes_takes_words_and_the_released_numbers(setting, stops):
    script = hits(morning=HOSTILE, noon=HOSTILE, evening=HOSTILE)
    assert len(titles(party(script, options=f"scenes {setting}"))) == stops


def test_a_place_that_has_stopped_the_day_leaves_the_rest_as_signs():
    turn = party(hits(noon=HOSTILE))
    turn.secret.stops_today = 1
    assert titles(turn) == []


def test_one_tap_makes_a_coming_sign_a_scene_and_changes_nothing_else():
    turn = party(hits(morning=PEACEFUL, noon=HOSTILE))
    foreseen = prompts(turn.copy())
    offer = offers(turn)["Play morning"]
    day.fudge(turn, offer.phrase)
    assert offer.prominent
    assert [scene.lines[0] for scene in day.play_through(turn, Plan())] == foreseen[::-1]


def test_one_tap_makes_last_nights_sign_a_scene_once():
    turn = party(hits(midnight=PEACEFUL) | {"scene midnight": 1})
    (passed,) = prompts(turn)
    assert f"Sign 1, yesterday (midnight): {passed}" in GAME.screen.briefing(turn)
    day.fudge(turn, offers(turn)["Play sign 1"].phrase)
    assert turn.public.paused
    assert day.resume(turn).lines == [passed]
    assert (turn.public.day, turn.public.phase) == (2, "dawn")
    with pytest.raises(Refusal, match="no sign 1"):
        day.fudge(turn, "sign 1")


def test_no_prompt_returns_until_most_of_its_table_is_used_and_a_rehearsal_draws_alike():
    turn = party(where="danger 0, discovery 6", dice=KeyedDice(new_key(Random(1))))
    seen = []
    for _ in range(40):
        foreseen = prompts(turn.copy())
        seen += prompts(turn)
        assert seen[-1:] == foreseen
    assert all(len(set(seen[start : start + 13])) == 13 for start in range(27))


def test_a_gms_own_table_keeps_its_odds():
    turn = party(where="danger 5", options="scenes all", dice=KeyedDice("4" * 32))
    turn.tables = {
        "encounters/all": Table(rows=[Prompt(text="Rats", weight=9), Prompt(text="Owl")])
    }
    met = [prompt for _ in range(100) for prompt in prompts(turn)]
    assert met.count("Rats") / len(met) == pytest.approx(0.9, abs=0.04)


def test_a_camp_has_its_own_prompts_by_night_and_no_obstacles_by_day():
    obstacle = len(FOREST["encounters"].rows)
    turn = party(hits(noon=obstacle, midnight=HOSTILE), options="scenes all")
    noon, midnight = (scene.lines[0] for scene in day.play_through(turn, Plan(stay=True)))
    assert "(terrain)" not in noon
    assert midnight.startswith(FOREST["night"].rows[0].text)


def test_a_town_has_no_random_encounters_but_the_gm_can_add_one():
    turn = party({"danger noon": 1}, where="danger 1, town")
    assert titles(turn, stay=True) == []
    assert "bring nothing until the party leaves the town" in GAME.screen.briefing(turn)[1]
    day.fudge(turn, "evening add")
    assert titles(turn, stay=True) == ["Evening encounter"]


def test_nothing_is_met_after_arriving_until_the_party_walks_on():
    turn = party(hits(midnight=HOSTILE))
    route.set_route(turn, "The ford", route_phrase.read_legs(GAME, "5 mi"))
    assert titles(turn) == ["Arrival"]
    assert titles(turn, stay=True) == []
    assert titles(turn) == ["Midnight encounter"]


@pytest.mark.parametrize(
    ("places", "title"),
    [({"0102": [Place("Owl Tower", "site", "")]}, "Owl Tower"), ({}, "Afternoon discovery")],
)
def test_on_a_map_a_discovery_is_a_site_if_the_party_crosses_one(places, title):
    turn = on(drawn(*"." * 9, places=places), "0101", {"sense direction": 15}, "pf2e")
    land.set_here(turn, {"discovery": 6})
    go(turn, "south")
    assert [scene.title for scene in turn.secret.scenes] == [title]


def test_a_hex_can_name_its_encounter_table():
    hex_map = uniform(".")
    hex_map.cells[hx("0808")] = Cell("plains", table="Undead")
    turn = on(hex_map, script={"danger noon": 1}, game="pf2e")
    turn.tables = {"named/undead": Table(name="Undead", rows=[Prompt(text="Ghouls")])}
    land.set_here(turn, {"danger": 1})
    assert [scene.lines[0] for scene in day.play_through(turn, Plan(stay=True))] == ["Ghouls"]


@pytest.mark.parametrize(("options", "biome"), [("", "beach"), ("boat", "lake")])
def test_a_party_with_no_boat_meets_what_comes_to_the_shore(options, biome):
    turn = party(hits(midnight=1), options=options)
    land.set_here(turn, {"biome": "lake"})
    assert prompts(turn)[0].startswith(built_in(biome)["night"].rows[0].text)


def test_a_number_limits_what_the_gm_adds_but_not_what_the_gm_plays():
    turn = party(options="scenes 0")
    day.fudge(turn, "noon add")
    assert titles(turn.copy()) == []
    day.fudge(turn, offers(turn)["Play noon"].phrase)
    assert titles(turn) == ["Noon encounter"]
