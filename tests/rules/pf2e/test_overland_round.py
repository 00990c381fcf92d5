from random import Random

import pytest

from rules.core import day, roster, route
from rules.core.dice import KeyedDice, new_key
from rules.core.errors import Refusal
from rules.core.system import Plan
from rules.pf2e import SYSTEM
from tests.scripted import ScriptedDice, seat

TRAINED = "Survival +5, Fortitude +0"


def party(*sheets, dice=None, npcs=0, rations=None, **setting):
    """Seat Ash, Bryn and so on. Unscripted, they keep their course and find no food."""
    members = dict(zip(("Ash", "Bryn", "Cole", "Dara", "Eli"), sheets or [TRAINED], strict=False))
    turn = seat(
        SYSTEM, members, dice=ScriptedDice({"subsist": 6, "aid": 6} | (dice or {})), **setting
    )
    if npcs:
        add_npcs(turn, "Survivor", npcs)
    if rations is not None:
        adjust(turn, f"rations {rations}")
    return turn


def add_npcs(turn, name, count):
    roster.admit(SYSTEM, turn.public, SYSTEM.enlist(100, name, SYSTEM.new_sheet(), count, npc=True))


def adjust(turn, phrase, who=slice(1)):
    return SYSTEM.adjust(turn, SYSTEM.adjustments.parse(phrase), turn.public.members[who])


def order(turn, index, phrase):
    orders = turn.public.members[index].orders
    SYSTEM.orders.apply(SYSTEM.orders.parse(phrase), orders, turn.public.orders)


def forage(turn, index=0, hours=None):
    day.forage(turn, turn.public.members[index], None, hours)


def miles(turn, **plan):
    """Play a whole day, and return the miles walked."""
    start = turn.public.reckoning.position
    day.play_through(turn, Plan(**plan))
    return round(turn.public.reckoning.position - start, 2)


def said(turn, *kinds):
    entries = [entry for page in turn.journal.pages for entry in page.public]
    return "\n".join(entry.text for entry in entries if not kinds or entry.kind in kinds)


def sources(turn, index=0):
    return turn.public.members[index].condition.sources


def thrown(turn, purpose):
    return [who for what, who, _ in turn.dice.thrown if what == purpose]


