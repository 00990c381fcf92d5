"""What the document leaves to the table."""

from random import Random

import pytest

from rules.core.dice import FreshDice
from rules.core.game import Foraging, Ground, Plan
from rules.core.tables import Prompt
from rules.errors import Refusal
from rules.games.dnd5e import meeting
from rules.games.dnd5e.game import GAME
from rules.journey import day, route, route_phrase
from rules.journey.land import set_here
from rules.maps.model import Place
from rules.terrain import BIOMES
from tests.rules.journey.small_maps import go, on, uniform, where
from tests.scripted import ScriptedDice, Spare, seat


def party(*sheets, land="landmark", dice=None, options="", **stores):
    members = dict(zip(("Ash", "Bryn", "Cole", "Dara"), sheets or [""], strict=False))
    land = f"{land}, danger 0, discovery 0"
    turn = seat(GAME, members, land=land, options=options, dice=ScriptedDice(dice))
    for name, amount in stores.items():
        setattr(turn.public.stores, name, amount)
    return turn


def levels(turn):
    return [member.condition.exhaustion for member in turn.public.members]


def thrown(turn, purpose):
    return [who for what, who, _ in turn.dice.thrown if what == purpose]


def said(turn):
    return "\n".join(entry.text for page in turn.journal.pages for entry in page.public)


@pytest.mark.parametrize(
    ("phrase", "changes"),
    [
        ("speed 30 ft, Con save +2, Wis -1", {"speed": 30, "constitution": 2, "wisdom": -1}),
        ("Survival 5, Perception +12", {"survival": 5, "perception": 12}),
        ("advantage on Perception and Con saves", {"advantage": ["Perception", "Constitution"]}),
        ("Stealth disadvantage", {"disadvantage": ["Stealth"]}),
        ("medium, medium armor", {"size": "medium", "armor": "medium"}),
        ("Goodberry", {"feeds": 10}),
    ],
)
def test_stats_as_players_write_them(phrase, changes):
    assert GAME.phrases.stats.parse(phrase) == changes


@pytest.mark.parametrize("phrase", ["Constitution 14", "Wisdom 8", "Perception 15"])
def test_a_score_is_not_taken_for_a_modifier(phrase):
    with pytest.raises(Refusal, match="looks like an ability score"):
        GAME.phrases.stats.parse(phrase)


def test_the_pace_follows_the_land_through_the_day():
    turn = party()
    route.set_route(
        turn, "Far", route_phrase.read_legs(GAME, "15 mi plains; 99 mi mountain, trail")
    )
    day.travel(turn, Plan(pace="fast"))
    assert turn.public.today.miles == pytest.approx(15 + 4 * 2.25)
    assert "Fast pace, held back in places by the land" in said(turn)


def test_the_days_one_navigation_die_is_read_again_only_in_harder_land():
    turn = party(land="plains", dice={"navigation": 12})
    legs = "3 mi plains; 3 mi hills; 3 mi plains; 3 mi forest; 3 mi hills; 90 mi swamp"
    route.set_route(turn, "Far", route_phrase.read_legs(GAME, legs))
    day.travel(turn, Plan())
    notes = [entry.text for entry in turn.journal.page.secret if "navigates" in entry.text]
    assert [note.split("vs ")[1] for note in notes] == [
        "DC 5, success.",
        "DC 10, success.",
        "DC 15, failure.",
    ]


@pytest.mark.parametrize("land", ["forest, road", "forest, trail", "forest, landmark"])
def test_nobody_navigates_on_a_plain_way(land):
    turn = party(land=land)
    day.travel(turn, Plan())
    assert not thrown(turn, "navigation")


def test_a_lost_party_learns_it_on_striking_a_road():
    turn = party(land="forest", dice={"navigation": 1, "hours lost": 2})
    route.set_route(turn, "Far", route_phrase.read_legs(GAME, "6 mi forest; 90 mi forest, road"))
    day.travel(turn, Plan())
    assert "6 mi further back than you thought" in said(turn)
    assert turn.public.reckoning.position == turn.secret.course.position == pytest.approx(18)


def test_another_skill_can_navigate_and_the_gm_is_told():
    turn = party("Survival +4", "Navigation +5", land="forest")
    assert "In place of Survival, Bryn navigates at +5." in GAME.screen.briefing(turn)
    day.travel(turn, Plan())
    assert not turn.secret.course.lost


def test_a_map_gives_roads_and_rivers():
    turn = party(land="plains")
    set_here(turn, GAME.phrases.ground(Ground("mountain", road=True, following="plain")))
    assert GAME.day.speed(turn.public) == 3
    set_here(turn, GAME.phrases.ground(Ground("desert", river=True)))
    assert "with plenty here" in GAME.views.outlook(turn.public, Plan()).food
    set_here(turn, GAME.phrases.ground(Ground("lake")))
    assert GAME.day.speed(turn.public) == 0


