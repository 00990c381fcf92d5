"""What is timed. Each line is `label | play script line`; a line with no label only prepares."""

import re
from dataclasses import dataclass

from discord import app_commands

from bot.cogs import COGS
from bot.demo.script import Slash, read_line
from rules.service.actions import ACTIONS
from tests.bench.games import WORDS

# The tour's first lines only warm the database's caches, which copying the party in has emptied.
_WARMING = 2
# Whatever reads a whole journal is used on a party that has just split off, so that each line asks
# for the same thing however old the party is. SLOW has those on the party itself.
TOUR = """
                   | gm: /gm land set:"{quiet}"
                   | ash: /help
/gm route          | gm: /gm route to:Greyford legs:"{legs}"
/travel            | ash: /travel
/forage            | ash: /forage
/camp              | gm: /camp
[why]              | ash: [Why?]
[travel]           | ash: [Travel]
[forage]           | ash: [Forage]
[camp]             | gm: [Camp]
/camp twice        | gm: /camp
[camp-again]       | gm: [Camp again]
/travel days:3     | gm: /travel days:3
/status            | ash: /status
/journal           | ash: /journal
[journal]          | ash: [Earlier]
/recap             | ash: /recap
/help              | ash: /help
/roll              | ash: /roll dice:"3d vs 12"
/roll secret       | ash: /roll dice:2d20kh1+5 secret:true
/danger            | gm: /danger
[screen]           | gm: [{more}]
[fudge]            | gm: [Reroll]
/gm fudge          | gm: /gm fudge set:reroll
/gm pause          | gm: /gm pause
[resume]           | gm: [Resume]
                   | gm: /gm pause
[skip]             | gm: [Skip]
/gm undo           | gm: /gm undo
/gm resume         | gm: /gm resume
/gm reveal         | gm: /gm reveal
/gm land           | gm: /gm land set:"{land}"
/gm adjust         | gm: /gm adjust change:"{adjust}"
/orders            | ash: /orders set:"{orders}"
/orders listing    | ash: /orders
/character show    | ash: /character show
/character set     | ash: /character set stats:"{stats}"
/character set all | gm: /character set stats:"{stats}" character:all
/character import  | ash: /character import sheet:small.{sheet} character:Ash
/character give    | gm: /character give character:Cole to:bryn
/character remove  | gm: /character remove character:Cole
/character add     | cole: /character add name:Corin template:scout
/party set         | gm: /party set options:"recap 18:00, timezone Europe/Berlin"
/party roles       | gm: /party roles gm_channel:#screen
/party claim       | admin: /party claim
[keep]             | gm: [Keep]
/party split       | gm: /party split members:Bryn channel:#side name:Scouts
                   | gm in #screen: /danger
[pick]             | gm in #screen: [Greyford Road]
/journal file      | gm in #side: /journal file:true
                   | gm in #side: /journal
[journal-file]     | gm in #side: [Download]
/party export      | gm in #side: /party export
/party delete      | gm in #side: /party delete
[delete]           | gm in #side: [Delete]
/party restore     | gm in #side: /party restore
/party move        | gm in #side: /party move channel:#ford
/party merge       | gm in #ford: /party merge into:#party
/party create      | gm in #side: /party create name:Newcomers system:{game}
/gm table          | gm: /gm table biome:forest kind:{kind}
/gm check          | gm: /gm check what:{check}
/party forget-me   | dara: /party forget-me
                   | gm: /party forget-me
[forget]           | gm: [Forget me anyway]
"""

# Work that goes to another process, or that grows with a file or with the whole journal.
SLOW = """
                              | gm: /travel days:2
/status with its picture      | ash: /status
/gm reveal with its picture   | gm: /gm reveal
[reveal]                      | gm: [Post]
/journal file, whole          | gm: /journal file:true
/party export, whole          | gm: /party export
/party import, whole          | gm in #side: /party import file:greyford-road.trailwarden.json.gz
/character import 20 KB       | ash: /character import sheet:small.{sheet} character:Ash
/character import 2 MB        | ash: /character import sheet:large.{sheet} character:Ash
/gm table 1,000 rows          | gm: /gm table file:{table}
/danger after that table      | gm: /danger level:{level}
                              | gm: /party delete
[delete], whole               | gm: [Delete]
                              | gm: /party restore
                              | gm: /party split members:Bryn channel:#ford
/party merge, whole           | gm: /party merge into:#ford
"""

FORECASTS = """
/forecast, no route   | ash: /forecast
                      | gm: /gm route to:Greyford legs:"{short}"
/forecast, GM's route | gm: /forecast
"""


@dataclass(frozen=True)
class Typing:
    """The GM asks for suggestions."""

    command: str
    option: str
    person: str = "gm"
    channel: str = "party"

    @property
    def typed(self):
        return "12 mi s" if self.option == "legs" else "s"


def steps(script, game):
    """Return a script as (label, act). The tour opens with every autocomplete in the tree."""
    words, found = WORDS[game] | {"game": game}, []
    for line in script.strip().splitlines():
        label, text = map(str.strip, line.split("|"))
        if words.keys() >= set(re.findall(r"{(\w+)}", text)):
            found.append((label, read_line(text.format_map(words))))
    if script is TOUR:
        found[_WARMING:_WARMING] = [
            (f"typing /{act.command} {act.option}", act) for act in _typings()
        ]
    return found


def require_everything_is_timed():
    timed = {
        f"/{act.command}" if isinstance(act, Slash) else label.partition(",")[0]
        for script in (TOUR, SLOW, FORECASTS)
        for game in WORDS
        for label, act in steps(script, game)
        if label
    }
    wanted = {f"/{command.qualified_name}" for command in _commands()}
    wanted |= {f"[{action}]" for action in ACTIONS}
    if missing := sorted(wanted - timed):
        raise SystemExit(f"Not timed: {', '.join(missing)}. Add a line to tests/bench/scripts.py.")


def _commands():
    everything = (each for cog in COGS for each in cog.__cog_app_commands__)
    for each in everything:
        yield from each.walk_commands() if isinstance(each, app_commands.Group) else [each]


def _typings():
    return [
        Typing(command.qualified_name, parameter.display_name)
        for command in _commands()
        for parameter in command.parameters
        if parameter.autocomplete
    ]
