import pytest

from rules.core.game import Foraging, Ground, Plan
from rules.errors import Refusal
from rules.games.pf2e.game import GAME
from rules.journey import day, route, route_phrase
from tests.rules.games.pf2e.survivors import (
    TRAINED,
    add_npcs,
    adjust,
    miles,
    order,
    party,
    said,
    sources,
    thrown,
)
from tests.scripted import Spare

FOUR = [TRAINED] * 4


def set_route(turn, legs):
    route.set_route(turn, "Home", route_phrase.read_legs(GAME, legs))


def test_five_days_in_a_town_cost_nothing_and_roll_nothing():
    turn = party("Survival +0", "Survival +0", land="town, rain", rations=3)
    adjust(turn, "food fatigue")
    for _ in range(5):
        day.camp(turn)
    assert (turn.public.stores.rations, turn.public.poor_camp, sources(turn)) == (3, 0, [])
    assert thrown(turn, "subsist") + thrown(turn, "set camp") + thrown(turn, "hunger") == []
    with pytest.raises(Refusal, match="in a town"):
        day.forage(turn, turn.public.members[0], Foraging())


def test_where_food_is_provided_the_party_still_camps_and_keeps_what_it_finds():
    turn = party(TRAINED, TRAINED, land="food provided", rations=0, dice={"subsist": 10})
    assert GAME.views.outlook(turn.public, Plan()).warnings == []
    day.camp(turn)
    assert turn.public.stores.rations == 1


def test_stocking_up_fills_the_stores_and_never_lowers_them():
    turn = party(*FOUR, land="town", rations=5)
    assert GAME.day.stock_up(turn, 10) == ["Rations 5 → 40"]
    GAME.day.stock_up(turn, 2)
    assert turn.public.stores.rations == 40


@pytest.mark.parametrize(
    ("phrase", "left", "days"), [("short rations", 18, 10), ("rations partial", 19, 20)]
)
def test_short_rations_stretch_the_stores_and_call_for_the_save(phrase, left, days):
    turn = party(*FOUR, rations=20)
    order(turn, 0, phrase)
    outlook = GAME.views.outlook(turn.public, Plan())
    assert f"{days} days" in outlook.food
    assert "Fortitude DC 10" in outlook.warnings[0]
    assert not outlook.last_of_the_food
    day.camp(turn)
    assert (turn.public.stores.rations, len(thrown(turn, "hunger"))) == (left, 4)
    assert turn.journal.marks[0].shortfall == 0


def test_a_job_can_use_another_skill_and_the_gm_is_told_once():
    turn = party("Survival +0", "Survival +3")
    order(turn, 0, "navigator using Nature +15")
    assert [miles(turn), miles(turn)] == [24, 24]
    assert "Sense Direction: Ash (Nature)" in said(turn, "summary")
    alerts = [e.text for page in turn.journal.pages for e in page.secret if e.kind == "alert"]
    assert alerts == ["Ash works as navigator with Nature +15, in place of Survival."]


def test_why_adds_up_the_rations():
    turn = party(*FOUR, rations=84, dice={"subsist": 10})
    day.camp(turn)
    assert "84 + 3 found − 4 eaten = 83" in said(turn, "reason")


@pytest.mark.parametrize(
    ("land", "first", "second", "cause"),
    [
        ("", "navigator", "navigator", "Ash has the same job"),
        ("", "camper", "camper", "Ash Sets Camp"),
        ("road", "", "navigator", "on a clear way"),
        ("town", "", "forager", "in a town"),
        ("", "", "forager, downtime naps", "Subsist takes its place"),
        ("", "", "navigator, aid always", "cannot also Aid"),
        ("", "", "using Nature +4", "none is held"),
    ],
)
def test_an_idle_order_is_explained_when_given_and_in_why(land, first, second, cause):
    turn = party(TRAINED, TRAINED, land=land)
    order(turn, 0, first)
    order(turn, 1, second)
    notes = GAME.phrases.vet(
        turn.public, GAME.phrases.orders.parse(second), turn.public.members[1:]
    )
    assert cause in " ".join(notes)
    miles(turn, stay=land == "town")
    assert cause in said(turn, "reason").partition("did nothing")[2]


