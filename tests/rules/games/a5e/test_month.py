from random import Random

import pytest

from rules.core import roster
from rules.core.dice import KeyedDice, new_key
from rules.core.game import Foraging, Plan
from rules.errors import Refusal
from rules.games.a5e.game import GAME
from rules.journey import day, land, route, route_phrase
from tests.scripted import ScriptedDice, Spare, seat


def join(turn, name, stats="", count=1):
    sheet = roster.new_sheet(GAME)
    GAME.phrases.stats.apply(roster.read_stats(GAME, stats)[0], sheet)
    bands = roster.enlist(GAME, len(turn.public.members) + 1, name, sheet, count, npc=False)
    roster.admit(GAME, turn.public, bands)


def adjust(turn, phrase):
    return GAME.screen.adjust(turn, GAME.phrases.adjustments.parse(phrase), turn.public.members)


def set_land(turn, phrase):
    land.set_here(turn, GAME.phrases.land.parse(phrase))


def people(stats="", *, count=1, land="", supply=0, feast=None, options=""):
    dice = ScriptedDice({"feast": feast or Spare(5)})
    turn = seat(GAME, {}, land=land, options=options, dice=dice)
    join(turn, "Pilgrims", stats, count)
    adjust(turn, f"supply {supply}")
    return turn


def said(turn, *kinds):
    return [e.text for page in turn.journal.pages for e in page.public if e.kind in kinds]


def standing(turn):
    return turn.public.stores.supply, turn.public.members[0].condition.fatigue


def change_in_supply(stats="", *, migrate=False, **setting):
    turn = people(stats, supply=50_000, **setting)
    adjust(turn, "storage 100000")
    day.play_through(turn, Plan(stay=not migrate))
    return turn.public.stores.supply - 50_000


def test_commoners_migrating_through_good_land_break_even_without_advantage():
    turn = people(land="quality good, tier 1, capacity 1", supply=100, feast=[10, 20])
    day.play_through(turn, Plan())
    assert standing(turn) == (0, 0)
    assert "= 0" in said(turn, "summary")


@pytest.mark.parametrize(
    ("feast", "balance", "fatigue"), [([15, 5], "= −325", 6), ([15, 1], "= −375", 7)]
)
def test_survivalists_stranded_in_a_frozen_waste(feast, balance, fatigue):
    turn = people(
        "proficient, knowledge, snares 3, druid 2 committed",
        land="quality standard, tier 2, winter light",
        feast=feast,
    )
    day.camp(turn)
    assert standing(turn) == (0, fatigue)
    assert turn.public.paused == (fatigue == 7)
    if turn.public.paused:
        assert day.resume(turn).title == "Doomed"
    assert balance in said(turn, "summary")
    assert turn.public.day == 2


def test_two_groups_of_pilgrims_winter_in_a_forest():
    turn = people(
        count=2,
        land="quality best, tier 1, winter light, capacity 1",
        supply=1000,
        feast=[3, 12, 1, 1, 13, 2],
    )
    day.camp(turn)
    assert standing(turn) == (900, 0)
    day.camp(turn)
    assert (standing(turn), turn.public.land.capacity_now) == ((600, 0), 0)
    set_land(turn, "winter harsh")
    day.camp(turn)
    assert standing(turn) == (250, 0)
    assert "−4 over capacity vs DC 10, failure" in said(turn, "summary")[-2]


def test_the_card_is_the_ledger_line_by_line():
    turn = people(
        "proficient, snares 3, druid 2 committed",
        count=2,
        land="quality best, tier 1, winter light, capacity 1",
        supply=1000,
        feast=[3, 12],
    )
    day.camp(turn)
    assert said(turn, "summary")[1:] == [
        "+100 Best land",
        "−150 tier 1",
        "−150 light winter",
        "+300 proficient in Survival",
        "+75 from 3 snares",
        "+100 from 1 druid",
        "+100 feast: rolled 12 (advantage: 12, 3) −2 over capacity vs DC 10, success",
        "= 1,375, of which the stores hold 1,000",
    ]
    assert sum(entry.amount for entry in turn.journal.pages[0].public) == 0


@pytest.mark.parametrize(
    ("stats", "land", "change"),
    [
        ("", "best", 50),
        ("", "good, tier 2", -150),
        ("", "standard, tier 1, harsh winter", -800),
        ("proficient, knowledge, snares 4, ranger 1", "no hunt, tier 3", -1100),
        ("3 snares", "good", 150),
        ("ranger 4, ranger 5, druid 4, druid 5", "good", 300),
        ("druid 6 committed", "good", 600),
    ],
)
def test_the_land_and_the_people_set_the_months_supply(stats, land, change):
    assert change_in_supply(stats, land=land) == change