class TestTravel:
    @pytest.mark.parametrize(("speed", "distance"), [(15, 12), (20, 16), (25, 20), (30, 24)])
    def test_the_slowest_member_sets_the_miles(self, speed, distance):
        assert miles(party(f"speed 40, {TRAINED}", f"speed {speed}")) == distance

    @pytest.mark.parametrize(
        ("land", "distance"), [("difficult terrain", 10), ("greater difficult terrain", 6.67)]
    )
    def test_difficult_terrain_divides_the_miles(self, land, distance):
        assert miles(party(land=land)) == distance

    @pytest.mark.parametrize(
        ("face", "outcome", "distance"),
        [
            (20, "critical success", 24),
            (10, "success", 20),
            (9, "failure", 16),
            (1, "critical failure", 12),
        ],
    )
    def test_sense_direction_shifts_the_speed(self, face, outcome, distance):
        turn = party(dice={"sense direction": face})
        assert miles(turn) == distance
        assert f"vs DC 15, {outcome}" in said(turn, "summary")

    def test_the_gm_can_set_the_dc(self):
        assert miles(party(land="DC 16")) == 16

    def test_speed_never_falls_below_five_feet(self):
        assert miles(party("speed 10", dice={"sense direction": 1})) == 4

    @pytest.mark.parametrize(
        ("helpers", "faces", "total"),
        [
            (["trained"], [15], 21),
            (["trained"], [14], 20),
            (["trained"], [5], 19),
            (["expert"], [20], 22),
            (["master"], [20], 23),
            (["legendary"], [20], 24),
            (["trained"] * 4, [15, 20, 2, 2], 21),
        ],
    )
    def test_only_the_best_aid_and_the_worst_count(self, helpers, faces, total):
        turn = party("Survival +10", *helpers, dice={"aid": faces})
        day.travel(turn, Plan())
        assert f"Ash, {total} vs DC 15" in said(turn, "summary")

    def test_the_trained_aid_unless_their_orders_differ(self):
        turn = party("Survival +10", TRAINED, TRAINED, "", "", npcs=2)
        order(turn, 2, "no aid")
        order(turn, 3, "aid")
        day.travel(turn, Plan())
        assert thrown(turn, "aid") == [2, 4]

    def test_the_named_navigator_leads_until_fatigued_and_then_the_best_does(self):
        turn = party(TRAINED, "Survival +9", "Survival +2")
        order(turn, 0, "job navigator")
        miles(turn)
        adjust(turn, "fatigued")
        miles(turn)
        assert (thrown(turn, "sense direction"), thrown(turn, "aid")) == ([1, 2], [2])

    @pytest.mark.parametrize(("face", "distance"), [(20, 24), (11, 20), (10, 16), (1, 12)])
    def test_a_wholly_fatigued_party_rolls_a_flat_check(self, face, distance):
        turn = party(dice={"flat": face})
        adjust(turn, "fatigued")
        assert miles(turn) == distance

    def test_travelling_twice_gives_up_camp_by_default(self):
        turn = party(TRAINED, TRAINED, dice={"subsist": 20}, rations=10)
        forage(turn, 1)
        assert miles(turn, hours=16) == 40
        assert (turn.public.stores.rations, sources(turn)) == (8, [])
        assert miles(turn) == 16

    def test_nobody_subsists_or_is_awaited_once_camp_is_given_up(self):
        turn = party(TRAINED, TRAINED)
        day.travel(turn, Plan(hours=16))
        assert SYSTEM.foragers_to_roll(turn.public) == []
        with pytest.raises(Refusal, match="gave up Camp"):
            forage(turn, 1)

    def test_giving_up_rest_fatigues_everyone_until_they_sleep(self):
        turn = party(options="hours 16, give up rest")
        assert (miles(turn), sources(turn)) == (40, ["sleep"])
        miles(turn, hours=8)
        assert sources(turn) == []

    def test_arriving_within_eight_hours_gives_nothing_up(self):
        turn = party(options="give up rest")
        route.set_route(turn, "Home", route.read_legs(SYSTEM, "10 mi; 5 mi difficult terrain"))
        assert (miles(turn, hours=16), sources(turn)) == (15, [])

    def test_danger_stops_the_day_only_once_the_gm_sets_it(self):
        assert day.play_through(party(dice={"danger noon": 1, "discovery": 1}), Plan()) == []
        scenes = day.play_through(party(dice={"danger noon": 1}, land="danger 1"), Plan())
        assert [scene.title for scene in scenes] == ["Noon encounter"]


class TestHopelesslyLost:
    def test_miles_gain_nothing_until_sense_direction_succeeds(self):
        turn = party(dice={"sense direction": [1, 9, 10], "hopelessly lost": 10})
        assert (miles(turn), miles(turn), turn.secret.course.position) == (12, 16, 0)
        assert "astray" not in said(turn)
        miles(turn)
        assert (turn.public.reckoning.position, turn.secret.course.position) == (20, 20)
        assert "28 mi further back" in said(turn)

    def test_players_cannot_tell_how_the_flat_check_went(self):
        lost, safe = (party(dice={"sense direction": 1, "hopelessly lost": n}) for n in (10, 11))
        assert miles(lost) == miles(safe)
        assert (lost.secret.course.position, safe.secret.course.position) == (0, 12)
        assert (lost.public, said(lost)) == (safe.public, said(safe))

    @pytest.mark.parametrize(
        ("fudge", "face", "progress"), [("lost", 10, 0), ("on course", 1, 12), ("lost", 20, 0)]
    )
    def test_a_navigation_fudge_changes_only_the_gms_ledger(self, fudge, face, progress):
        fudged, plain = (party(dice={"sense direction": face}) for _ in range(2))
        SYSTEM.fudge(fudged, f"navigation {fudge}")
        assert miles(fudged) == miles(plain)
        assert fudged.secret.course.position == progress != plain.secret.course.position
        assert (fudged.public, said(fudged)) == (plain.public, said(plain))

    def test_a_lost_party_put_on_course_goes_on_without_learning_of_it(self):
        turn = party(dice={"sense direction": [1, 9]})
        miles(turn)
        SYSTEM.fudge(turn, "navigation on course")
        miles(turn)
        assert (turn.public.reckoning.position, turn.secret.course.position) == (28, 16)
        assert "astray" not in said(turn)