@pytest.mark.parametrize(
    ("vocabulary", "phrase", "when"),
    [
        ("options", "give up rest", "more than 8 hours"),
        ("options", "boat", "open water"),
        ("options", "half rations", "two members"),
        ("land", "winter", "weather auto"),
    ],
)
def test_a_setting_that_has_no_effect_yet_says_when_it_will(vocabulary, phrase, when):
    turn = party(**{vocabulary: phrase})
    (note,) = GAME.phrases.vet(turn.public, getattr(GAME.phrases, vocabulary).parse(phrase), [])
    assert when in note


def test_reroll_is_refused_when_the_only_roll_is_an_open_one():
    with pytest.raises(Refusal, match="thrown in the open"):
        day.fudge(party(), "reroll")


@pytest.mark.parametrize(
    ("stats", "job", "advice"),
    [
        (TRAINED, "", "A Forager changes that"),
        ("Forager", "forager", "To raise every yield"),
        ("Forager", "camper", "Free Bryn to Subsist"),
    ],
)
def test_the_briefing_advises_a_forager_only_to_a_party_without_one(stats, job, advice):
    turn = party(TRAINED, stats)
    add_npcs(turn, "Survivor", 20)
    order(turn, 1, job)
    assert advice in GAME.screen.briefing(turn)[-1]


def test_open_water_takes_a_boat():
    turn = party("speed 15, Survival +5")
    set_route(turn, "3 mi plains; 90 mi lake")
    assert miles(turn) == 3
    assert "With no boat, the party stops on the shore." in said(turn, "event")
    with pytest.raises(Refusal, match="Ask the GM for a boat"):
        day.travel(turn, Plan())
    turn.public.options.boat = True
    assert miles(turn) == 24


def test_sense_direction_is_rolled_once_and_only_on_leaving_a_clear_way():
    turn = party(dice={"sense direction": 5})
    set_route(turn, "30 mi plains, road; 2 mi plains; 90 mi plains")
    assert (miles(turn), thrown(turn, "sense direction")) == (20, [])
    assert (miles(turn), len(thrown(turn, "sense direction"))) == (10 + 8, 1)


def test_a_maps_forest_is_difficult_unless_on_a_road():
    wild, road = Ground("forest"), Ground("forest", road=True, following="forks")
    assert [GAME.phrases.ground(each)["terrain"] for each in (wild, road)] == [
        "difficult",
        "normal",
    ]
    assert not GAME.phrases.ground(road)["clear_way"]


@pytest.mark.parametrize(
    ("how", "shown"),
    [
        (Foraging(bonus=4), "rolled 6 +5 Survival +4 bonus = 15 vs DC 15, success"),
        (Foraging(edge="advantage"), "rolled 10 (advantage: 10, 6) +5 Survival = 15"),
        (Foraging(edge="disadvantage"), "rolled 6 (disadvantage: 6, 10) +5 Survival = 11"),
        (Foraging(thrown=20), "natural 20 (thrown elsewhere) +5 Survival = 25"),
    ],
)
def test_a_players_own_roll_shows_how_it_was_made(how, shown):
    turn = party(TRAINED, TRAINED)
    day.forage(turn, turn.public.members[1], how)
    assert shown in said(turn, "roll")
    assert turn.copy().party == turn.party


@pytest.mark.parametrize(
    "how", [Foraging(thrown=0), Foraging(thrown=21), Foraging(thrown=9, edge="advantage")]
)
def test_a_roll_that_no_d20_could_make_is_refused(how):
    turn = party()
    with pytest.raises(Refusal):
        day.forage(turn, turn.public.members[0], how)
    assert turn.public.members[0].condition.hauls == []


def test_a_member_who_cannot_travel_is_down():
    turn = party()
    adjust(turn, "food fatigue, sleep fatigue")
    assert not GAME.views.mark(turn.public).down
    adjust(turn, "other fatigue")
    assert GAME.views.mark(turn.public).down


@pytest.mark.parametrize(
    ("land", "face", "offered"), [("", 10, False), ("", 1, True), ("danger 1", 10, True)]
)
def test_reroll_is_offered_only_with_a_secret_die_to_throw(land, face, offered):
    # With Danger there is a secret die already, so the day is not rehearsed.
    turn = party(land=land, dice={"sense direction": Spare(face) if land else face})
    assert (
        "Reroll" in [offer.label for offer in GAME.screen.fudge_offers(turn, turn, [])]
    ) == offered
