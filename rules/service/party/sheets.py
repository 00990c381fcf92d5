"""Where a sheet comes from: a template, typed stats, or a character builder's file."""

from collections.abc import Sequence
from pathlib import PurePath

from rules import limits
from rules.core import roster
from rules.core.game import SheetReading
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service.answers import File
from rules.service.party.open_party import OpenParty
from rules.text import clean, listing, quoted, unquoted
from rules.uploads.decoding import read_json


def typed(party: OpenParty, name: str, template: str | None, stats: str | None) -> SheetReading:
    game = party.game
    sheet = roster.new_sheet(game)
    game.phrases.stats.apply(game.phrases.stats.parse(_template(party, template)), sheet)
    changes, ignored = roster.read_stats(game, stats or "")
    game.phrases.stats.apply(changes, sheet, public=party.public)
    return SheetReading(name, sheet, no_bearing(ignored))


def no_bearing(ignored: Sequence[str]) -> list[str]:
    return [f"No bearing on travel: {', '.join(map(clean, ignored))}."] if ignored else []


def read_file(game_key: str, data: bytes) -> SheetReading:
    """This may be run in a worker."""
    document, game = read_json(data), GAMES[game_key]
    file = game.characters.file
    if not (file and file.recognises(document)):
        for other in GAMES.values():
            if other.characters.file and other.characters.file.recognises(document):
                raise Refusal(
                    f"That is a {other.title} sheet, and this party plays {game.title}. "
                    "Start from a template, or import it in a party of its own game."
                )
    if file is None:
        raise Refusal(f"{game.title} has no sheet files. Use /character add with stats.")
    return file.read(document)


def name_on(reading: SheetReading, file: File) -> str:
    name = reading.name
    if not name:
        name = clean(PurePath(file.name).stem)
        reading.notes.append("The sheet has no name, so I used the file's.")
    if len(name) > limits.NAME_LENGTH:
        reading.notes.append(f"I cut the name to {limits.NAME_LENGTH} characters.")
    return name[: limits.NAME_LENGTH]


def _template(party: OpenParty, name: str | None) -> str:
    templates = party.game.characters.templates
    if name is None:
        return ""
    if (template := templates.get(unquoted(name).casefold())) is None:
        raise Refusal(
            f"{party.game.title} has no template {quoted(name)}. It has {listing(templates)}."
        )
    return template.stats
