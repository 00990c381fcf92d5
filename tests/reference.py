"""Writes docs/reference.md from the command tree, the phrase models and the limits."""

from pathlib import Path

from discord import app_commands

from bot.cogs import COGS
from rules import limits
from rules.games.registry import GAMES

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"

OPENING = """\
# Reference

`make reference` writes this page from the code.

- [Commands](#commands)
- [Phrases](#phrases): {games}
- [Limits](#limits)

## Commands

Options in **bold** are required.
"""
PHRASES = """\
## Phrases

A phrase is terms with commas between, in any order and case. A term is a word, or a key and a
value: `HT 12`, `HT: 12`, `ht=12`, `HT12` and `Survival-13` all work, as does `good road` for
`road good`. A value that only one key takes can stand alone. A dash is a minus only where the value
can be negative, and `none` or `off` clears a value that is optional.

One bad or repeated term refuses the whole phrase. A biome's presets apply first, and the other
terms override them. A leg of `/gm route` is a distance in `mi`, `km` or `hexes`, and land terms.
"""
TOPICS = {
    "stats": "Stats (`/character add`, `/character set`)",
    "orders": "Orders (`/orders`)",
    "options": "Options (`/party set`)",
    "land": "Land (`/gm land`, `/gm route`)",
    "adjustments": "Adjustments (`/gm adjust`)",
    "fudges": "Fudges (`/gm fudge`)",
}
LIMITS = {
    "Characters in a name": limits.NAME_LENGTH,
    "Characters in a phrase": limits.PHRASE_LENGTH,
    "Members in a party (Level Up: groups)": limits.MEMBERS,
    "Parties on a server": limits.PARTIES_PER_SERVER,
    "Legs in a route": limits.LEGS,
    "Miles in a leg": limits.LEG_MILES,
    "Days in one `/travel`": limits.TRAVEL_DAYS,
    "Turns in one `/forecast`": limits.FORECAST_TURNS,
    "Steps of undo": limits.UNDO_STEPS,
    "MiB in an upload": limits.UPLOAD_BYTES // 2**20,
    "MiB in an export, unpacked": limits.UNPACKED_BYTES // 2**20,
    "Journal entries in an export": limits.EXPORTED_PAGES,
    "Depth of a sheet's JSON": limits.JSON_DEPTH,
    "Rows in a list on a sheet": limits.SHEET_ROWS,
    "Rows in a table": limits.TABLE_ROWS,
    "Columns in a table": limits.TABLE_COLUMNS,
    "Dice in a `/roll`": limits.ROLL_DICE,
    "Sides on a die": limits.DIE_SIDES,
    "Characters in a `/roll`": limits.ROLL_LENGTH,
}


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines) + "\n"


def commands():
    for cog in COGS:
        for command in cog.__cog_app_commands__:
            yield from command.commands if isinstance(command, app_commands.Group) else [command]


def option(parameter):
    name = (
        f"**`{parameter.display_name}`**" if parameter.required else f"`{parameter.display_name}`"
    )
    choices = ", ".join(str(choice.value) for choice in parameter.choices)
    return f"{name}: {parameter.description}" + f" ({choices})" * bool(choices)


def game(system):
    templates = [[f"`{name}`", t.stats] for name, t in system.characters.templates.items()]
    yield f"### {system.title}\n"
    yield table(["Template", "Stats"], templates)
    for topic, heading in TOPICS.items():
        slots = getattr(system.phrases, topic).slots.values()
        yield f"#### {heading}\n"
        yield table(
            ["Key", "Takes", "Means"], [[f"`{s.key}`", s.takes, s.term.help] for s in slots]
        )


def page():
    anchors = {
        s.title: s.title.lower().replace(" ", "-").replace("(", "").replace(")", "")
        for s in GAMES.values()
    }
    games = ", ".join(f"[{title}](#{anchor})" for title, anchor in anchors.items())
    rows = [
        [f"`/{c.qualified_name}`", c.description, "<br>".join(map(option, c.parameters))]
        for c in commands()
    ]
    parts = [OPENING.format(games=games), table(["Command", "Does", "Options"], rows), PHRASES]
    for system in GAMES.values():
        parts += game(system)
    parts += [
        "## Limits\n",
        table(["Limit", "At most"], [[k, f"{v:,}"] for k, v in LIMITS.items()]),
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
