"""Today's stored shapes, as JSON schemas."""

from rules.core.numbers import numbers_in
from rules.formats.codec import Stored
from rules.games.registry import GAMES
from rules.service import export_file
from rules.service.party import stored


def shapes():
    single = [s for s in (*vars(stored).values(), export_file.EXPORT) if isinstance(s, Stored)]
    found = {s.shape: _bare(s.schema()) for s in single}
    found |= {f"party {game}": _bare(s.schema()) for game, s in stored.PARTIES.items()}
    # House rules are stored by a number's path, and must stay within its bounds.
    for key, game in GAMES.items():
        found[f"numbers {key}"] = {n.path: [n.low, n.high] for n in numbers_in(game.book).values()}
    return found | {f"agenda {key}": sorted(game.day.steps) for key, game in GAMES.items()}


def _bare(schema):
    """Leave out all that is not stored: descriptions, and the names of classes."""
    definitions = schema.get("$defs", {})

    def walk(node, within):
        if isinstance(node, list):
            return [walk(item, within) for item in node]
        if not isinstance(node, dict):
            return node
        kept = {
            key: walk(value, within)
            for key, value in node.items()
            if key not in ("$defs", "$ref")
            and not (key in ("title", "description") and isinstance(value, str))
        }
        if name := node.get("$ref", "").rpartition("/")[2]:
            kept |= (
                {"recursive": True} if name in within else walk(definitions[name], {*within, name})
            )
        return kept

    return walk(schema, set())