class TestCamp:
    def test_the_trained_need_no_roll_on_an_easy_site(self):
        turn = party(dice={"set camp": 1})
        assert (miles(turn), miles(turn), thrown(turn, "set camp")) == (20, 20, [])

    @pytest.mark.parametrize(("face", "tomorrow"), [(20, 20), (10, 20), (9, 16), (1, 12)])
    def test_the_untrained_set_camp_at_dc_10_and_failure_slows_one_day(self, face, tomorrow):
        turn = party("Survival +0", dice={"sense direction": 15, "set camp": [face, 10]})
        assert [miles(turn) for _ in range(3)] == [20, tomorrow, 20]

    @pytest.mark.parametrize(
        "land", ["rain", "snow", "bad weather", "temperature 20F", "difficult"]
    )
    def test_anyone_rolls_at_dc_15_on_a_hard_site(self, land):
        turn = party(land=land, dice={"set camp": 9})
        day.camp(turn)
        assert "Set Camp: Ash, 14 vs DC 15, failure" in said(turn, "summary")

    def test_the_best_free_pc_sets_camp_and_the_other_pcs_are_awaited(self):
        turn = party("Survival +9, Forager", "Survival +7", TRAINED, "", npcs=3)
        order(turn, 3, "downtime mending nets")
        assert [m.name for m in SYSTEM.foragers_to_roll(turn.public)] == ["Ash", "Cole"]
        forage(turn, 2)
        assert [m.name for m in SYSTEM.foragers_to_roll(turn.public)] == ["Ash"]
        day.camp(turn)
        card = said(turn, "summary")
        assert "Camp set by Bryn\nSubsist: Ash 5 (auto) and Cole 0\n" in card
        assert "Downtime: Dara (mending nets)" in card

    @pytest.mark.parametrize(
        ("stats", "face", "found"),
        [
            (TRAINED, 20, 2),
            (TRAINED, 10, 1),
            (TRAINED, 9, 0),
            (f"{TRAINED}, Forager", 1, 5),
            (f"{TRAINED}, Forager", 20, 9),
            ("Forager, expert", 2, 9),
            ("Forager, master", 2, 17),
            ("Forager, legendary", 20, 65),
        ],
    )
    def test_subsist_yields_by_degree_and_feat(self, stats, face, found):
        turn = party(stats, dice={"subsist": face}, rations=1)
        forage(turn)
        day.camp(turn)
        assert turn.public.stores.rations == found

    def test_an_option_multiplies_yields(self):
        turn = party(TRAINED, TRAINED, dice={"subsist": 20}, rations=2, options="subsist 3")
        day.camp(turn)
        assert turn.public.stores.rations == 6

    def test_a_critical_failure_at_subsist_costs_two_for_a_week(self):
        turn = party(TRAINED, TRAINED, dice={"subsist": [1]}, rations=100)
        found = []
        for _ in range(9):
            before = turn.public.stores.rations
            day.camp(turn)
            found.append(turn.public.stores.rations + 2 - before)
        assert found == [0] * 8 + [1]

    def test_a_repeated_forage_shows_the_same_roll(self):
        turn = party(TRAINED, TRAINED, dice={"subsist": [12, 20]})
        forage(turn)
        with pytest.raises(Refusal, match="rolled 12"):
            forage(turn)

    @pytest.mark.parametrize(("save", "after"), [(15, []), (14, ["overwork"])])
    def test_a_second_activity_takes_a_fortitude_save(self, save, after):
        turn = party(TRAINED, TRAINED, dice={"subsist": 10, "overwork": save}, rations=2)
        forage(turn, hours=8)
        assert "Fortitude DC 15 tonight" in said(turn, "warning")
        day.camp(turn)
        assert (turn.public.stores.rations, sources(turn), sources(turn, 1)) == (2, after, [])

    def test_a_standing_second_activity_is_skipped_on_a_rest_day(self):
        turn = party()
        order(turn, 0, "second subsist")
        day.camp(turn)
        assert sources(turn) == ["overwork"]
        day.camp(turn, rest=True)
        assert (sources(turn), thrown(turn, "subsist")) == ([], [1])

    def test_when_everyone_subsists_the_last_free_hand_sets_camp_too(self):
        turn = party("Survival +9", TRAINED)
        forage(turn, 0)
        forage(turn, 1)
        day.camp(turn)
        assert thrown(turn, "overwork") == [2]

    def test_nobody_setting_camp_is_a_failure(self):
        turn = party(dice={"overwork": 20})
        forage(turn, hours=8)
        assert (miles(turn), miles(turn)) == (20, 16)

    def test_the_gm_is_told_when_subsist_cannot_feed_half_the_party(self):
        assert "under half of the 16" in SYSTEM.briefing(party(*[TRAINED] * 5, npcs=11))[-1]
        with_forager = party("Forager, expert", TRAINED, npcs=14)
        assert "under half" not in SYSTEM.briefing(with_forager)[-1]


