from rules.core.dice import KeyedDice
from rules.core.game import Plan
from rules.games.registry import GAMES
from rules.journey import calendar, day, land, route, route_phrase
from rules.overland.weather import sky
from tests.rules.journey.small_maps import drawn, go, on, uniform
from tests.scripted import KEY, ScriptedDice, Spare, seat

GAME = GAMES["pf2e"]


def weather(turn):
    here = turn.public.land
    return here.temperature, here.rain, here.snow


def dated(hex_map, date, key, start="0808"):
    turn = on(hex_map, start, game="pf2e", dice=KeyedDice(key * 32))
    turn.public.options.weather, turn.public.options.date = "auto", date
    calendar.set_today(turn)
    return turn


def skies(turn, days):
    seen = []
    for _ in range(days):
        day.play_through(turn, Plan(stay=True))
        seen.append(weather(turn))
    return seen


def test_parties_on_one_map_have_the_same_sky_on_the_same_date_across_a_season():
    early, late = dated(uniform("f"), 260, "1"), dated(uniform("f"), 267, "2")
    shared = skies(early, 17)[7:]
    assert shared == skies(late, 10)
    assert len(set(shared)) > 5


def test_the_sky_changes_with_the_biome_unless_the_gm_has_chosen_todays():
    free, chosen = (dated(drawn(*".MMMM"), 300, "1", "0101") for _ in range(2))
    land.set_here(chosen, {"temperature": 70})
    go(free, "south")
    go(chosen, "south")
    assert weather(free) == sky(KEY, 300, "mountain", "winter")
    assert weather(chosen)[0] == 70


def travelling(legs, where):
    dice = ScriptedDice({"temperature": Spare(7)})
    turn = seat(GAME, {"Ash": "Survival +5"}, land=where, options="weather auto", dice=dice)
    route.set_route(turn, "Home", route_phrase.read_legs(GAME, legs))
    return turn


def test_underground_the_weather_is_steady_at_once():
    turn = travelling("5 mi mountain; 90 mi underground", "-10F, snow deep")
    day.travel(turn, Plan())
    assert weather(turn) == (54, False, "none")


def test_an_arctic_frost_does_not_follow_the_party_into_the_desert():
    turn = travelling("25 mi arctic; 90 mi desert", "8F, snow deep")
    day.play_through(turn, Plan())
    day.play_through(turn, Plan())
    assert weather(turn) == (84, False, "none")
