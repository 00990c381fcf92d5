"""A table's own terrain and danger checks."""

import pytest

from rules.core.game import Plan
from rules.errors import Refusal
from rules.forecast import belief
from rules.games.registry import GAMES
from rules.journey import day, fog, hex_phrase, land, steering
from rules.maps.grid import Hex
from rules.maps.model import Cell
from tests.rules.house.playing import drafted, party_of, put_on, rule, set_route

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
GURPS = GAMES["gurps"]
SHROOMS = "shroom forest = forest, speed 40%"


def say(turn, phrase):
    land.set_here(turn, turn.game.phrases.land.parse(phrase))


@every_game
@pytest.mark.parametrize("way", ["none", "route", "map"])
def test_a_terrain_has_its_name_and_its_share_of_open_country_speed(game, way):
    turn, open_country = party_of(game), party_of(game)
    rule(turn, SHROOMS)
    rule(open_country, "lawn walk = plains, speed 100%")
    say(open_country, "lawn walk")

    if way == "route":
        set_route(turn, "5000 mi Shroom Forest")
    elif way == "map":
        put_on(turn, lambda at: Cell("forest", "Old shroom-forest"))
    else:
        say(turn, "shroom forest")

    assert game.day.speed(turn.public) == pytest.approx(0.4 * game.day.speed(open_country.public))
    assert "Shroom forest" in game.views.status(turn.public).title


def test_a_terrain_goes_on_through_legs_and_ends_with_all_its_terms_at_other_land():
    turn = party_of(GURPS)
    rule(turn, f"{SHROOMS}, danger 0, exposure -3")
    set_route(turn, "3 mi shroom forest; 3 mi landmark; 100 mi plains")
    assert turn.secret.ratings.danger == 0

    day.play_through(turn, Plan())

    # 6 miles at 1.2 mph, then 3 hours at 3.75.
    assert turn.public.reckoning.position == pytest.approx(17.25)
    marks = [entry.text for entry in turn.journal.pages[0].public if entry.who == "House rules"]
    assert marks == ["Shroom forest = forest, speed 40%, exposure -3"]
    assert (str(turn.public.land), turn.public.land.exposure) == ("Plains", 0)
    assert turn.secret.ratings.danger == 1


@pytest.mark.parametrize("legs", ["", "100 mi hills"])
def test_naming_other_land_ends_a_terrain(legs):
    turn = party_of(GURPS)
    rule(turn, f"{SHROOMS}, danger 4")
    if legs:
        set_route(turn, legs)
    say(turn, "shroom forest, forage 2")
    assert (turn.public.land.forage, turn.secret.ratings.danger) == (2, 4)

    say(turn, "plains")

    assert (turn.public.land.called, turn.public.land.speed) == (None, None)
    assert turn.secret.ratings.danger == 1


def test_legs_already_laid_follow_the_rules_but_keep_what_they_said_themselves():
    turn = party_of(GURPS)
    rule(turn, SHROOMS)
    set_route(turn, "100 mi shroom forest, water none")

    rule(turn, "shroom forest = swamp, speed 80%; swamp forage 2")
    here = turn.public.land
    assert (here.biome, here.speed, here.forage, here.water) == ("swamp", 0.8, 2, "none")

    rule(turn, "remove shroom forest")
    assert (str(turn.public.land), turn.public.land.speed) == ("Swamp", None)


def test_a_party_that_was_never_given_land_has_the_house_numbers_of_the_usual_kind():
    turn = party_of(GURPS)

    rule(turn, "plains forage -2")

    assert turn.public.land.forage == -2


def test_a_party_plans_round_a_slow_terrain_only_once_it_has_seen_it():
    turn, mud = party_of(GURPS), Hex(1, 5)
    rule(turn, "gluey flat = plains, speed 5%")
    put_on(turn, lambda at: Cell("plains", "gluey flat") if at == mud else None)

    steering.steer(turn, "0108")
    assert mud in turn.chart.plan

    fog.see(turn, [mud])
    steering.steer(turn, "0108")
    assert mud not in turn.chart.plan


def test_a_hex_that_is_given_a_terrain_follows_a_later_change_to_it():
    turn = party_of(GURPS)
    rule(turn, SHROOMS)
    put_on(turn, lambda at: None)
    edit = hex_phrase.read(turn.game, turn.true_map, Hex(1, 1), "Shroom forest", None, None)
    put_on(turn, lambda at: edit.cell)

    rule(turn, "shroom forest = forest, speed 60%")

    assert (edit.cell.biome, turn.public.land.speed) == ("forest", 0.6)


def test_the_players_forecast_has_a_terrains_speed_and_not_its_ratings():
    turn = party_of(GURPS)
    rule(turn, f"{SHROOMS}, danger 4, navigation -2")
    say(turn, "shroom forest")

    believed = belief.as_believed(turn.game, turn.public)

    assert believed.public.land.speed == 0.4
    assert (believed.secret.ratings.danger, believed.secret.ratings.navigation) == (0, -1)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("woods = forest, speed 40%", "already has a meaning"),
        ("zone 5 = forest", "no digits"),
        ("mire wood = speed 40%", "Begin with the land that it is like"),
        ("mire wood = forrest", "Did you mean “forest”"),
        ("mire wood = forest, speed 0%", "from 5% to 300%"),
        ("mire wood = forest, danger 9", "from 0 to 5"),
        ("mire wood = forest, town", "belongs to one place"),
        ("; ".join(f"mire {'x' * n} = forest" for n in range(1, 27)), "can have 25 terrains"),
    ],
    ids=range(8),
)
def test_a_bad_terrain_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal) as refusal:
        drafted(party_of(GURPS), typed)

    assert cause in str(refusal.value)


@pytest.mark.parametrize(("checks", "blocks"), [(0, 0), (1, 1), (2, 2), (6, 6), (13, 6)])
def test_a_day_has_so_many_danger_checks_on_the_house_die(checks, blocks):
    turn, thrown = party_of(GURPS), {}
    rule(turn, f"danger checks {checks}, danger die 20")
    scripted = turn.secret_dice.roll

    def roll(count, sides, purpose, who=0, nth=0):
        if purpose.startswith("danger"):
            thrown[purpose] = [sides] * count
        return scripted(count, sides, purpose, who, nth)

    turn.secret_dice.roll = roll
    day.play_through(turn, Plan())

    assert len(thrown) == blocks
    assert [sides for dice in thrown.values() for sides in dice] == [20] * checks
