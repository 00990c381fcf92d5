"""Read `stats`: a phrase, or a stat block pasted from a book, a forum or a character builder."""

import re

from rules.errors import Refusal
from rules.games.gurps import abilities
from rules.games.gurps.sheet import STATS, Sheet
from rules.games.gurps.sheets.levels import TYPED_STATS
from rules.games.gurps.sheets.printed_names import ATTRIBUTES, is_skill, slot_for, take
from rules.phrases.terms import squash
from rules.phrases.vocabulary import Changes, normalise, split_terms
from rules.text import quoted

_COST = r"[\[{] ?[+-]?\d[^\]}]{0,20}[\]}]"
_SECTION = (
    r"(?:(?:Primary|Secondary|Background) )?(?:Attributes|Characteristics|Traits|Advantages"
    r"|Disadvantages|Perks|Quirks|Features|Skills|Techniques|Spells)"
)
_BASE = r"(?:ST|DX|IQ|HT|Per|Will)"
_RELATIVE = rf"{_BASE}(?: ?[+-] ?\d\d?)?"
_DIFFICULTY = rf"\((?:(?:{_BASE}|M|P)/)?(?:E|A|H|VH|WC)\)"
_HEADING = rf"(?i:\b{_SECTION} ?(?:\([^()]{{0,20}}\))?:)"
_MARKS_OF_A_BLOCK = re.compile(
    rf"{_COST}|{_HEADING}|\bST:? \d.{{0,300}}(?:\b(?:Will|Dodge|Speed):? \d|[a-z)]-\d)"
)
# Applied in order, these leave one item between each pair of semicolons. Discord turns pasted
# line breaks into spaces, so the items' own shapes have to show where they end.
_TIDYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # A forum's tags, and a terminal's colour codes that have lost their escape character.
        (r"(?i)[*†‡§_]|\[/?[biu]\]|\[[\d;]{0,20}m(?<=\dm)", ""),
        (r"[|•·◦▪●‣]", ";"),
        # A bullet, unlike the dash in "Hiking - 12", comes before a name.
        (r"(?:^|(?<=[ ;:]))[-+>] ?(?=[A-Z][a-z])", ";"),
        # Later numbers are for other parts of the body.
        (r"(\bDR:? \d+)(?:[,./] ?\d+)+", r"\1"),
        (r"\b((?:Unf|F)it), Very\b(?! \w)", r"Very \1"),
        # Hiking (A) HT+1 [4]-13
        (rf"(?<=[a-z)\d]) (?:{_DIFFICULTY} ?)?(?:{_RELATIVE} ?)?{_COST} ?[-=] ?(?=\d)", "-"),
        # Hiking (HT/A) [4] 13
        (rf"(?<=[a-z)]) (?:{_DIFFICULTY} ?)?{_COST} (?=\d\d?(?:[;,.]| [A-Z(]|$))", "-"),
        # Hiking HT/A - HT+1 13 [4]
        (rf" {_BASE}/(?:E|A|H|VH) (?:- )?(?:{_RELATIVE} )?(?=\d)", "-"),
        (rf" ?{_DIFFICULTY}(?: {_RELATIVE}(?!\w))?| ?\({_RELATIVE}\)", ""),
        (_COST, ";"),
        (rf"{_HEADING}|\b{_SECTION}(?= [A-Z]| ?[,;])", ";"),
        (r"\.(?= |[A-Z])|(?<=[\d)]) (?=[A-Z])(?![^()]{0,80}\))|(?<=N/A) ", ";"),
        (r"(?<!Striking)(?<!Lifting)(?<!Arm) (?=ST:? \d)", ";"),
    )
]
# What people type as their sheet has it, though it makes no difference here.
_NEEDLESS_DETAIL = re.compile(
    r"(Area Knowledge|Riding|Animal Handling|Teamster|Naturalist) ?\([^()]{0,80}\)"
    r"|(Recover Energy)[ :-]{0,3}(?:1[5-9]|[2-9]\d)\b",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"([()])")
# Prose, which may speak of other creatures' levels. It runs to the next heading.
_NOTES = re.compile(rf"\b(?:Notes?|Description|Tactics):.*?(?={_HEADING}|\bST:? \d.{{0,30}}DX|$)")
_ASIDE_LENGTH = 80
_LOAD = re.compile(
    r"(?<!\bat )(?<!\bunder )(?<!\bwith )(?<!\bto )(?<!\bor )(?<!\bif )(?<![\w-])"
    r"(no|light|medium|heavy|(?:extra|x)[ -]heavy) encumbrance",
    re.IGNORECASE,
)
_ITEM = re.compile(
    r"(?P<label>.{1,120}?)(?<!TL)(?P<link>[ :=-]*)(?<![\d+./])(?P<level>\d{1,4})(?:/\d+)?"
    r"(?P<aside> ?\(.*\))?"
)


