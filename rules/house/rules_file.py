"""House rules as a TOML file, which one table can pass to another."""

import json
import tomllib
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules import limits
from rules.core.numbers import Number
from rules.errors import Refusal
from rules.house.draft import Draft
from rules.text import quoted
from rules.uploads.decoding import decode

_AGAIN = "Download this party's file with /party rules, change it, and send that."
_PREFACE = """\
# House rules for {title}. Send this file with /party rules file: to play by them.
# It replaces all of a party's house rules. A line that starts with # changes nothing:
# take the # off a number's line, and give it a new value.
"""


def write(draft: Draft) -> str:
    """List every number, with those that are as in the text commented out."""
    lines = [_PREFACE.format(title=draft.game.title), f'game = "{draft.game.key}"', "", "[terrain]"]
    lines += [f"{_string(name)} = {_string(draft.definition(name))}" for name in draft.terrains]
    lines += [] if draft.terrains else ['# "shroom forest" = "forest, speed 40%"']
    lines += ["", "[numbers]"]
    for chapter, numbers in groupby(draft.names.numbers, key=lambda number: number.chapter):
        lines += ["", f"# ---- {chapter} ----", *(_line(draft, number) for number in numbers)]
    return "\n".join(lines) + "\n"


def _line(draft: Draft, number: Number) -> str:
    value = number.show(draft.value(number))
    line = f"{_string(number.name)} = {_string(value) if number.percent else value}"
    if number.path in draft.numbers:
        line = f"{line}  # {number.takes}; the text has {number.show(number.text)}"
    else:
        line = f"# {line}  # {number.takes}"
    return line.replace("−", "-")


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def parse(data: bytes) -> dict[str, Any]:
    if len(data) > limits.RULES_FILE_BYTES:
        raise Refusal(f"A file of rules can have {limits.RULES_FILE_BYTES // 2**10} KiB. {_AGAIN}")
    # Phones and word processors curl the quotes, and a chat puts a fence round the text.
    text = unicodedata.normalize("NFKC", decode(data)).translate(str.maketrans("“”−", '""-'))
    lines = ("" if line.startswith("```") else line for line in text.splitlines())
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        cause = (
            str(error)[:120] if isinstance(error, tomllib.TOMLDecodeError) else "Too long a value"
        )
        raise Refusal(
            f"That file is not valid TOML. {cause}. Each line must be like "
            '"a name" = 3 or "a name" = "40%", and give its name once.'
        ) from None


def apply(draft: Draft, document: dict[str, Any]) -> None:
    """Replace all the rules with a file's."""
    game, document = draft.game, {key.casefold(): value for key, value in document.items()}
    if not document:
        raise Refusal(f"That file holds no rules, and names no game. {_AGAIN}")
    if str(named := document.pop("game", game.key)).casefold() != game.key:
        raise Refusal(f"That file is for {quoted(str(named))}, and this party plays {game.title}.")
    draft.clear()
    terrains = document.pop("terrain", None) or document.pop("terrains", {})
    if not isinstance(terrains, dict) or not all(isinstance(t, str) for t in terrains.values()):
        raise Refusal('Under [terrain], each line must be like "mire wood" = "forest, speed 40%".')
    for name, phrase in terrains.items():
        draft.define(name, phrase)
    done: set[Number] = set()
    for name, value in _settings(document):
        if (number := draft.names.find(name)) in done:
            raise Refusal(f"That file sets {quoted(number.name)} twice. Give it once.")
        done.add(number)
        draft.set(number, value)


def _settings(document: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for heading, table in document.items():
        for name, value in table.items() if isinstance(table, dict) else [("", table)]:
            words = name if heading == "numbers" else f"{heading} {name}".strip()
            if not isinstance(value, str | int | float) or isinstance(value, bool):
                raise Refusal(f"In that file, {quoted(words)} is not a single number. {_AGAIN}")
            yield words, str(value)
