from itertools import product
from math import sqrt

import pytest

from rules.core.game import Plan
from rules.forecast import runs
from rules.forecast.belief import as_believed, as_it_is
from rules.forecast.trial import AT_THE_SHORE
from rules.games.registry import GAMES
from rules.journey import day, route, route_phrase, steering
from rules.journey.land import set_here
from rules.service import forecast_job
from tests.rules.journey.small_maps import drawn, on
from tests.scripted import ScriptedDice, forecast, seat

GURPS, PF2E, A5E = (GAMES[key] for key in ("gurps", "pf2e", "a5e"))
FOUR = ("scout", "hunter", "guide", "tenderfoot")
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def briefly(game, party, turns=None):
    return forecast(game, party, turns, effort=runs.THOROUGH._replace(most_runs=40))


def setting_out(game, legs="", members=2, **seating):
    turn = seat(
        game, {f"M{n}": game.characters.templates["guide"].stats for n in range(members)}, **seating
    )
    if legs:
        route.set_route(turn, "Greyford", route_phrase.read_legs(game, legs))
    return turn


def by_label(result):
    return {prospect.label: prospect for prospect in result.prospects}


def near(odds, trials):
    """Within four standard errors."""
    return pytest.approx(odds, abs=4 * sqrt(odds * (1 - odds) / trials))


@pytest.mark.parametrize("danger", [1, 3])
def test_encounters_a_day_match_six_blocks_on_a_d6(danger):
    result = forecast(
        PF2E, setting_out(PF2E, land=f"danger {danger}", options="scenes all").party, 3
    )

    assert result.runs == 1_000
    for prospect in result.prospects:
        assert prospect.encounters_a_turn / 6 == near(danger / 6, 6 * 3 * result.runs)


@pytest.mark.parametrize(("quality", "supply", "pick"), [("standard", 350, min), ("good", 0, None)])
def test_a_level_up_month_matches_the_odds_of_its_feast(quality, supply, pick):
    turn = seat(A5E, {"Folk": ""}, land=f"quality {quality}")
    # Staying breaks even but for a natural 1; on the move, only a feast of 10 or more does.
    turn.public.stores.supply = supply
    faces = [pick(dice) if pick else dice[0] for dice in product(range(1, 21), repeat=2)]
    stay = by_label(forecast(A5E, turn.party, 1))["Stay"]
    turn.public.stores.supply += (150 if quality == "standard" else 75) - 50
    move = by_label(forecast(A5E, turn.party, 1))["Normal"]

    assert stay.hunger == near(sum(face == 1 for face in faces) / 400, 1_000)
    assert move.hunger == near(sum(face < 10 for face in faces) / 400, 1_000)
    assert move.miles == 30 * 24


def test_the_chance_of_doom_matches_the_odds_of_the_feast():
    turn = seat(A5E, {"Folk": ""}, land="quality standard")
    turn.public.stores.supply = 0

    stay = by_label(forecast(A5E, turn.party, 1))["Stay"]

    # 350 short is 7 fatigue, unless both dice show 10 or more.
    assert stay.harm == near(1 - (11 / 20) ** 2, 1_000)


def test_the_days_to_arrive_follow_from_the_pace_when_nothing_is_left_to_chance():
    result = briefly(A5E, setting_out(A5E, "60 hexes").party)

    assert {p.label: (p.typical, p.nearly_always, p.turns) for p in result.prospects} == {
        "Stay": (None, None, 12),
        "Crawl": (12, 12, 12),
        "Slow": (3, 3, 3),
        "Normal": (2, 2, 2),
        "Fast": (2, 2, 2),
    }