class TestHunger:
    @pytest.mark.parametrize(
        ("headcount", "rations", "left", "face", "fatigued"),
        [
            (16, 17, 1, 1, False),
            (16, 15, 7, 10, False),
            (16, 8, 0, 9, True),
            (16, 7, 3, 12, False),
            (16, 4, 0, 11, True),
            (16, 3, 3, 20, True),
            (5, 3, 0, 10, False),
            (5, 2, 0, 10, True),
            (5, 1, 1, 20, True),
        ],
    )
    def test_the_highest_tier_in_reach_is_eaten(self, headcount, rations, left, face, fatigued):
        turn = party(npcs=headcount - 1, rations=rations, dice={"hunger": face})
        day.camp(turn)
        assert (turn.public.stores.rations, sources(turn) == ["food"]) == (left, fatigued)

    def test_the_dc_rises_with_short_days_of_travel_until_a_full_meal(self):
        turn = party(npcs=1, dice={"hunger": 19})
        for rations, stay in [
            (1, False),
            (1, True),
            (1, False),
            (1, False),
            (2, False),
            (1, False),
        ]:
            adjust(turn, f"rations {rations}")
            miles(turn, stay=stay)
        dcs = [line[21:23] for line in said(turn).splitlines() if line.startswith("Hunger")]
        assert dcs == ["10", "11", "11", "12", "10"]

    def test_the_fatigued_save_at_minus_one(self):
        turn = party(TRAINED, TRAINED, rations=1)
        adjust(turn, "food fatigue")
        day.camp(turn)
        assert (sources(turn, 0), sources(turn, 1)) == (["food"], [])

    @pytest.mark.parametrize(("npcs", "walked"), [(0, [20] * 6), (1, [20, 16, 16, 16, 12, 12])])
    def test_hungry_npcs_slow_the_party_until_they_are_fed(self, npcs, walked):
        turn = party(npcs=npcs, rations=0, dice={"flat": 11})
        assert [miles(turn) for _ in walked] == walked
        adjust(turn, "packs +1")
        miles(turn)
        assert (sources(turn), miles(turn)) == ([], 20)

    @pytest.mark.parametrize(
        ("phrase", "after"),
        [("rations +16", 23), ("packs +1", 14), ("packs 2, rations 3", 17), ("rations -50", 0)],
    )
    def test_a_pack_is_seven_rations(self, phrase, after):
        turn = party()
        adjust(turn, phrase)
        assert turn.public.stores.rations == after


class TestSourcesOfFatigue:
    def test_two_sources_encumber(self):
        turn = party(TRAINED, TRAINED)
        adjust(turn, "food fatigue, sleep fatigue")
        assert miles(turn) == 12

    def test_three_sources_stop_for_the_gm_who_alone_may_leave_someone_behind(self):
        turn = party(TRAINED, TRAINED, rations=0, options="hours 16, give up rest")
        ash, bryn = turn.public.members
        adjust(turn, "fatigued")
        assert SYSTEM.outlook(turn.public, Plan()).at_risk == ["Ash"]
        assert [scene.title for scene in day.play_through(turn, Plan())] == ["Unable to travel"]
        assert [SYSTEM.may_leave(turn.public, member) for member in (ash, bryn)] == [False, True]
        with pytest.raises(Refusal, match="Ash cannot travel"):
            day.travel(turn, Plan())
        roster.dismiss(SYSTEM, turn.public, ash)
        assert miles(turn, hours=8) == 8

    def test_too_much_bulk_counts_towards_the_three(self):
        turn = party(f"{TRAINED}, Encumbered")
        assert miles(turn) == 12
        assert adjust(turn, "hunger, overwork") == ["Unable to travel (food, overwork, Bulk): Ash"]

    def test_a_third_source_in_a_scene_ends_the_days_walk(self):
        turn = party(land="danger 1", dice={"danger noon": 1})
        day.travel(turn, Plan())
        adjust(turn, "hunger, overwork, fatigued")
        day.resume(turn)
        assert turn.public.today.miles == 10

    def test_sleep_lost_in_a_night_scene_tells_tomorrow(self):
        turn = party(land="danger 1", dice={"danger midnight": 1})
        day.camp(turn)
        adjust(turn, "sleep fatigue")
        day.resume(turn)
        assert sources(turn) == ["sleep"]

    def test_the_gms_own_source_lasts_until_they_end_it(self):
        turn = party()
        adjust(turn, "fatigue +1")
        day.camp(turn)
        assert sources(turn) == ["other"]
        assert adjust(turn, "fatigue 0") == ["Not Fatigued: Ash"]


