"""Writes docs/reference.md from the command tree, the phrase models and the limits."""

import re
from itertools import groupby
from pathlib import Path

from discord import app_commands

from bot.cogs import COGS
from rules import limits
from rules.games.registry import GAMES

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"

OPENING = """\
# Reference

`make reference` writes this page from the code. The [glossary](glossary.md) explains its words.

- [Commands](#commands)
- [Phrases](#phrases): {games}
- [Limits](#limits)

## Commands

Options in **bold** are required.
"""
PHRASES = """\
## Phrases

Everything here can also be set by menus, which a command shows if you leave its phrase out.

A phrase is a list of terms with commas between, in any order and case. A term is usually a key and
a value: `HT 12`, `HT: 12`, `ht=12`, `HT12` and `Survival-13` all work, as does `good road` for
`road good`.

- A value that only one key takes can stand alone, such as `forest` for `biome forest`.
- A key that is on or off is switched on by its name, as in `rain`, and off by `rain off`.
- `none` or `off` clears a value that is optional.
- A dash is a minus only where the value can be negative. In GURPS stats, a sign
  [changes a level](files.md#changing-a-stat).
- Naming a biome sets some other terms for you, and the rest of the phrase can override them.
- A leg of `/gm route` is a distance in `mi`, `km` or `hexes`, followed by land terms.
- `/party set` also takes the orders that are for the whole party, such as `pace`.

If one term is wrong or repeated, the whole phrase is refused and nothing changes.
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
    "A player's characters in a party, unless the GM gives more": limits.CHARACTERS_PER_PLAYER,
    "Times a player can join, leave, give or stock up in a day": limits.ERRANDS_A_DAY,
    "People waiting to join a party": limits.APPLICANTS,
    "Players in a party's lifetime": limits.PEOPLE_PER_PARTY,
    "A person's parties in their own threads": limits.PARTIES_IN_OWN_THREADS,
    "Parties on a server": limits.PARTIES_PER_SERVER,
    "Legs in a route": limits.LEGS,
    "Miles in a leg": limits.LEG_MILES,
    "Days in one `/travel` or `/camp`": limits.TRAVEL_DAYS,
    "Turns in one `/forecast`": limits.FORECAST_TURNS,
    "Steps of undo": limits.UNDO_STEPS,
    "MiB in an upload": limits.UPLOAD_BYTES // 2**20,
    "MiB in an export, unpacked": limits.UNPACKED_BYTES // 2**20,
    "Journal entries in an export": limits.EXPORTED_PAGES,
}
OTHER_LIMITS = """\
[Sheets and dice](files.md#limits), [encounter tables](tables.md#limits), [maps](maps.md#limits) and
[map files](map-files.md#limits) have their limits on their own pages.
"""


def anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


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
        slots = getattr(system.phrases, topic).slots
        repeated = system.phrases.orders.slots if topic == "options" else ()
        yield f"#### {heading}\n"
        yield terms(slot for name, slot in slots.items() if name not in repeated)


def terms(slots):
    alike = groupby(slots, lambda slot: (slot.takes, slot.term.help))
    rows = [[", ".join(f"`{slot.key}`" for slot in group), *about] for about, group in alike]
    return table(["Key", "Takes", "Means"], rows)


def page():
    games = ", ".join(f"[{system.title}](#{anchor(system.title)})" for system in GAMES.values())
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
        OTHER_LIMITS,
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
