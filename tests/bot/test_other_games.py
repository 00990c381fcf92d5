import pytest

from rules.core.dice import KeyedDice

EXAMPLE_1 = ("", "quality good, tier 1, capacity 1", 100)
EXAMPLE_2 = (
    "proficient, knowledge, snares 3, druid 2 committed",
    "standard, tier 2, winter light",
    0,
)


@pytest.fixture
def feast(monkeypatch):
    """Make every d20 show one face."""
    return lambda face: monkeypatch.setattr(KeyedDice, "roll", lambda *_, **__: (face,))


@pytest.mark.parametrize(
    ("example", "migrating", "face", "balance", "fatigue"),
    [
        (EXAMPLE_1, True, 10, "0", 0),
        (EXAMPLE_2, False, 5, "−325", 6),
        (EXAMPLE_2, False, 1, "−375", 7),
    ],
)
async def test_level_up_examples_one_and_two(
    table, feast, example, migrating, face, balance, fatigue
):
    stats, land, supply = example
    await table("gm: /party create name:Exodus system:a5e")
    await table("ash: /character add name:Folk" + f' stats:"{stats}"' * bool(stats))
    await table(f'gm: /gm land set:"{land}"\ngm: /gm adjust change:"supply {supply}"')
    feast(face)
    month = await table("ash: /travel\n" * migrating + "ash: /forage\nash: /camp")
    if fatigue == 7:
        assert "Doomed" in month.to("gm").text
        month = await table("gm: /gm resume")
    assert f"= {balance}" in month.public.text.splitlines()
    public = (await table.stored()).public
    assert (public.stores.supply, public.members[0].condition.fatigue) == (0, fatigue)


async def test_level_up_example_three(table, feast):
    await table(
        """
        gm: /party create name:Pilgrimage system:a5e
        ash: /character add name:Pilgrims count:2
        gm: /gm land set:"quality best, tier 1, winter light, capacity 1"
        gm: /gm adjust change:"supply 1000"
        """
    )
    assert "= 800 before the feast" in (await table("ash: /status")).text
    feast(15)
    assert "1,000 → 900" in (await table("ash: /forage\nash: /camp")).public.text
    feast(1)
    second = (await table("ash: /forage\nash: /camp")).public.text
    assert "900 → 600" in second
    assert "capacity falls to 0" in second
    feast(13)
    third = await table('gm: /gm land set:"winter harsh"\nash: /forage\nash: /camp')
    assert "600 → 250" in third.public.text
    assert "−4" in third.public.text


@pytest.mark.parametrize("game", ["gurps", "dnd5e", "pf2e", "a5e"])
async def test_cards_for_two_hundred_fit_a_phone(table, game):
    await table.quiet_party(game, players=["ash"])
    await table("gm: /character add name:Survivor npc:true count:199")
    assert "200" in (await table("bryn: /character add name:Bryn")).refusal("bryn")
    food = {"gurps": "meals 300", "dnd5e": "food 50", "pf2e": "rations 100", "a5e": "supply 0"}[
        game
    ]
    await table(f'gm: /gm adjust change:"{food}"')
    cards = await table("gm: /travel\ngm: /camp\nash: /status\nwait 1d")
    for seen in cards.seen_by("ash"):
        assert len(seen.text) < 900
        assert len(seen.text.splitlines()) < 20
    assert len((await table("ash: [Why?]")).text) < 4_300


@pytest.mark.parametrize(
    ("game", "line", "takes"),
    [
        ("pf2e", "ash: /travel pace:fast", "Speed"),
        ("pf2e", "ash: /forage method:hunt", "Subsist"),
        ("pf2e", 'ash: /character set stats:"HT 12"', "Fortitude"),
        (
            "pf2e",
            'gm: /party set options:"hiking expanded"',
            "this game takes, with commas between: scenes",
        ),
        ("a5e", "ash: /travel hours:4", "crawl"),
        ("a5e", "gm: /danger level:2", "quality"),
        ("a5e", "gm: /gm table", "no encounters"),
        ("gurps", "ash: /travel pace:crawl", "slow"),
    ],
)
async def test_a_word_from_another_game_is_told_what_this_one_takes(table, game, line, takes):
    await table.quiet_party(game)
    assert takes in (await table(line)).refusal(line.split(":")[0])


@pytest.mark.parametrize(
    ("game", "typed", "offered"), [("gurps", "for", "forest"), ("a5e", "qual", "quality best")]
)
async def test_autocomplete_speaks_the_partys_own_game(table, game, typed, offered):
    await table.quiet_party(game)
    gm, channel = table.person("gm"), table.channel("party")
    land = await gm.autocomplete(channel, "gm land", "set", typed)
    legs = await gm.autocomplete(channel, "gm route", "legs", f"5 mi; 9 mi {typed}")
    assert offered in [choice["value"] for choice in land]
    assert f"5 mi; 9 mi {offered}" in [choice["value"] for choice in legs]