def test_the_food_that_it_says_to_buy_is_about_enough_and_not_lavish():
    turn = setting_out(PF2E, "300 mi", members=4, land="subsist DC 25")
    once = by_label(forecast(PF2E, turn.party))["Travel once"]

    def hunger_with(extra):
        stocked = turn.copy()
        stocked.public.stores.rations += extra
        return by_label(briefly(PF2E, stocked.party))["Travel once"].hunger

    assert once.hunger > 0.5
    assert hunger_with(once.to_buy) < 0.17 < hunger_with(once.to_buy // 2)


def test_no_purchase_is_advised_when_the_stores_cannot_hold_enough():
    turn = seat(A5E, {"Folk": ""}, land="quality no hunt")

    assert by_label(briefly(A5E, turn.party, 3))["Stay"].to_buy is None


def test_harm_done_before_the_forecast_is_not_counted_again():
    turn = setting_out(GURPS, land="danger 0", options="survival off")
    turn.public.today.harmed = True

    result = briefly(GURPS, turn.party, 2)

    assert result.harmed_already
    assert by_label(result)["Slow"].harm < 0.2


@every_game
def test_a_forecast_changes_nothing_and_gives_the_same_answer_twice(game):
    party = setting_out(game, "100 mi").party
    before = game.copy(party)

    assert briefly(game, party) == briefly(game, party)
    assert party == before


def test_the_players_suppose_that_they_are_on_course_on_land_that_stays_as_it_is():
    turn = setting_out(
        PF2E, "10 mi plains; 90 mi forest, difficult terrain, danger 3", options="scenes all"
    )
    turn.secret.course.position = -50

    theirs = briefly(PF2E, as_believed(PF2E, turn.public)).prospects[0]
    gms = briefly(PF2E, turn.party).prospects[0]

    assert (theirs.typical, theirs.encounters_a_turn) == (5, 0)
    assert gms.typical > 10
    assert gms.encounters_a_turn > 1


@pytest.mark.parametrize("game", [GURPS, PF2E], ids=["gurps", "pf2e"])
@pytest.mark.parametrize("block", ["morning", "afternoon", "midnight"])
def test_during_a_scene_the_players_forecast_finishes_the_day_and_eats_once(game, block):
    dice = ScriptedDice({f"danger {block}": 1})
    turn = setting_out(game, "500 mi", land="danger 1", dice=dice)
    if game is GURPS:
        turn.public.options.survival = "off"
        set_here(turn, {"landmark": True})
    for member in turn.public.members:
        member.npc = True
    day.travel(turn, Plan())
    if not turn.public.paused:
        day.camp(turn)
    assert turn.public.paused

    guess = briefly(game, as_believed(game, turn.public), 1).prospects[0]
    truth = briefly(game, turn.party, 1).prospects[0]

    assert (guess.miles, guess.food) == (pytest.approx(truth.miles), truth.food)


def test_a_party_stopped_at_the_end_of_its_route_supposes_that_it_arrives_today():
    turn = setting_out(A5E, "30 hexes")
    day.travel(turn, Plan())
    assert turn.public.paused

    result = briefly(A5E, as_believed(A5E, turn.public))

    assert {prospect.typical for prospect in result.prospects} == {1}


@pytest.mark.parametrize("known", [as_it_is, lambda turn: as_believed(A5E, turn.public)])
def test_on_a_map_a_heading_makes_no_difference_to_staying(known):
    turn = on(drawn("M.....", "......"), "0101", game="a5e")
    before = by_label(briefly(A5E, known(turn), 4))["Stay"]
    steering.steer(turn, "south")

    after = by_label(briefly(A5E, known(turn), 4))["Stay"]

    assert after.food[-1] == pytest.approx(before.food[-1], abs=50)
    assert after.hunger == pytest.approx(before.hunger, abs=0.2)


def test_a_party_with_no_boat_is_stuck_at_open_water():
    result = briefly(PF2E, setting_out(PF2E, "10 mi plains; 30 mi lake").party)

    assert {(p.miles, p.obstacle) for p in result.prospects} == {(10, AT_THE_SHORE)}


def test_a_large_party_on_a_long_route_gets_fewer_runs_and_a_nearer_horizon():
    effort = runs.Effort(30_000, fewest_runs=20)

    result = forecast(PF2E, setting_out(PF2E, "9000 mi", members=200).party, effort=effort)

    assert (result.horizon, result.cut_short) == (3, True)
    assert 20 <= result.runs < 30
    assert result.prospects[0].typical is None


def four_in_the_forest():
    stats = {name: GURPS.characters.templates[name].stats for name in FOUR}
    turn = seat(GURPS, stats)
    route.set_route(turn, "Greyford", route_phrase.read_legs(GURPS, "100 mi forest"))
    return turn


def test_it_shows_that_a_fast_pace_gets_the_party_lost_and_worn_down_to_0_hp():
    by_pace = by_label(briefly(GURPS, as_believed(GURPS, four_in_the_forest().public)))
    slow, fast = by_pace["Slow"], by_pace["Fast"]

    assert fast.lost > 0.9 > 0.7 > slow.lost > 0.2
    assert fast.harm > fast.someone_down >= fast.everyone_down > 0.3 > slow.someone_down
    assert fast.turns < 60, "a party that cannot set out is not followed for ever"


def test_one_member_at_0_hp_is_someone_and_not_everyone():
    turn = setting_out(GURPS, land="landmark", options="survival off", members=3)
    hurt = GURPS.phrases.adjustments.parse("hp -15")
    GURPS.screen.adjust(turn, hurt, turn.public.members[:1])

    result = briefly(GURPS, turn.party, 1)

    assert result.down_already
    assert {(p.someone_down, p.everyone_down, p.lost) for p in result.prospects} == {(1, 0, 0)}


@every_game
def test_the_first_look_is_a_few_runs_that_roughly_agree_with_many(game):
    party = as_believed(game, setting_out(game, "60 mi").public)

    rough, firm = forecast(game, party, effort=runs.FIRST_LOOK), briefly(game, party)

    assert rough.rough
    for first, later in zip(rough.prospects, firm.prospects, strict=True):
        assert first.typical == pytest.approx(later.typical, abs=1)


def test_forecasts_that_take_turns_give_the_same_figures(monkeypatch):
    monkeypatch.setattr(forecast_job, "_SPELL_SECONDS", -1)
    monkeypatch.setattr(forecast_job, "_paused", paused := {})
    effort = runs.THOROUGH._replace(most_runs=5)
    jobs = {
        ticket: forecast_job.ForecastJob("pf2e", setting_out(PF2E, legs).party, None, {})
        for ticket, legs in (("near", "30 mi"), ("far", "200 mi"))
    }
    results = {ticket: job.begin(effort, ticket) for ticket, job in jobs.items()}
    while unfinished := [ticket for ticket in jobs if results[ticket] == "paused"]:
        results |= {ticket: forecast_job.carry_on(ticket) for ticket in unfinished}

    assert results == {t: forecast(PF2E, job.party, effort=effort) for t, job in jobs.items()}
    assert results["near"] != results["far"]
    assert not paused