def test_skills_count_for_each_group_but_snares_and_rangers_count_once():
    assert change_in_supply("proficient, snares 3, ranger 1", count=2) == 300 + 150 + 50


def test_migrating_costs_a_tier_and_leaves_snares_empty():
    assert change_in_supply("snares 3", land="standard", migrate=True) == -500


def test_five_groups_over_capacity_cannot_hunt():
    assert change_in_supply(count=5, land="capacity 1", feast=Spare(17)) == 0
    assert change_in_supply(count=5, land="capacity 0", feast=Spare(20)) == -1150 * 5


def test_the_party_can_choose_not_to_hunt():
    assert change_in_supply("proficient", options="no hunt", feast=Spare(20)) == -1150


@pytest.mark.parametrize(
    ("face", "change"), [(1, -50), (2, 0), (9, 0), (10, 50), (19, 50), (20, 100)]
)
def test_only_a_natural_die_makes_a_feast_critical(face, change):
    assert change_in_supply(feast=face) == change


def test_capacity_can_go_negative_and_never_passes_its_maximum():
    turn = people(land="capacity 0", supply=500, feast=[1, 5, 20, 5, 20, 5])
    capacities = []
    for _ in range(3):
        day.camp(turn)
        capacities.append(turn.public.land.capacity_now)
    assert capacities == [-1, 0, 0]


def test_a_new_hex_or_a_new_capacity_starts_at_its_maximum():
    turn = people(land="capacity 2, depleted 1")
    set_land(turn, "capacity 2")
    assert turn.public.land.capacity_now == 2
    set_land(turn, "depleted 2")
    day.travel(turn, Plan())
    assert turn.public.land.capacity_now == 2


def test_wagons_raise_what_the_stores_hold():
    turn = people(supply=2000)
    adjust(turn, "extra storage +300")
    day.camp(turn)
    assert standing(turn) == (800, 0)


def test_fatigue_accumulates_and_a_fed_month_removes_one():
    turn = people(count=2, land="tier 2")
    day.camp(turn)
    day.camp(turn)
    assert standing(turn) == (0, 6)
    adjust(turn, "supply 299")
    day.camp(turn)
    assert standing(turn) == (0, 6)
    adjust(turn, "supply 300")
    day.camp(turn)
    assert standing(turn) == (0, 5)


@pytest.mark.parametrize(("pace", "hexes"), [("crawl", 5), ("Slow", 20), (None, 30), ("fast", 40)])
def test_a_pace_is_hexes_a_month(pace, hexes):
    turn = people()
    day.travel(turn, Plan(pace))
    assert turn.public.reckoning.position == pytest.approx(hexes * 24)
    assert said(turn, "summary")[0].startswith(f"{hexes} hexes migrated")


def test_a_route_ends_in_an_arrival_and_the_days_left_are_spent_there():
    turn = people(supply=500)
    route.set_route(turn, "Home", route_phrase.read_legs(GAME, "10 hexes no hunt; 5 hexes best"))
    scenes = day.play_through(turn, Plan())
    assert [scene.kind for scene in scenes] == ["arrival"]
    assert turn.public.reckoning.position == pytest.approx(15 * 24)
    assert standing(turn) == (475, 0)


def test_the_feast_is_thrown_once_for_everyone_and_nobody_is_awaited():
    turn = people(feast=[14, 3, 2, 2])
    join(turn, "Herders")
    assert not GAME.day.foragers_to_roll(turn.public)
    day.forage(turn, turn.public.members[0], Foraging(None, None))
    with pytest.raises(Refusal, match="rolled 14"):
        day.forage(turn, turn.public.members[1], Foraging(None, None))
    day.camp(turn)
    assert turn.public.stores.supply == 350 + 100


def test_the_card_says_when_new_land_changes_a_feast_already_thrown():
    turn = people(supply=500, feast=[14, 3])
    day.forage(turn, turn.public.members[0], Foraging(None, None))
    set_land(turn, "standard")
    day.camp(turn)
    assert standing(turn) == (150, 0)
    assert "was a success when thrown" in said(turn, "event")[-1]


