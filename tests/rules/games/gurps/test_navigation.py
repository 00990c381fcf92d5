import pytest

from rules.core.tables import Prompt, Table
from rules.errors import Refusal
from rules.games.gurps import jobs
from rules.games.gurps.game import GAME
from rules.journey import day
from tests.rules.games.gurps.trail import confided, order, party, play, said, set_route, text, walk
from tests.scripted import Spare


def navigating(stats="Navigation 12", **setting):
    return party(stats, lost=True, **setting)


def ledgers(turn):
    return pytest.approx((turn.public.reckoning.position, turn.secret.course.position))


@pytest.mark.parametrize(("die", "true"), [(1, 24), (2, 12), (3, 0), (4, 0), (5, -12), (6, -24)])
def test_the_lost_die_decides_true_progress_and_players_see_none_of_it(die, true):
    lost, found = navigating(dice={"navigation": 13, "lost": die}), navigating()
    play(lost)
    play(found)
    assert ledgers(lost) == (24, true)
    assert lost.secret.course.lost == (die != 1)
    assert said(lost) == said(found)


@pytest.mark.parametrize(
    ("stats", "land", "pace", "target"),
    [
        ("IQ 12", "", "normal", 7),
        ("Tracking 12", "", "fast", 8),
        ("Orienteering 12", "navigation -1", "slow", 13),
        ("", "bad road, forks", "normal", 11),
        ("Navigation 9, Area Knowledge 13", "", "normal", 12),
        ("Navigation 9, Area Knowledge 10", "", "normal", 9),
    ],
)
def test_navigation_has_its_modifiers(stats, land, pace, target):
    for roll in (target, target + 1):
        turn = navigating(stats, land=land, dice={"navigation": roll})
        play(turn, pace)
        assert turn.secret.course.lost == (roll > target)


@pytest.mark.parametrize(
    ("stats", "land"), [("Absolute Direction", ""), ("", "landmark"), ("", "bad road")]
)
def test_a_plain_way_needs_no_roll_but_the_gm_can_still_lose_them(stats, land):
    turn = navigating(stats, land=land, dice={"navigation": Spare(18), "lost": 1})
    play(turn)
    assert not turn.secret.course.lost
    day.fudge(turn, "navigation lost")
    play(turn)
    assert turn.secret.course.lost
    assert turn.secret.course.position < 48


def test_the_roll_is_made_where_the_road_ends():
    turn = navigating(dice={"navigation": 13, "lost": 3})
    set_route(turn, "12 mi good road; 50 mi")
    walk(turn)
    assert ledgers(turn) == (24, 12)


def test_a_lost_party_strays_again_until_it_realises():
    turn = navigating(dice={"navigation": [13, 13, 12], "lost": [2, 5]})
    play(turn)
    play(turn)
    assert ledgers(turn) == (48, 0)
    play(turn)
    assert ledgers(turn) == (24, 24)
    assert "48 mi further back" in text(turn, "event")


def test_the_gm_can_put_a_lost_party_on_course():
    turn = navigating(dice={"navigation": 18, "lost": 3})
    play(turn)
    day.fudge(turn, "navigation on course")
    play(turn)
    assert ledgers(turn) == (24, 24)


def test_retracing_walks_the_miles_back_with_no_roll():
    turn = navigating(options="retrace", dice={"navigation": [12, 13, 12, 12], "lost": 6})
    play(turn)
    play(turn)
    play(turn, hours=4)
    assert "12 mi to retrace" in text(turn, "summary")
    with pytest.raises(Refusal, match="retrace off"):
        day.fudge(turn, "navigation lost")
    play(turn)
    assert ledgers(turn) == (36, 36)


def test_an_overdue_party_realises_and_may_retrace():
    turn = navigating(options="retrace", dice={"navigation": 13, "lost": 6})
    set_route(turn, "9 mi")
    assert [scene.title for scene in play(turn)] == ["Overdue"]
    assert ledgers(turn) == (6, 6)


@pytest.mark.parametrize(("size", "scouts"), [(1, 0), (2, 1), (3, 1), (7, 1), (8, 2)])
def test_a_quarter_of_the_party_may_scout(size, scouts):
    turn = party(*[""] * size)
    for who in range(size):
        order(turn, "job scout", who)
    assert len(jobs.scouts(turn.public)) == scouts


def test_the_best_candidate_who_is_not_scouting_or_foraging_navigates():
    turn = party("Navigation 16", "Navigation 15", "Tracking 12", "")
    order(turn, "job scout", 0)
    order(turn, "job forager", 1)
    walk(turn)
    assert "Cole navigates · Ash scouts" in text(turn, "summary")


def contest(block, *, fudge="", pace=None, options="", **dice):
    script = {f"danger {block}": 1} | {name.replace("_", " "): n for name, n in dice.items()}
    turn = party("Per 12, Stealth 12", "Survival 13", options=options, dice=script)
    turn.tables = {"encounters/all": Table(rows=[Prompt(text="Wolves")])}
    order(turn, "job scout")
    day.fudge(turn, fudge)
    scenes = play(turn, pace)
    return scenes[0].lines[1] if scenes else confided(turn)


@pytest.mark.parametrize(
    ("ours", "theirs", "outcome"),
    [
        (11, 9, "Each side notices"),
        (11, 10, "The party notices them first"),
        (12, 9, "They notice the party first"),
        (12, 10, "each side misses the other"),
    ],
)
def test_scouting_has_four_outcomes(ours, theirs, outcome):
    assert outcome in contest("noon", party_perception=ours, foe_perception=theirs)


def test_pace_and_the_foes_skills_change_the_contest():
    assert "They notice the party first" in contest("noon", pace="fast")
    assert "They notice the party first" in contest("noon", fudge="foes 14")
    assert "Each side" in contest("noon", fudge="foe perception 14")


@pytest.mark.parametrize(
    ("camp", "outcome"),
    [("camp sightline, comfort", "Each side"), ("camp concealment, comfort", "misses the other")],
)
def test_sightline_and_concealment_tip_the_night_watch(camp, outcome):
    assert outcome in contest("midnight", options=camp, party_perception=13)


def test_the_screen_has_buttons_for_the_foes_skills():
    turn = party()
    for offer in GAME.screen.fudge_offers(turn, turn, []):
        if "foes" in offer.label:
            day.fudge(turn, offer.phrase)
    assert turn.secret.fudges.foes == 14
