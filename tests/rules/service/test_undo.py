import pytest

from rules.core.game import Plan
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service.commands import (
    characters,
    gm,
    membership,
    parties,
    play,
    roles,
    routes,
    undo,
)
from rules.service.commands.roles import RoleChanges


@pytest.fixture(params=GAMES, autouse=True)
async def party(request, service, by):
    await parties.create(service, by(), "Greyford Road", request.param)
    await routes.set_route(service, by(), "Greyford", "9000 mi")
    await characters.add(service, by(2), "Ash", "guide")
    await characters.add(service, by(3), "Bryn", "hunter")


async def test_undo_restores_all_of_play_and_playing_again_throws_the_same_dice(
    service, by, stored, play_on
):
    await play_on(2)
    dawn = await stored()
    await play_on(1)
    evening_after = await stored()
    await undo.undo(service, by(), to_dawn=True)
    assert await stored() == dawn
    await play_on(1)
    assert await stored() == evening_after


async def test_undo_keeps_the_sheets_orders_members_and_gms_entered_since(
    service, by, stored, play_on
):
    await play_on(1)
    await characters.orders(service, by(2), "away", None)
    await characters.add(service, by(), "Cole", "scout")
    await roles.change(service, by(), RoleChanges(add_gm=9))
    await parties.set_options(service, by(), "movers anyone")
    await undo.undo(service, by(9), to_dawn=True)
    public = (await stored()).public
    assert (public.day, public.options.movers) == (1, "anyone")
    assert [(m.name, m.orders.away) for m in public.members] == [
        ("Ash", True),
        ("Bryn", False),
        ("Cole", False),
    ]


async def test_undo_brings_back_a_removed_character_for_its_player(service, by, stored):
    before = await stored()
    await membership.remove(service, by(3), None)
    await undo.undo(service, by())
    assert await stored() == before
    assert (await characters.show(service, by(3), None)).private.title == "Bryn"


async def test_a_character_who_comes_back_keeps_their_name(service, by, stored):
    await characters.add(service, by(4), "Cole", "scout")
    await membership.remove(service, by(3), None)
    await characters.set_stats(service, by(4), None, None, "Bryn")
    await undo.undo(service, by())
    assert [member.name for member in (await stored()).public.members] == [
        "Ash",
        "Bryn",
        "Bryn (2)",
    ]


async def test_undo_reaches_back_fifty_steps_and_no_further(service, by, stored):
    food = (await stored()).public.stores
    word = next(iter(vars(type(food))["__slots__"]))
    for amount in range(1, 66):
        await gm.adjust(service, by(), f"{word} {amount}", None)
    for _ in range(50):
        await undo.undo(service, by())
    assert getattr((await stored()).public.stores, word) == 15
    with pytest.raises(Refusal, match="nothing to undo"):
        await undo.undo(service, by())


async def test_undoing_a_secret_step_is_silent_and_a_public_one_is_announced(service, by):
    async with service.look(by()) as party:
        # Pathfinder starts with no secret dice to reroll.
        phrase = "navigation lost" if party.game.key == "pf2e" else "reroll"
    await gm.fudge(service, by(), phrase)
    assert (await undo.undo(service, by())).batches[0].posts == []
    await play.travel(service, by(), Plan())
    posts = (await undo.undo(service, by())).batches[0].posts
    (post,) = (post for post in posts if post.act == "send")
    assert "takes back /travel" in post.card.lines[0]


async def test_going_back_to_dawn_keeps_someone_who_came_and_went(service, by, stored):
    await play.travel(service, by(), Plan())
    await characters.add(service, by(), "Cole", "scout")
    await membership.remove(service, by(), None)
    await undo.undo(service, by(), to_dawn=True)
    assert "Cole" in [member.name for member in (await stored()).public.members]


async def test_a_former_gms_export_foretells_nothing_past_today_even_after_undo(
    service, by, stored, play_on
):
    await roles.change(service, by(), RoleChanges(add_gm=9))
    await play_on(1)
    known = (await stored()).secret.key_on(3)
    await roles.change(service, by(), RoleChanges(remove_gm=9))
    await undo.undo(service, by(), to_dawn=True)
    secret = (await stored()).secret
    assert secret.key_on(2) == known != secret.key_on(3)
