import pytest

from rules.core.atlas import Neighbour
from rules.core.game import Plan
from rules.errors import Refusal
from rules.forecast.belief import as_believed, as_it_is
from rules.games.registry import GAMES
from rules.journey import calendar, day, fog, land, places, placing, straying
from rules.maps.model import Place
from tests.rules.journey.small_maps import drawn, go, hx, on, told, uniform, where
from tests.scripted import Spare

TOWER = Place("Owl Tower", "site", "An owl as big as a cart roosts here.")
TOWN = Place("Greyford", "town", "A toll bridge.")


def lose(turn, angle):
    turn.secret.navigated = True
    straying.stray(turn, angle)


def test_a_hex_costs_its_width_at_the_speed_of_its_land():
    turn = on(drawn(*[".", "f", "f", "f", "f"]), "0101")
    go(turn, "south")
    assert (where(turn), turn.public.today.miles) == (("0103", "0103"), pytest.approx(12))


def test_a_party_that_camps_short_of_a_town_is_not_yet_in_it():
    turn = on(uniform("f", places={"0809": [TOWN]}))
    go(turn, "south", hours=2)
    assert (where(turn), turn.public.land.town) == (("0809", "0809"), False)
    day.camp(turn)
    go(turn, "0809")
    assert turn.public.land.town


def test_what_is_unpaid_at_dusk_is_walked_first_whatever_the_new_course():
    turn = on(uniform("f"))
    go(turn, "south", hours=2)
    day.camp(turn)
    go(turn, "southeast", hours=2)
    assert (where(turn)[0], turn.chart.owed) == ("0809", 0)


def test_turning_straight_back_costs_only_what_was_walked():
    turn = on(uniform("f"))
    go(turn, "south", hours=1)
    day.camp(turn)
    go(turn, "back")
    assert (where(turn), turn.public.today.miles) == (("0808", "0808"), pytest.approx(1.5))


def test_a_road_counts_only_along_its_own_line_and_needs_no_navigation():
    along, across = (on(uniform("f", roads=["0801 0815"])) for _ in range(2))
    go(along, "south")
    go(across, "southeast")
    assert (along.public.today.miles, across.public.today.miles) == pytest.approx((24, 12))
    rolled = [any(what == "navigation" for what, *_ in t.dice.thrown) for t in (along, across)]
    assert rolled == [False, True]


def test_a_bare_hex_waits_for_nobody_and_leaves_the_days_hours_to_spend():
    turn = on(uniform("."))
    go(turn, "0810")
    assert (turn.public.paused, turn.public.phase, where(turn)[0]) == (False, "evening", "0810")
    go(turn, "north")
    assert (where(turn)[0], turn.public.today.miles) == ("0807", pytest.approx(30))
    with pytest.raises(Refusal, match="already travelled"):
        go(turn, "south")


def test_camping_after_a_halt_still_passes_the_days_blocks_and_pays_for_the_walk():
    turn = on(uniform("."), script={"danger afternoon": 1})
    land.set_here(turn, {"danger": 1})
    go(turn, "0809")
    day.camp(turn)
    assert [scene.title for scene in turn.secret.scenes] == ["Afternoon encounter"]
    day.resume(turn)
    assert (turn.public.day, where(turn)[0]) == (2, "0809")
    assert "1.6 of 8 h" in told(turn)


def test_the_way_goes_round_what_the_party_sees_to_be_slow():
    turn = on(drawn("...", "...", ".s.", "...", "..."), "0201")
    go(turn, "0205")
    assert turn.public.reckoning.arrived
    assert hx("0203") not in turn.bearings.trail


@pytest.mark.parametrize(
    ("row", "what", "way"),
    [("~", "Open water", "into hex 0103"), ("", "The edge of the map", "south from hex 0102")],
)
def test_open_water_and_the_edge_stop_the_party_as_a_scene(row, what, way):
    turn = on(drawn("f", "f", row), "0101")
    go(turn, "south")
    assert turn.secret.scenes[0].lines[0] == f"{what} bars the way {way}."
    assert f"{what} bars your way {way}." in told(turn)
    day.resume(turn)
    assert where(turn) == ("0102", "0102")
    with pytest.raises(Refusal, match="no way south"):
        go(turn, "south")


@pytest.mark.parametrize(
    ("letter", "rain", "miles", "hexes"),
    [
        (".", False, 6, 7),
        ("h", False, 6, 7),
        ("f", False, 6, 1),
        ("M", False, 6, 19),
        (".", True, 6, 1),
        (".", False, 24, 1),
    ],
)
def test_how_far_the_party_sees(letter, rain, miles, hexes):
    turn = on(uniform(letter, miles=miles))
    land.set_here(turn, {"rain": rain})
    placing.put_on_map(turn, 1, hx("0808"))
    assert len(list(turn.chart.sights())) == hexes