@pytest.mark.parametrize(
    ("land", "dc"), [("desert", 10), ("forest", 15), ("mountain", 20), ("forest, Search DC 7", 7)]
)
def test_a_search_is_perception_against_the_terrains_dc(land, dc):
    for face, found in ((dc - 3, False), (dc - 2, True)):
        assert GAME.day.search(party("Perception +2", land=land, dice={"search": face})) == found


@pytest.mark.parametrize(("face", "found"), [(14, False), (15, True)])
def test_a_day_in_place_searches_the_hex(face, found):
    tower = Place("Owl Tower", "site", "An owl roosts here.")
    turn = on(uniform("f", places={"0808": [tower]}), game="dnd5e", script={"search": face})
    day.camp(turn)
    assert turn.public.paused == found


def test_failed_navigation_veers_one_hex_side_on_a_map():
    turn = on(uniform("f"), game="dnd5e", script={"navigation": 1, "side": 1})
    go(turn, "south")
    assert where(turn) == ("0812", "0410")


def test_a_second_searcher_gives_advantage():
    dice = {"search": 1, "search again": Spare(20)}
    assert GAME.day.search(party("", "", dice=dice))
    assert not GAME.day.search(party("", "animal", dice=dice))


@pytest.mark.parametrize(("pace", "found"), [("fast", 0), ("normal", 6)])
def test_foraging_at_dawn_does_not_escape_the_days_pace(pace, found):
    turn = party(dice={"forage": 15, "forage again": Spare(2)})
    day.forage(turn, turn.public.members[0], Foraging())
    day.play_through(turn, Plan(pace=pace))
    assert turn.public.stores.food == 10 + found - 1


@pytest.mark.parametrize(
    ("how", "shown"),
    [
        (Foraging(bonus=5), "rolled 10 +5 bonus = 15 vs DC 15, success"),
        (Foraging(edge="advantage"), "(advantage: 18, 10)"),
        (Foraging(thrown=16), "rolled 16 (thrown elsewhere) vs DC 15, success"),
    ],
)
def test_a_forage_takes_a_bonus_an_edge_or_a_die_from_elsewhere(how, shown):
    turn = party(dice={"forage again": Spare(18)})
    turn.public.options.outside_dice = True
    day.forage(turn, turn.public.members[0], how)
    assert shown in said(turn)


@pytest.mark.parametrize(
    ("land", "stores", "foragers"),
    [
        ("plains", {"food": 10}, []),
        ("plains", {"food": 9}, [1, 2]),
        ("desert", {}, [1, 2]),
        ("desert", {"water": 30}, []),
        ("desert, town", {"food": 0}, []),
    ],
)
def test_standing_orders_forage_only_when_the_stores_are_low(land, stores, foragers):
    turn = party("", "", land=land, **stores)
    day.camp(turn)
    assert thrown(turn, "forage") == foragers


def test_scarce_water_goes_by_halves_to_the_worst_off_and_to_animals_last():
    turn = party("animal", "", "", "", land="desert", water=1)
    worst_off = turn.public.members[3].condition
    worst_off.exhaustion = worst_off.thirst = 2
    day.camp(turn)
    assert [member.condition.thirst for member in turn.public.members] == [1, 0, 1, 2]


@pytest.mark.parametrize(("rations", "food", "water"), [("half", 2, 2), ("quarter", 1, 2)])
def test_short_rations_save_stores_but_never_cut_the_water_below_half(rations, food, water):
    turn = party("", "", "", "", land="desert", options=f"rations {rations}")
    day.camp(turn)
    assert (turn.public.stores.food, turn.public.stores.water) == (40 - food, 16 - water)
    assert len(thrown(turn, "hunger")) == 4 * (rations == "quarter")


def test_a_pound_that_is_opened_is_eaten_whole():
    turn = party(options="half rations")
    condition = turn.public.members[0].condition
    condition.exhaustion = condition.hunger = 1
    day.camp(turn)
    assert (turn.public.stores.food, condition.exhaustion) == (9, 0)


def test_passing_water_fills_the_skins_and_no_more():
    turn = party("", "animal, carries water 20", land="plains", water=0)
    route.set_route(turn, "Far", route_phrase.read_legs(GAME, "3 mi plains; 99 mi desert"))
    day.play_through(turn, Plan())
    assert turn.public.stores.water == 4 + 24


@pytest.mark.parametrize(("land", "eaten"), [("plains", 1), ("plains, snow deep", 5), ("beach", 5)])
def test_animals_graze_where_they_can(land, eaten):
    turn = party("", "animal, large", land=land, food=50, water=99)
    day.camp(turn)
    assert turn.public.stores.food == 50 - eaten