def test_status_projects_the_month_without_the_feast():
    turn = people(land="standard", feast=Spare(20))
    status = GAME.views.status(turn.public)
    assert "−350\x02 before the feast" in status.lines[-2]
    assert status.warnings[-1].endswith(" That would leave Pilgrims Doomed.")
    assert GAME.views.outlook(turn.public, Plan(stay=True)).at_risk == turn.public.members


def test_the_standing_order_is_to_stay_until_it_is_changed():
    assert GAME.day.standing_plan(people().public).stay
    assert not GAME.day.standing_plan(people(options="migrate, pace slow").public).stay


def test_the_gm_foresees_the_feast_and_can_reroll_it_until_it_is_thrown():
    turn = seat(GAME, {"Pilgrims": ""}, land="best", dice=KeyedDice("1" * 32))

    def foreseen():
        rehearsal = turn.copy()
        day.camp(rehearsal)
        return rehearsal.journal.pages[0].secret[0].text

    before, status = foreseen(), GAME.views.status(turn.public)
    day.fudge(turn, "reroll")
    after = foreseen()
    assert after != before
    assert GAME.views.status(turn.public) == status
    day.forage(turn, turn.public.members[0], Foraging(None, None))
    assert after == f"Feast: {said(turn, 'roll')[1]}."
    with pytest.raises(Refusal, match="already thrown"):
        day.fudge(turn, "reroll")


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda turn: day.travel(turn, Plan("forced")), "crawl, slow, normal or fast"),
        (lambda turn: day.travel(turn, Plan(hours=16)), "whole month"),
        (lambda turn: day.camp(turn, rest=True), "no rest days"),
        (
            lambda turn: day.forage(turn, turn.public.members[0], Foraging("fish", None)),
            "feast roll",
        ),
        (lambda turn: set_land(turn, "forest"), "quality, tier"),
        (lambda turn: join(turn, "Rangers", "ranger 2 committed"), "level from 1 to 20"),
        (lambda turn: join(turn, "Horde", count=200), "200 members"),
    ],
)
def test_what_this_game_lacks_is_refused_with_what_it_takes(attempt, hint):
    turn = people()
    before = GAME.copy(turn.party)
    with pytest.raises(Refusal, match=hint):
        attempt(turn)
    assert turn.party == before


@pytest.mark.parametrize("template", GAME.characters.templates)
def test_every_template_gets_through_a_first_month_on_the_default_land(template):
    turn = seat(
        GAME, {"Band": GAME.characters.templates[template].stats}, dice=ScriptedDice({"feast": 1})
    )
    day.camp(turn)
    assert turn.public.stores.supply >= 300


@pytest.mark.parametrize("seed", range(15))
def test_random_peoples_keep_a_true_ledger_through_saves_and_loads(seed):
    rng = Random(seed)
    turn = seat(GAME, {}, dice=KeyedDice(new_key(rng)))
    for number in range(rng.randint(1, 8)):
        join(
            turn,
            f"Band {number}",
            rng.choice([*(t.stats for t in GAME.characters.templates.values())]),
            rng.randint(1, 3),
        )
    route.set_route(
        turn, "Home", route_phrase.read_legs(GAME, "90 hexes; 70 hexes best, capacity 9")
    )
    for month in range(1, 31):
        if rng.random() < 0.4:
            quality = rng.choice(["best", "best", "good", "standard", "no hunt"])
            winter = rng.choice(["none", "light", "harsh"])
            capacity = rng.choice(["off", rng.randint(-2, 20)])
            set_land(
                turn, f"{quality}, tier {rng.randint(0, 3)}, winter {winter}, capacity {capacity}"
            )
        public, opening = turn.public, turn.public.stores.supply
        assert GAME.views.status(public).lines
        assert GAME.screen.briefing(turn)
        day.play_through(turn, rng.choice([*GAME.day.plans(public).values()]))
        booked = sum(e.amount for e in turn.journal.pages[0].public if e.stat == "supply")
        assert public.stores.supply == max(0, opening + booked) <= 500 * public.groups
        assert public.day == month + 1
        reloaded = turn.copy()
        assert reloaded.party == turn.party
        turn = reloaded


def test_a_month_follows_the_rulebook_in_force(monkeypatch):
    turn = people(land="quality standard")
    house = turn.public.rules.model_copy(update={"deficit_a_fatigue": 100})
    monkeypatch.setattr(type(turn.public), "rules", house)
    day.camp(turn)
    assert standing(turn) == (0, 3)