def test_a_town_shows_two_hexes_off_and_a_site_does_not_show_at_all():
    turn = on(
        uniform(".", places={"0810": [TOWN], "0809": [TOWER], "0811": [Place("Far", "town")]})
    )
    assert [(place.name, place.state) for place in turn.chart.places] == [("Greyford", "seen")]


def test_four_keyed_hexes_stop_a_day_once_at_most():
    towns = {f"08{row:02}": [Place(f"Town {row}", "town", "Note.")] for row in range(9, 13)}
    sites = {label: [TOWER] for label in towns}
    for key, stops in ((towns, 1), (sites, 0)):
        turn = on(uniform(".", places=key))
        go(turn, "south")
        assert len(day.play_through(turn, Plan())) == stops
        assert where(turn)[1] == "0813"


def test_a_rumoured_site_is_found_by_going_there_and_only_the_gm_gets_its_note():
    turn = on(uniform(".", places={"0811": [TOWER]}))
    fog.learn(turn, hx("0811"), TOWER, "rumoured")
    go(turn, "owl")
    assert TOWER.note in turn.secret.scenes[0].lines
    day.resume(turn)
    assert "The party reaches Owl Tower, in hex 0811." in told(turn)
    assert TOWER.note not in told(turn)


def test_a_discovery_die_finds_a_site_among_the_hexes_crossed():
    turn = on(uniform(".", places={"0811": [TOWER]}), script={"discovery": 1, "discovery block": 1})
    land.set_here(turn, {"discovery": 1})
    go(turn, "south")
    assert ([scene.title for scene in turn.secret.scenes], where(turn)[1]) == (
        ["Owl Tower"],
        "0811",
    )


@pytest.mark.parametrize(("kind", "found"), [("site", ["Owl Tower"]), ("secret", [])])
def test_a_day_in_place_searches_the_hex(kind, found):
    turn = on(uniform(".", places={"0808": [Place("Owl Tower", kind)]}))
    assert [scene.title for scene in day.play_through(turn, Plan(stay=True))] == found
    assert ("and discover nothing new" in told(turn)) == (not found)


@pytest.mark.parametrize(("point", "goal"), [("West", "0408"), ("e", "1208")])
def test_a_point_that_the_hexes_lack_is_answered_with_a_hex_that_lies_that_way(point, goal):
    with pytest.raises(Refusal, match=f"such as {goal}"):
        go(on(uniform(".")), point)


def test_the_briefing_does_not_name_a_place_twice():
    turn = on(uniform(".", places={"0809": [TOWN]}))
    go(turn, "south")
    notes = [entry.text for entry in turn.journal.page.secret]
    assert "The party reaches Greyford, in hex 0809. · A toll bridge." in notes


def test_the_briefing_offers_each_site_on_todays_course_as_a_scene():
    turn = on(uniform(".", places={"0810": [TOWER]}))
    turn.chart.heading = 3
    rehearsal = turn.copy()
    day.play_through(rehearsal, Plan())
    (offer,) = places.offers(turn, rehearsal)
    day.fudge(turn, offer.phrase)
    go(turn)
    assert turn.secret.scenes[0].title == "Owl Tower"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Owl Tower", "knows of no place"),
        ("east", "no side"),
        ("0809", "no way"),
        ("0808", "already in"),
        ("back", "not left"),
        ("900.900", "hexes off"),
    ],
)
def test_a_destination_that_the_party_cannot_steer_for_is_refused(typed, cause):
    rows = ["." * 15] * 15
    rows[8] = "~" * 15
    with pytest.raises(Refusal, match=cause):
        go(on(drawn(*rows, places={"0807": [TOWER]})), typed)


@pytest.mark.parametrize(
    ("angle", "true"), [(60, "0609"), (90, "0608"), (120, "0607"), (180, "0806")]
)
def test_a_lost_party_walks_at_an_angle_to_its_aim(angle, true):
    turn = on(uniform("f"), script={"side": 1})
    lose(turn, angle)
    go(turn, "south")
    assert where(turn) == ("0810", true)
    assert turn.chart.sight(hx("0810"))
    assert not turn.chart.sight(hx(true))


def test_realising_moves_what_was_drawn_astray_to_where_it_belongs():
    turn = on(uniform("f"))
    lose(turn, 180)
    go(turn, "south")
    day.camp(turn)
    go(turn, "southeast", hours=1)
    assert "had come to hex 0806, not 0810" in told(turn)
    assert {at.label for at, _ in turn.chart.sights()} == {"0808", "0807", "0806", "0907"}


def test_land_that_differs_from_its_map_makes_the_party_realise():
    turn = on(drawn(*"hhhh......"), "0105")
    lose(turn, 180)
    go(turn, "south", hours=1)
    assert (where(turn), turn.secret.course.lost) == (("0104", "0104"), False)