def test_a_march_halts_one_level_short_of_the_last():
    turn = party(land="landmark, -20F", dice={"cold": 1})
    day.travel(turn, Plan())
    assert (levels(turn), turn.public.today.hours_walked) == ([5], 5)
    assert not turn.public.paused


def test_a_party_that_walks_into_the_cold_chooses_before_it_saves():
    turn = party("Constitution +5")
    legs = route_phrase.read_legs(GAME, "6 mi plains; 99 mi arctic, -10F")
    route.set_route(turn, "Far", legs)
    day.travel(turn, Plan())
    assert (turn.public.today.hours_walked, thrown(turn, "cold")) == (3, [])
    assert "DC 10 save against Exhaustion for Ash" in said(turn)
    day.travel(turn, Plan())
    assert (turn.public.today.hours_walked, len(thrown(turn, "cold"))) == (8, 5)


def test_the_nights_card_warns_of_cold_that_tomorrows_weather_may_bring():
    turn = party(land="arctic, winter", options="weather auto")
    day.camp(turn)
    assert "At 0°F or below" in said(turn)


def test_a_crew_spares_passengers_the_saves_of_a_long_day():
    for options, saves in (("boat", 4), ("boat, crew", 0)):
        turn = party("Constitution +9", land="ocean, landmark", options=options)
        day.travel(turn, Plan(hours=12))
        assert (turn.public.today.miles, len(thrown(turn, "extended travel"))) == (24, saves)


@pytest.mark.parametrize(("land", "gallons"), [("lake", 30), ("desert, town", 30), ("forest", 4)])
def test_a_boats_casks_do_not_go_inland(land, gallons):
    turn = party(land=land, options="boat")
    day.camp(turn)
    assert turn.public.stores.water == gallons


def test_stocking_up_tops_up_and_never_takes_away():
    turn = party("", "large", land="town", food=3, water=0)
    GAME.day.stock_up(turn, 7)
    GAME.day.stock_up(turn, 2)
    assert (turn.public.stores.food, turn.public.stores.water) == (35, 20)


@pytest.mark.parametrize(
    ("theirs", "ours", "opening"),
    [
        (10, 13, "The party notices them first"),
        (10, 12, "Each side notices the other"),
        (11, 12, "They notice the party first"),
        (11, 13, None),
    ],
)
def test_who_notices_whom(theirs, ours, opening):
    dice = {"foe stealth": theirs, ("stealth", 1): ours, ("stealth", 2): 1}
    turn = party("Perception +3", "", dice=dice)
    lines = meeting.meet(turn, "noon", Prompt(text="Wolves", perception=12, stealth=13))
    assert lines[0].startswith(opening) if opening else lines is None


def test_hostile_foes_are_met_even_if_neither_side_notices():
    turn = party(dice={"foe stealth": 20, "stealth": 20})
    assert "blunder" in meeting.meet(turn, "noon", Prompt(text="Wolves", hostile=True))[0]


@pytest.mark.parametrize(
    ("land", "changes", "note"),
    [
        ("forest", {"pace": "fast"}, "held to a Normal pace by the land"),
        ("forest", {"skis": True}, "Skis count in arctic land"),
        ("forest", {"crew": True}, "once the party has a vessel"),
        ("forest", {"cold_gear": True}, "only at 0°F or below"),
        ("forest, town", {"rations": "half"}, "back on its own stores"),
    ],
)
def test_a_change_with_no_effect_yet_says_when_it_applies(land, changes, note):
    turn = party(land=land, options="fast")
    assert note in " ".join(GAME.phrases.vet(turn.public, changes, turn.public.members))


def test_an_animal_is_refused_a_job():
    turn = party("animal")
    with pytest.raises(Refusal, match="is an animal"):
        GAME.phrases.vet(turn.public, {"job": "navigator"}, turn.public.members)


@pytest.mark.parametrize("biome", BIOMES)
def test_no_level_of_exhaustion_comes_without_a_warning_on_land_that_stays_as_it_is(biome):
    random, gained = Random(biome), 0
    for _ in range(6):
        land = f"{biome}, {random.choice(['-5F', '60F', '105F'])}, danger 0, discovery 0"
        orders = f"boat, hours {random.choice([8, 8, 11])}"
        orders += f", rations {random.choice(['full', 'half', 'quarter'])}"
        sheets = {"Ash": "Survival +2", "Bryn": "large, heavy armor", "Mule": "animal"}
        turn = seat(GAME, sheets, land=land, options=orders, dice=FreshDice(random))
        turn.public.stores.food = random.randrange(20)
        for _ in range(14):
            warned = {member.id for member in GAME.views.outlook(turn.public, Plan()).at_risk}
            day.play_through(turn, Plan())
            page = turn.journal.pages[-2]
            struck = {entry.member for entry in page.public if entry.amount > 0}
            assert struck <= warned
            gained += len(struck)
        assert GAME.copy(turn.party) == turn.party
    assert gained
