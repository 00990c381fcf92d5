"""A command that is sent twice over a bad connection acts once."""

import pytest

FOLLOWING_SCENE = """
gm: /gm fudge set:"morning add, noon add"
ash: /travel
"""
REPEATS = {
    "undo": ("ash: /travel\ngm: /camp", "gm: /gm undo"),
    "travel": ("", "ash: /travel days:1"),
    "halt": ('gm: /gm route to:End legs:"6 mi plains, town Hob; 90 mi plains"', "ash: /travel"),
    "back": (
        'gm: /gm route to:End legs:"200 mi plains, good road"\nash: /travel days:3',
        "ash: /travel to:back",
    ),
    "camp": ("", "ash: /camp days:2"),
    "adjust": ("", 'gm: /gm adjust change:"meals +6"'),
    "check": ("", "gm: /gm check what:Survival"),
    "reroll": ("", "gm: /gm fudge set:reroll"),
    "sheet": ("", 'ash: /character set stats:"Survival +1"'),
    "remove": (
        "gm: /character remove character:Bryn\ngm: /character add name:Gale",
        "gm: /character remove",
    ),
    "resume": (FOLLOWING_SCENE, "gm: /gm resume hours:0"),
}


@pytest.mark.parametrize("case", REPEATS)
async def test_a_retry_asks_first_even_after_a_restart_and_others_posts(table, case):
    before, command = REPEATS[case]
    person = command.partition(":")[0]
    await table.quiet_party()
    await table(f"{before}\n{command}\nwait 30s\nbryn: /recap\nrestart")
    once = await table.stored()
    (question,) = await table(command)
    assert (question.visible_to, question.buttons) == (person, ["Again"])
    assert await table.stored() == once
    answer = await table(f"restart\n{person}: [Again]")
    assert "That question is closed" not in answer.text
    assert case == "check" or await table.stored() != once
    # The answer either takes the question's place, or leaves a button that works no more.
    if replaced := [seen for seen in answer if seen.id == question.id]:
        assert "Again" not in replaced[0].buttons
    else:
        twice = await table.stored()
        refusal = (await table(f"{person}: [Again]")).refusal(person)
        assert "That question is closed" in refusal or "Nothing was done" in refusal
        assert await table.stored() == twice


@pytest.mark.parametrize("between", ["wait 3m", "gm: /status", "ash: /travel"])
async def test_time_a_look_or_a_move_between_makes_a_repeat_deliberate(table, between):
    await table.quiet_party()
    adjust = 'gm: /gm adjust change:"meals +100"'
    await table(f"{adjust}\n{between}\n{adjust}")
    assert (await table.stored()).public.stores.meals > 200


async def test_camping_twice_asks_though_someone_else_has_posted(table):
    await table.quiet_party()
    (question,) = (await table("ash: /camp\nbryn: /forage\nash: /camp"))[-1:]
    assert question.buttons == ["Camp again"]
    assert (await table.stored()).public.day == 2


async def test_an_old_delete_button_asks_afresh(table):
    await table.quiet_party()
    await table('gm: /party set options:"recap off"\ngm: /party delete\nwait 3w')
    assert "nothing was deleted" in (await table("gm: [Delete]")).refusal("gm")
    assert (await table.stored()).public.name == "Greyford Road"
    assert "Deleted" in (await table("gm: [Delete]")).text