class TestPhrases:
    @pytest.mark.parametrize(
        ("stats", "survival", "rank"),
        [
            ("Survival +8", 8, "trained"),
            ("survival: −1", -1, "untrained"),
            ("Survival +4, untrained", 4, "untrained"),
            ("Survival +12 (expert)", 12, "expert"),
            ("master in Survival, Survival 17", 17, "master"),
        ],
    )
    def test_survival_reads_with_or_without_a_rank(self, stats, survival, rank):
        sheet = party(stats).public.members[0].sheet
        assert (sheet.survival, sheet.proficiency) == (survival, rank)

    def test_a_downtime_order_is_cleaned_and_can_be_withdrawn(self):
        assert SYSTEM.orders.parse("downtime: \x02brew  tea, away")["downtime"] == "brew tea"
        assert SYSTEM.orders.parse("no downtime") == {"downtime": None}

    @pytest.mark.parametrize(
        ("attempt", "hint"),
        [
            (lambda turn: day.travel(turn, Plan("fast")), "slowest Speed"),
            (lambda turn: day.travel(turn, Plan(hours=17)), "up to 16"),
            (lambda turn: day.forage(turn, turn.public.members[0], "fish", None), "only Subsist"),
            (lambda turn: forage(turn, hours=2), "hours:4"),
            (lambda turn: order(turn, 0, "job scout"), "navigator, camper, forager"),
            (lambda turn: order(turn, 0, "downtime " + "x" * 101), "100 characters"),
            (lambda turn: SYSTEM.read_stats("HT 12"), "speed, Survival"),
        ],
    )
    def test_what_this_game_lacks_is_refused_with_what_it_takes(self, attempt, hint):
        turn = party()
        before = SYSTEM.dump(turn.party)
        with pytest.raises(Refusal, match=hint):
            attempt(turn)
        assert SYSTEM.dump(turn.party) == before


def test_a_card_for_two_hundred_fits_a_phone():
    turn = seat(SYSTEM, {f"Wanderer {n}": TRAINED for n in range(90)}, dice=KeyedDice("2" * 32))
    add_npcs(turn, "Survivor", 110)
    for index in range(40):
        order(turn, index, "downtime whittling, second subsist")
    adjust(turn, "rations 100")
    day.camp(turn)
    card = said(turn, "headline", "summary", "event", "warning")
    assert len(card.splitlines()) <= 14
    assert len(card) < 1000


@pytest.mark.parametrize("seed", range(15))
def test_random_parties_keep_their_rations_and_ledgers_through_saves_and_loads(seed):
    rng = Random(seed)
    sheets = {f"PC {n}": rng.choice([*SYSTEM.templates.values()]) for n in range(rng.randint(1, 6))}
    turn = seat(SYSTEM, sheets, options="weather auto", dice=KeyedDice(new_key(rng)))
    add_npcs(turn, "Survivor", rng.randint(1, 12))
    legs = "60 mi forest, danger 1; 40 mi swamp, difficult, discovery 2; 90 mi arctic, DC 25"
    route.set_route(turn, "Home", route.read_legs(SYSTEM, legs))
    orders = ["camper", "forager", "navigator", "second subsist", "second none", "downtime naps"]
    for today in range(1, 31):
        public, index = turn.public, rng.randrange(len(turn.public.members))
        order(turn, index, f"{rng.choice(orders)}, give up {rng.choice(['camp', 'rest'])}")
        adjust(turn, rng.choice(["packs +2", "fatigued", "fatigued off"]), slice(index, index + 1))
        if rng.random() < 0.5:
            forage(turn, index, rng.choice([None, 4, 8]))
        assert SYSTEM.status(public).lines
        assert SYSTEM.describe(public, public.members[index])
        opening, played = public.stores.rations, public.today
        day.play_through(turn, rng.choice([Plan(), Plan(hours=16), Plan(hours=3), Plan(stay=True)]))
        assert public.stores.rations == opening + played.found - played.eaten >= 0
        assert played.eaten + played.unfed == len(public.members)
        assert turn.secret.course.position <= public.reckoning.position + 1e-6
        assert public.day == today + 1
        reloaded = turn.copy()
        assert reloaded.party == turn.party
        turn = reloaded
