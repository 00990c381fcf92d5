import pytest

from rules.core.game import Plan
from rules.core.state import Scene
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service import actions, presses
from rules.service.actions import day as day_actions
from rules.service.actions import forecast as forecast_actions
from rules.service.actions import party as party_actions
from rules.service.actions import screen as screen_actions
from rules.service.buttons import Moment, read_id, write_id
from rules.service.commands import characters, parties, play, roles
from rules.service.presses import press

# As the first release wrote them, on day 2 of party 1.
RELEASED = {
    "why:1:1-2": day_actions.Why(1, 2),
    "travel:1:2": day_actions.Travel(),
    "forage:1:2": day_actions.Forage(),
    "camp:1:2": day_actions.Camp(),
    "camp-again:1:2-0": day_actions.CampAgain(rest=False),
    "camp-again:1:2-1": day_actions.CampAgain(rest=True),
    "journal:1:4": day_actions.ReadJournal(4),
    "journal-file:1:": day_actions.DownloadJournal(),
    "forget:1:": party_actions.ForgetMe(),
    "pick:1:1152921504606846976": party_actions.PickParty(2**60),
    "resume:1:2.3.Ambush: half-way": screen_actions.Resume(),
    "skip:1:2.3.Ambush: half-way": screen_actions.SkipScene(),
    "fudge:1:2.0:noon skip, foes: -1": screen_actions.Fudge("noon skip, foes: -1"),
    "screen:1:": screen_actions.MoreFudges(),
    "reveal:1:1-6-5-00ff00ff00ff00ff": forecast_actions.PostReveal(1, 6, "00ff00ff00ff00ff"),
    "keep:1:": party_actions.KeepParty(),
    "delete:1:": party_actions.AskToDelete(),
}


@pytest.fixture
def state():
    state = GAMES["gurps"].new_party("Greyford Road", "0" * 32)
    state.public.day = 2
    state.secret.scenes = [Scene(number=3, kind="pause", title="Ambush: half-way", lines=[])]
    return state


@pytest.mark.parametrize(("custom_id", "action"), RELEASED.items())
def test_a_released_id_is_read_and_written_as_it_was(state, custom_id, action):
    now = Moment(1, state.public, state.secret, reveals=5)
    read, party_id, stamp = read_id(custom_id)
    assert (read, party_id, stamp is None) == (action, 1, action.scope == "any time")
    if stamp:
        now.require_current(stamp, "day")
    assert write_id(now.button("Label", action)) == custom_id


@pytest.mark.parametrize("custom_id", ["", "dance:1:", "why:1:3", "why:1:a-b", "keep:1:2"])
def test_an_id_that_no_action_wrote_is_refused(custom_id):
    with pytest.raises(Refusal, match="no longer works"):
        read_id(custom_id)


@pytest.mark.parametrize("action", [screen_actions.Resume(), screen_actions.Fudge("reroll")])
def test_a_players_button_cannot_be_stamped_with_a_secret(state, action):
    with pytest.raises(ValueError, match="may not know"):
        Moment(1, state.public).button("Label", action)


async def test_every_action_does_something(service, by):
    own = {a for a in actions.ACTIONS.values() if a.__module__.startswith(actions.__name__)}
    assert own
    assert own <= presses._USE_CASES.keys()
    assert (await press(service, by(), "privacy:0:")).private.title == "Privacy policy"
    for custom_id, action in RELEASED.items():
        if action == party_actions.ForgetMe():
            assert "erased" in (await press(service, by(), custom_id)).private.lines[0]
            continue
        with pytest.raises(Refusal, match=r"party is gone|question is closed"):
            await press(service, by(), custom_id)


async def test_a_damaged_document_stops_play_but_not_forget_me_and_is_left_as_it_is(service, by):
    await parties.create(service, by(), "Greyford Road", "gurps")
    await characters.add(service, by(2), "Ash")
    async with service.database.write() as store:
        row = await store.party(1)
        row.document = "{"
        store.save_party(row, ["document"])

    with pytest.raises(Refusal, match="damaged"):
        await play.travel(service, by(), Plan())
    await roles.forget(service, by(2))
    (button,) = (await roles.forget(service, by())).private.buttons
    await press(service, by(), write_id(button))

    async with service.database.read() as store:
        assert await store.parties_seating(1) == await store.parties_seating(2) == []
        assert (await store.party(1)).document == "{"