def read_stats(phrase: str) -> tuple[Changes, list[str]]:
    """Return the changes, and whatever in a stat block had no bearing on travel."""
    try:
        return TYPED_STATS.parse(_NEEDLESS_DETAIL.sub(r"\1\2", phrase)), []
    except Refusal:
        # A mistake in a typed phrase must not pass for something that has no bearing.
        if not _MARKS_OF_A_BLOCK.search(block := normalise(phrase.replace("\n", ";"))):
            raise
        changes, unused = _read_block(block)
        if not changes:
            raise
    return changes, unused


def _read_block(block: str) -> tuple[Changes, list[str]]:
    loads = {squash(load): load for load in _LOAD.findall(block)}
    notes = [text.strip(" ;,") for text in _NOTES.findall(block)]
    block = _flattened(_NOTES.sub(";", block))
    for pattern, replacement in _TIDYING:
        block = pattern.sub(replacement, block)
    items = [item.strip("-: ") for item in split_terms(re.sub(";+", ";", block))]
    changes: Changes = {}
    unused = []
    # A block may give both, and then Move is after load.
    for item in sorted(filter(squash, items), key=lambda item: "basicmove" not in squash(item)):
        if _take_levelled(changes, item) or _take_word(changes, item):
            continue
        _refuse_if_misread(item)
        slot = slot_for(item)
        lacks_level = slot and is_skill(slot) and not _ITEM.fullmatch(item)
        unused.append(f"{item} (no level given)" if lacks_level else item)
    if "move" not in changes and (speed := re.search(r"\bSpeed:? (\d\d?)", block)):
        changes["move"] = int(speed[1])
    if len(loads) == 1 and "load" not in changes:
        changes |= STATS.parse(f"load {loads.popitem()[1]}")
        unused = [item for item in unused if not _LOAD.search(item)]
    _move_before_load(changes, block)
    return changes, list(dict.fromkeys(unused + notes))


def _flattened(block: str) -> str:
    """Keep what is in brackets, however long or deep, from passing for items of the block."""
    parts, depth, opened = _BRACKETS.split(block), 0, 0
    for at, part in enumerate(parts):
        if part == "(":
            depth, opened = depth + 1, opened if depth else at
        elif part == ")" and depth:
            depth -= 1
            inside = "".join(parts[opened + 1 : at]) if not depth else ""
            if "(" in inside or len(inside) > _ASIDE_LENGTH:
                parts[opened + 1 : at] = ["…"] + [""] * (at - opened - 2)
    return "".join(parts)


def _move_before_load(changes: Changes, block: str) -> None:
    """A block that gives its load and only "Move" has already taken the one off the other."""
    if "basicmove" in squash(block) or changes.get("load", "none") == "none":
        return
    speed = re.search(r"\bSpeed:? (\d\d?)", block)
    basic = int(speed[1]) if speed else (changes.get("dx", 10) + changes.get("ht", 10)) // 4
    if changes.get("move") == abilities.move(Sheet(move=basic, load=changes["load"])):
        changes["move"] = basic


def _refuse_if_misread(item: str) -> None:
    """A travel skill must not pass for something with no bearing, and be left at its default."""
    names = re.split(r" (?:and|&) ", item)
    for slot in map(slot_for, names if len(names) > 1 else ()):
        if slot and is_skill(slot):
            raise Refusal(f"I can't read {quoted(item)}. Give each alone, as in {slot.key}-12.")


def _take_levelled(changes: Changes, item: str) -> bool:
    match = _ITEM.fullmatch(item)
    slot = match and slot_for(match["label"])
    if not match or not slot or slot.choices:
        return False
    label, level = match["label"], int(match["level"])
    if slot.name in ATTRIBUTES and (slot.name in changes or ("-" in match["link"] and level < 5)):
        return False  # A template's modifier, as in ST-1, which the block has already counted.
    if slot.name in ("temperature_tolerance", "reduced_consumption"):
        label += match["aside"] or ""
    return take(changes, slot, label, level)


def _take_word(changes: Changes, item: str) -> bool:
    """Take a trait with no level, or a term such as "Encumbrance: Light (1)"."""
    if (slot := slot_for(item)) and not _ITEM.fullmatch(item) and take(changes, slot, item, None):
        return True
    term = re.sub(r" ?\((?:Move )?\d\d?\)$", "", item)
    try:
        slot, value = STATS.read(term)
    except Refusal:
        return False
    # Alone, "Poor" is wealth and "Light" a spell: only a term with its key counts.
    keyed = squash(term) not in slot.choices | slot.words
    if not keyed or not (slot.choices or (slot.name == "fp" and value == 0)):
        return False
    changes.setdefault(slot.name, value)
    return True
