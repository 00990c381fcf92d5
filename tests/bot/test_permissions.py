"""Walks the command tree: a command added later must refuse non-GMs, or be listed as open."""

import re

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.demo import controls
from bot.demo.script import Slash
from rules.service.actions import ACTIONS
from tests.tabletop import Messages

OPEN_COMMANDS = {
    *("travel", "camp", "forage", "orders", "roll", "stock"),
    *("status", "journal", "recap", "forecast", "help", "map"),
    *("party create", "party import", "party claim", "party list", "party forget-me"),
    "party rules",
    *(f"character {verb}" for verb in ("add", "import", "set", "show", "give", "remove")),
}
OPEN_BUTTONS = {
    "why",
    "travel",
    "forage",
    "camp",
    "camp-again",
    "journal",
    "journal-file",
    "forget",
    *("privacy", "stock", "members", "accept", "decline", "parties", "remove-idle", "reopen"),
    *("join", "orders", "stay", "go-on", "pace", "course", "forage-as", "forage-anyway"),
    *("plan", "forecast-show", "reckoning", "map", "map-pin", "help", "status"),
    *("panel", "panel-whose", "panel-set", "panel-form", "rename", "sheet-send", "sheet-use"),
    *("more", "forecast", "catch-up", "roll", "pass-days", "stock-for", "turn-back"),
    *("leave-ask", "leave", "make-npc", "offer-to", "whom", "rules", "rules-file"),
}
SAMPLES = {
    Kind.string: "rain",
    Kind.integer: "1",
    Kind.number: "1",
    Kind.boolean: "false",
    Kind.user: "ash",
    Kind.channel: "#screen",
    Kind.attachment: "table.txt",
}
NAMED = {"scale": "6 mi", "terrain": "fin = swamp"}
INTRUDERS = ("ash", "root", "rival")


@pytest.fixture
async def guarded(table):
    """A party in mid-scene, and a player, an administrator and another party's GM."""
    (table.folder / "table.txt").write_text("Wolves\nA ford\n")
    table.person("root", administrator=True)
    table.person("rival", manage_messages=True)
    await table("rival in #other: /party create name:Other system:gurps")
    await table.quiet_party()
    await table('gm: /travel\ngm: /camp\ngm: /gm fudge set:"noon add, evening add"\nash: /travel')
    return table


def gm_commands(table):
    commands = [c for c in table.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    assert {command.qualified_name for command in commands} >= OPEN_COMMANDS
    return [command for command in commands if command.qualified_name not in OPEN_COMMANDS]


def options_for(command, every):
    return {
        p.display_name: str(p.choices[0].value) if p.choices else NAMED.get(p.name, SAMPLES[p.type])
        for p in command.parameters
        if every or p.required
    }


@pytest.mark.parametrize("intruder", INTRUDERS)
async def test_every_gm_command_and_its_autocomplete_refuse_everyone_else(guarded, intruder):
    before = await guarded.stored()
    for command in gm_commands(guarded):
        every = options_for(command, True)
        # /gm map refuses “use” with most other options, whoever asks.
        alone = [{"use": every.pop("use")}] if "use" in every else []
        for options in (options_for(command, False), every, *alone):
            if intruder != "root":
                options.update({k: v.replace("#screen", "#lobby") for k, v in options.items()})
                options.pop("gm_channel", None)
            act = Slash(intruder, "party", command.qualified_name, options)
            reply = Messages(await guarded.play(act)).refusal(intruder)
            assert "Only this party's GM" in reply or "No party of yours" in reply, act
        for parameter in filter(lambda p: p.autocomplete, command.parameters):
            offered = await guarded.person(intruder).autocomplete(
                guarded.channel("party"), command.qualified_name, parameter.display_name, ""
            )
            assert offered == [], (command.qualified_name, parameter.name)
    assert await guarded.stored() == before


async def test_every_gm_command_answers_its_gm_privately(guarded):
    for command in gm_commands(guarded):
        person, channel = guarded.person("gm"), guarded.channel("party")
        if all(not p.required or p.type is Kind.string for p in command.parameters):
            result = await person.slash(
                channel, command.qualified_name, **options_for(command, False)
            )
            assert result.ephemeral, command.qualified_name


@pytest.mark.parametrize("intruder", INTRUDERS)
async def test_every_gm_button_refuses_everyone_else(guarded, intruder):
    table = guarded
    shown = await table("gm: /danger\ngm: /party delete\ngm: /gm reveal\nroot: /party claim")
    shown += await table("eve: /character add name:Eve")
    shown += await table("gm: /gm check what:Survival\n" * 2)
    await table("gm in #north: /party create name:North system:a5e")
    await table(
        "gm: /party roles gm_channel:#screen\ngm in #north: /party roles gm_channel:#screen"
    )
    shown += await table("gm in #screen: /danger")
    buttons = [b for seen in shown for b in controls.buttons(seen.source.components)]
    by_action = {button["custom_id"].split(":")[0]: button for button in buttons}
    # Those that no card here offers are made up, with 1 for each part of the id.
    for action in ACTIONS.keys() - by_action.keys():
        argument = re.sub(r"{\w+}", "1", ACTIONS[action].layout)
        by_action[action] = by_action["keep"] | {"custom_id": f"{action}:2:{argument}"}
    assert by_action.keys() >= OPEN_BUTTONS
    by_action = {a: b for a, b in by_action.items() if not (a in OPEN_BUTTONS or "test-" in a)}

    before, let_through = await table.stored(), {}
    for action, button in by_action.items():
        # As if it had reached a channel that the intruder can read.
        exposed = table.simulator.env.backend.create_message(
            table.channel("party").id,
            table.bot.user.id,
            "",
            components=[{"type": 1, "components": [button]}],
        )
        table.collect()
        await table.person(intruder).click(table.simulator.handle(exposed), label=button["label"])
        reply = Messages(table.collect()).refusal(intruder)
        if not ("Only this party's GM" in reply or "is for the GM" in reply):
            let_through[action] = reply
    assert not let_through
    assert await table.stored() == before


async def test_a_party_whose_gm_has_left_can_be_claimed_with_manage_server(table):
    await table.quiet_party()
    table.person("root", manage_guild=True)
    table.guild.remove_member(table.person("gm"))
    assert "Manage Server" in (await table("ash: /party claim")).refusal("ash")
    assert "now the GM" in (await table("root: /party claim")).to("root").text
    assert "briefing" in (await table("root: /danger")).text


async def test_a_present_gm_gets_seven_days_notice_and_can_keep_the_party(table):
    await table.quiet_party()
    table.person("root", manage_guild=True)
    assert "asks to take over" in (await table("root: /party claim")).public.text
    await table("wait 6d")
    assert "24 more hours" in (await table("root: /party claim")).refusal("root")
    await table("gm: [Keep]\nwait 2d")
    assert "asks to take over" in (await table("root: /party claim")).public.text
    await table("wait 7d\nroot: /party claim")
    assert "Only this party's GM" in (await table("gm: /danger")).refusal("gm")


async def test_a_moved_party_plays_and_posts_in_its_new_channel(table):
    await table.quiet_party()
    moved = await table("gm: /party move channel:#north")
    assert [seen.channel for seen in moved.public] == ["#north", "#party"]
    assert f"<#{table.channel('north').id}>" in moved.public[1].text
    assert "no party" in (await table("ash: /travel")).refusal("ash")
    assert {seen.channel for seen in await table("wait 1d")} == {"#north"}
