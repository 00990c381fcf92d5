from dataclasses import asdict

import pytest

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service.answers import Venue
from rules.service.commands import (
    archives,
    characters,
    parties,
    play,
    records,
    routes,
    scenes,
    splits,
    undo,
)

AWAY = Venue(11, may_host=True)


@pytest.fixture(params=GAMES, autouse=True)
async def party(request, service, by, play_on):
    await parties.create(service, by(), "Greyford Road", request.param)
    await routes.set_route(service, by(), "Greyford", "9000 mi")
    for user, name in enumerate(("Ash", "Bryn", "Cole"), 2):
        await characters.add(service, by(user), name, "guide")
    await play_on(1)


async def test_a_split_shares_the_stores_and_the_position_but_not_the_dice(service, by, stored):
    whole = await stored()
    await splits.split(service, by(), "ash, Cole", AWAY, None)
    stayed, went = await stored(), await stored(11)
    assert [[m.name for m in half.public.members] for half in (stayed, went)] == [
        ["Bryn"],
        ["Ash", "Cole"],
    ]
    for name, total in asdict(whole.public.stores).items():
        assert getattr(went.public.stores, name) == total * 2 // 3
        assert getattr(stayed.public.stores, name) == total - total * 2 // 3
    assert went.secret.course == whole.secret.course
    assert went.secret.key != whole.secret.key


async def test_each_half_has_a_leader_among_its_own_players(service, by):
    await splits.split(service, by(), "Ash", AWAY, None)
    for user, channel in ((2, 11), (3, 10)):
        assert (await play.camp(service, by(user, channel), sure=True)).batches[0].posts


async def test_a_merge_keeps_the_destinations_day_and_adds_up_the_stores(
    service, by, stored, play_on
):
    await splits.split(service, by(), "Ash", AWAY, None)
    await play_on(2, channel=11)
    here, there = await stored(), await stored(11)
    await splits.merge(service, by(channel=11), 10)
    merged = await stored()
    assert (merged.public.day, merged.secret) == (here.public.day, here.secret)
    for name, total in asdict(merged.public.stores).items():
        assert total == getattr(here.public.stores, name) + getattr(there.public.stores, name)
    assert (await characters.show(service, by(2), None)).private.title == "Ash"
    with pytest.raises(Refusal, match="no party"):
        await records.status(service, by(channel=11))


async def test_undo_stops_at_a_split(service, by):
    await splits.split(service, by(), "Ash", AWAY, None)
    for channel in (10, 11):
        with pytest.raises(Refusal, match="nothing to undo"):
            await undo.undo(service, by(channel=channel))


@pytest.mark.parametrize(
    ("names", "venue", "cause"),
    [
        ("all", AWAY, "Each half"),
        ("Ash, Nobody", AWAY, "Nobody in the party"),
        ("Ash", Venue(10, may_host=True), "already has a party"),
        ("Ash", Venue(11, may_host=False), "Manage Messages"),
    ],
)
async def test_a_refused_split_changes_nothing(service, by, stored, names, venue, cause):
    before = await stored()
    with pytest.raises(Refusal, match=cause):
        await splits.split(service, by(), names, venue, None)
    assert await stored() == before


async def test_a_merge_needs_dawn_and_a_gm_of_both(service, by):
    await splits.split(service, by(), "Ash", AWAY, None)
    await parties.create(service, by(9, 12), "Strangers", "gurps")
    with pytest.raises(Refusal, match="GM of both"):
        await splits.merge(service, by(), 12)
    await scenes.pause(service, by())
    with pytest.raises(Refusal, match="at dawn"):
        await splits.merge(service, by(channel=11), 10)


async def test_a_name_that_both_halves_have_used_is_numbered_on_merging(service, by, stored):
    await splits.split(service, by(), "Ash", AWAY, None)
    for channel in (10, 11):
        await characters.add(service, by(channel=channel), "Porter", npc=True)
    await splits.merge(service, by(channel=11), 10)
    names = [member.name for member in (await stored()).public.members]
    assert names == ["Bryn", "Cole", "Porter", "Ash", "Porter (2)"]


async def test_a_party_that_was_merged_away_cannot_be_restored(service, by):
    await splits.split(service, by(), "Ash", AWAY, None)
    await splits.merge(service, by(channel=11), 10)
    with pytest.raises(Refusal, match="No party of yours"):
        await archives.restore(service, by(channel=11))