def test_a_place_that_is_not_where_it_should_be_makes_the_party_realise():
    turn = on(uniform("f", places={"0809": [TOWER]}))
    fog.learn(turn, hx("0809"), TOWER, "rumoured")
    lose(turn, 180)
    go(turn, "Owl Tower", hours=4)
    assert "Owl Tower is not where it should be." in told(turn)
    assert (where(turn), turn.public.reckoning.arrived) == (("0807", "0807"), False)


def test_changing_course_does_not_cure_being_lost():
    turn = on(uniform("f"))
    lose(turn, 180)
    go(turn, "0809")
    go(turn, "0810")
    assert (where(turn), turn.secret.course.lost) == (("0810", "0806"), True)


def test_with_the_order_to_retrace_the_party_returns_to_where_it_left_the_way():
    turn = on(uniform("f"))
    turn.public.orders.retrace = True
    lose(turn, 60)
    go(turn, "south")
    day.camp(turn)
    go(turn)
    assert where(turn) == ("0808", "0808")


def test_sharing_leaves_out_what_was_drawn_astray():
    lost, other = on(uniform("f")), on(uniform("f"), "0101")
    lose(lost, 180)
    go(lost, "south")
    fog.share(lost, other)
    assert {at.label for at, _ in other.chart.sights()} == {"0101", "0808"}


def test_the_players_forecast_takes_unknown_hexes_to_be_like_this_one_and_the_gms_does_not():
    turn = on(drawn(*"ffMMM"), "0101")
    turn.chart.goal = hx("0105")
    believed, true = as_believed(turn.game, turn.public), as_it_is(turn)
    assert [(leg.end, leg.terms["biome"]) for leg in believed.secret.course.legs] == [
        (24, "forest")
    ]
    assert [(leg.end, leg.terms["biome"]) for leg in true.secret.course.legs] == [
        (6, "forest"),
        (24, "mountain"),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_walks_a_map_and_its_state_reloads(game):
    turn = on(
        uniform("."), game=game, script={"sense direction": Spare(15), "navigation": Spare(10)}
    )
    go(turn, "0810")
    day.play_through(turn, Plan())
    assert where(turn) == ("0810", "0810")
    assert turn.game.copy(turn.party) == turn.party


def test_a_hex_remembers_its_depletion_and_counts_every_partys_groups():
    turn = on(uniform("."), game="a5e")
    turn.atlas = turn.atlas._replace(neighbours=[Neighbour(hx("0808"), 2, {hx("0808"): 1})])
    land.evolve(turn, {"depleted": 3})
    assert (turn.public.land.crowd, turn.bearings.wear) == (2, {hx("0808"): 2})
    go(turn, "0809")
    assert (turn.public.land.crowd, turn.public.land.depleted) == (0, 0)
    go(turn, "0808")
    assert turn.public.land.depleted == 3


def test_the_season_follows_the_date():
    turn = on(uniform("."))
    options = turn.game.phrases.options
    options.apply(options.parse("date autumn 90"), turn.public.options)
    calendar.set_today(turn)
    assert turn.public.land.season == "autumn"
    day.camp(turn, rest=True)
    assert (turn.public.date, turn.public.land.season) == (271, "winter")


def test_a_boat_follows_a_river_over_land_and_leaves_port_for_seas_unseen():
    turn = on(drawn(*["....~~~~~~~~"] * 9, rivers=["0105 0305"]), "0105")
    turn.game.phrases.options.apply(
        turn.game.phrases.options.parse("boat"), turn.public.options, turn.public.orders
    )
    go(turn, "0305")
    assert where(turn) == ("0305", "0305")
    placing.move_to(turn, hx("0405"))
    go(turn, "1105")
    assert turn.chart.at.column > 4


@pytest.mark.parametrize(("goal", "scenes"), [("0805", ["Owl Tower"]), ("0801", ["Greyford"])])
def test_a_day_that_ends_at_a_place_has_no_other_scene(goal, scenes):
    turn = on(uniform(".", places={"0807": [TOWN], goal: [TOWER]}))
    fog.learn(turn, hx(goal), TOWER, "rumoured")
    go(turn, "Owl Tower")
    titles = []
    while turn.public.paused:
        titles.append(day.resume(turn).title)
    assert titles == scenes


def test_a_long_way_goes_round_water_that_is_found_on_it():
    rows = ["." * 5] * 60
    rows[14] = rows[15] = "~~~~."
    turn = on(drawn(*rows), start="0201", game="a5e")
    go(turn, "0260")
    while turn.public.paused:
        day.resume(turn)
    assert where(turn) == ("0260", "0260")
    assert hx("0515") in turn.public.today.crossed
    assert len(turn.public.today.crossed) < 70
