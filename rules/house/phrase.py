"""House rules in a phrase: "normal pace 2.5, night recovery 3, mire wood = forest, speed 40%"."""

import re

from rules import limits
from rules.core.numbers import Number
from rules.errors import Refusal
from rules.house.draft import RESETS, VALUE, Draft
from rules.phrases.suggestions import offered
from rules.phrases.vocabulary import normalise, split_terms
from rules.text import quoted

_RESET = "|".join(RESETS)
# A unit may follow the value, as in "normal pace 2.5 mph".
_SETTING = re.compile(
    rf"(?P<name>.{{1,120}}?) ?[ :=] ?(?P<value>{VALUE}) ?(?P<unit>[a-z°]{{1,12}})?", re.IGNORECASE
)
_RESETTING = re.compile(
    rf"(?:{_RESET})(?: (?P<after>.+))?|(?P<before>.{{1,120}}?) ?[ :=] ?(?:{_RESET})", re.IGNORECASE
)
_PLAIN_UNITS = re.compile(r"°?f|°|degrees|h|hours?|days?|minutes?|feet|ft|mi", re.IGNORECASE)
_EVERYTHING = ("", "all", "everything")


def apply(draft: Draft, phrase: str) -> None:
    done: set[Number] = set()
    if not (clauses := _clauses(draft, phrase)):
        raise Refusal("That phrase is empty. Use /party rules with no option to see the rules.")
    for clause in clauses:
        if terrain := _terrain(draft, clause):
            draft.define(*terrain)
        elif setting := _setting(draft, clause):
            number, value = setting
            if number in done:
                raise Refusal(f"{quoted(clause)} sets {number.name} a second time. Give it once.")
            done.add(number)
            draft.set(number, value)


def _clauses(draft: Draft, phrase: str) -> list[str]:
    """Split at commas, but keep with a terrain the terms that follow it."""
    clauses: list[str] = []
    for part in normalise(phrase.replace("\n", ";")).split(";"):
        defining = False
        for term in split_terms(part):
            starts = _terrain(draft, term) is not None
            if defining and not starts and not _is_a_rule(draft, term):
                clauses[-1] += f", {term}"
            else:
                clauses.append(term)
                defining = starts
    return clauses


def _terrain(draft: Draft, clause: str) -> tuple[str, str] | None:
    name, equals, terms = (part.strip() for part in clause.partition("="))
    is_value = re.match(rf"{VALUE}|(?:{_RESET})$", terms, re.IGNORECASE)
    return (name, terms) if equals and not is_value and not draft.names.exactly(name) else None


def _is_a_rule(draft: Draft, term: str) -> bool:
    """Tell a number's term from a land term, even if the land term has a bad value."""
    if _RESETTING.fullmatch(term):
        return True
    setting = _SETTING.fullmatch(term)
    return bool(
        setting
        and not draft.game.phrases.land.named(setting["name"])
        and not draft.game.phrases.land.sets(term)
    )


def _setting(draft: Draft, term: str) -> tuple[Number, str] | None:
    """Find the number and its new value. A reset of a terrain, or of everything, is done here."""
    if resetting := _RESETTING.fullmatch(term):
        name = resetting["after"] or resetting["before"] or ""
        if name.casefold() in _EVERYTHING:
            draft.clear()
        elif not draft.remove(name):
            return draft.names.find(name), RESETS[0]
        return None
    setting = _SETTING.fullmatch(term)
    # A name can end in a digit of its own.
    if setting and (draft.names.exactly(setting["name"]) or not draft.names.exactly(term)):
        name, unit = setting["name"], setting["unit"] or ""
        if unit and not _PLAIN_UNITS.fullmatch(unit):
            name = f"{name} {unit}"
        return draft.names.find(name), setting["value"]
    name, _, value = term.rpartition(" ")
    if not draft.names.exactly(term) and (number := draft.names.exactly(name)):
        return number, value
    number = draft.names.find(term)
    raise Refusal(
        f"Follow {quoted(number.name)} with {number.takes}, or with “default”. "
        f"It is {number.show(draft.value(number))} now."
    )


def suggest(draft: Draft, typed: str) -> list[str]:
    """Complete the last term of a phrase. Each suggestion is the whole phrase."""
    if len(typed) > limits.SUGGESTION_LENGTH:
        return []
    cut = max(map(typed.rfind, ",;=")) + 1
    head, last = typed[:cut] + " " * bool(cut), typed[cut:].strip()
    terms = draft.game.phrases.land.suggest(last) if "=" in head.rpartition(";")[2] else []
    if setting := _SETTING.fullmatch(last):
        # What was typed comes first if it is whole, so that a stray tap changes nothing.
        terms += [last] if draft.names.exactly(setting["name"]) else []
        terms += [f"{n.name} {setting['value']}" for n in draft.names.starting(setting["name"])]
    elif not head.endswith("= "):
        for number in draft.names.starting(last):
            terms.append(f"{number.name} {number.show(draft.value(number))}".replace("−", "-"))
            terms += [f"{number.name} default"] * (number.path in draft.numbers)
        terms += [
            f"remove {name}" for name in draft.terrains if last.casefold() in f"remove {name}"
        ]
    return offered(head + term for term in terms)
