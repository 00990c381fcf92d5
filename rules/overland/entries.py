"""What becomes of a table's entry when it is drawn: its links are followed and its dice rolled."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import count

from rules import limits
from rules.core.dice import Dice
from rules.core.tables import PROMPT_LENGTH, Prompt, Table
from rules.phrases.terms import squash
from rules.text import cut

# Finds one of the party's tables by its name.
Lookup = Callable[[str], Table | None]

LINK = re.compile(r"\[\[([^\[\]]{1,200})\]\]")
_POOL = r"\d{0,3}d(?:\d{1,4}|%)"
_ROLL = re.compile(
    rf"(?<![\w/#])(?P<sum>{_POOL}(?:(?: ?\+ ?|[-−–]| [-−] )(?:{_POOL}|\d{{1,4}}(?!\w))){{0,5}})"
    r"(?: ?[x×*] ?(?P<times>\d{1,3}(?:,\d{3})+|\d{1,6}))?(?![\w%])",
    re.IGNORECASE | re.ASCII,
)
_TERM = re.compile(r"([-−–]?) ?(?:(\d*)d(\d+|%)|(\d+))", re.IGNORECASE)
# Dice that the GM rolls in the scene, such as "2d6 fire damage" or "roll 1d6".
_FOR_LATER = re.compile(r"\)?(?: [a-z]+)? (?:damage|dmg|hp|hit points)\b", re.IGNORECASE)
_INSTRUCTION = re.compile(r"\broll(?:s|ing)?(?: an?)? $", re.IGNORECASE)
_DEEPEST = 5
_MOST_LINKS = 20
_MOST_ROLLS = 20
# A keyed throw has 512 bits, which is too few for a hundred large dice.
_HANDFUL = 25


def by_name(tables: Mapping[str, Table]) -> Lookup:
    """Look tables up whatever their case and punctuation. "Undead" also finds "Fen: Undead"."""
    known = {squash(name.rpartition(": ")[2]): table for name, table in tables.items()}
    known |= {squash(name): table for name, table in tables.items()}
    known.pop("", None)
    return lambda name: known.get(squash(name))


def draw(table: Table, lookup: Lookup, dice: Dice, purpose: str) -> Prompt:
    """Draw an entry as the GM will read it. The same keyed dice and purpose give the same one."""
    prompt = follow_links(table.draw(dice, purpose), table, lookup, dice, purpose)
    return prompt.model_copy(update={"text": roll_dice(prompt.text, dice, purpose)})


def follow_links(prompt: Prompt, table: Table, lookup: Lookup, dice: Dice, purpose: str) -> Prompt:
    """Put a draw from each linked table in its link's place, but never from a table on the way."""
    numbers = count()

    def follow(prompt: Prompt, path: tuple[Table, ...]) -> Prompt:
        drawn = [prompt]

        def replace(link: re.Match[str]) -> str:
            target, number = _target(link[1], lookup), next(numbers)
            if target is None or target in path or len(path) > _DEEPEST or number >= _MOST_LINKS:
                return link[1].replace("#", ": ").strip(": ")
            drawn.append(follow(target.draw(dice, f"{purpose} link {number}"), (*path, target)))
            return drawn[-1].text

        text = cut(LINK.sub(replace, prompt.text).strip() or prompt.text, PROMPT_LENGTH)
        # What an entry says of its foes outranks what the linked ones say.
        known = {
            trait: next((value for each in drawn if (value := getattr(each, trait))), None)
            for trait in ("kind", "perception", "stealth")
        }
        name = next((each.name for each in drawn if each.name), "")
        hostile = any(each.hostile for each in drawn)
        return prompt.model_copy(update={"text": text, "name": name, "hostile": hostile, **known})

    return follow(prompt, (table,))


def roll_dice(text: str, dice: Dice, purpose: str) -> str:
    """Turn "2d4 wolves" into "5 (2d4) wolves". Dice past the limits of /roll stay as written."""
    throws = count()

    def replace(roll: re.Match[str]) -> str:
        terms = _TERM.findall(roll["sum"].replace("%", "100"))
        pools = [(int(size or 1), int(sides)) for _, size, sides, _ in terms if sides]
        if (
            _FOR_LATER.match(text, roll.end())
            or _INSTRUCTION.search(text, 0, roll.start())
            or sum(size for size, _ in pools) > limits.ROLL_DICE
            or not all(size and 2 <= sides <= limits.DIE_SIDES for size, sides in pools)
        ):
            return roll[0]
        total = 0
        for minus, size, sides, number in terms:
            value = int(number or _throw(int(size or 1), int(sides), dice, purpose, throws))
            total += -value if minus else value
        total = max(total, 0) * int((roll["times"] or "1").replace(",", ""))
        is_bracketed = text[: roll.start()].endswith("(") and text[roll.end() :].startswith(")")
        return f"{total:,} on {roll[0]}" if is_bracketed else f"{total:,} ({roll[0]})"

    return cut(_ROLL.sub(replace, text, count=_MOST_ROLLS), PROMPT_LENGTH)


def missing_links(table: Table, lookup: Lookup) -> list[str]:
    """Name the links in a table that lead to none of the party's tables."""
    return [name for name in _links(table) if _target(name, lookup) is None]


def linked(table: Table, lookup: Lookup) -> list[Table]:
    return [target for name in _links(table) if (target := _target(name, lookup))]


def _links(table: Table) -> list[str]:
    return list(dict.fromkeys(name for row in table.rows for name in LINK.findall(row.text)))


def _target(name: str, lookup: Lookup) -> Table | None:
    """In "Fen#Undead" the table is Undead, on a page called Fen."""
    return lookup(name) or lookup(name.rpartition("#")[2])


def _throw(size: int, sides: int, dice: Dice, purpose: str, throws: Iterator[int]) -> int:
    handfuls = (min(_HANDFUL, size - thrown) for thrown in range(0, size, _HANDFUL))
    return sum(sum(dice.roll(n, sides, f"{purpose} number", nth=next(throws))) for n in handfuls)
