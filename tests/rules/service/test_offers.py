import asyncio

from rules.core.chart import Chart, KnownPlace
from rules.games.registry import GAMES
from rules.maps.grid import Hex, Layout
from rules.service import presses
from rules.service.answers import Card
from rules.service.commands import characters, parties
from rules.service.views import offers


async def test_simultaneous_presses_leave_every_roll_on_the_card(service, by):
    await parties.create(service, by(), "Race", "dnd5e")
    names = {user: f"Walker{user}" for user in range(2, 10)}
    for user, name in names.items():
        await characters.add(service, by(user), name)
    answers = await asyncio.gather(*(presses.press(service, by(u), "forage:1:1") for u in names))
    edits = [post for answer in answers for post in answer.batches[0].posts]
    assert {post.act for post in edits} == {"edit"}
    newest = max(edits, key=lambda post: post.number).card
    assert all(f"{name} forages" in " ".join(newest.lines) for name in names.values())


def test_a_crowded_map_keeps_its_towns_and_new_places_in_the_menu():
    game, here = GAMES["gurps"], Hex(20, 20)
    public = game.new_party("Crowd", "0" * 32).public
    chart = public.reckoning.chart = Chart(
        layout=Layout.FLAT_EVEN, miles=6, at=here, set_out_from=here
    )
    chart.places = [KnownPlace(Hex(21, row), f"Ruin {row}", "site", "visited") for row in range(40)]
    chart.places += [
        KnownPlace(Hex(60, 60), "Farton", "town", "visited"),
        KnownPlace(Hex(70, 70), "Hearsay", "site", "rumoured"),
    ]
    card = Card()
    offers.add_controls(card, 1, game, public, offers.Possible(move=True))
    labels = [choice.label for choice in card.menus[0].choices]
    assert len(labels) == 25
    assert labels[:2] == ["Farton", "Hearsay"]
    assert {"Ruin 20", "North", "Somewhere else"} <= set(labels)
