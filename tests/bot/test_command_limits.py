"""The commands that the real process syncs, against Discord's limits."""

import asyncio
import re

import pytest

from tests.process.host import hosting

SUBCOMMANDS, STRING = (1, 2), 3


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    async def sync():
        async with hosting(tmp_path_factory.mktemp("host")) as host:
            await host.run()
            return host.discord.commands

    return asyncio.run(sync())


def parts(nodes):
    for node in nodes:
        yield node
        yield from parts(node.get("options", []))


def test_names_and_descriptions_fit(commands):
    for part in parts(commands):
        assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"]), part
        assert 1 < len(part["description"]) <= 100, part
        # discord.py cuts a long description short, and fills a missing one, with this.
        assert not part["description"].endswith("…"), part
        for choice in part.get("choices", []):
            assert max(len(choice["name"]), len(str(choice["value"]))) <= 100, part


def test_no_list_is_too_long_or_out_of_order(commands):
    assert 10 < len(commands) <= 100
    for part in parts(commands):
        options = part.get("options", [])
        assert max(len(options), len(part.get("choices", []))) <= 25, part
        assert len({option["name"] for option in options}) == len(options), part
        assert len({option["type"] in SUBCOMMANDS for option in options}) <= 1, part
        required = [option.get("required", False) for option in options]
        assert required == sorted(required, reverse=True), part
        assert not (part.get("choices") and part.get("autocomplete")), part


def test_each_top_level_command_is_within_8000_characters(commands):
    for command in commands:
        named = [item for part in parts([command]) for item in (part, *part.get("choices", []))]
        texts = (
            str(item.get(key, "")) for item in named for key in ("name", "description", "value")
        )
        assert sum(map(len, texts)) <= 8_000, command["name"]


def test_every_free_text_option_has_a_length_limit(commands):
    for option in parts(commands):
        if option["type"] == STRING and not option.get("choices"):
            assert 1 <= option["max_length"] <= 6_000, option


def test_commands_are_offered_only_in_servers(commands):
    assert all(command["contexts"] == [0] for command in commands)


def test_the_picker_says_what_each_game_is_for(commands):
    (system,) = (part for part in parts(commands) if part["name"] == "system")
    named = {choice["value"]: choice["name"] for choice in system["choices"]}
    assert "Only for tribes" in named["a5e"]
    assert [key for key, name in named.items() if "D&D" in name] == ["dnd5e"]
