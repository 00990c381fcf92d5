"""/gm check in the d20 games: everyone named rolls one stat from their own sheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.expression import Stat
from rules.core.journal import Report
from rules.core.state import Member
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.overland import d20
from rules.phrases.vocabulary import normalise
from rules.text import figure, listing, quoted, signed

_MEMBERS_SHOWN = 12
_DC = re.compile(r"\b(?:vs\.? ?(?:dc)?|against (?:dc)?|dc)[ :]*(\d\d?)\b")
_BARE_DC = re.compile(r"(?<=[a-z,] )(\d\d?)\b")
_BONUS = re.compile(r"([+-]) ?(\d\d?)\b")
_EDGE = re.compile(r"\b(?:(?:with|at) )?(dis)?(?:(?<=dis)|adv)(?:adv)?(?:antage)?\b")
_FILLER = re.compile(r"\b(?:group|checks?|saves?|saving throws?|rolls?)\b|[,()]")


class _Request(NamedTuple):
    name: str
    dc: int | None
    bonus: int
    edge: d20.Edge | None


def check(turn: AnyTurn, what: str, members: Sequence[Member]) -> Report:
    game, request = turn.game, _read(what)
    lines: list[str] = []
    passed = 0
    for member in members:
        if not (stat := game.characters.stat(turn.public, member, request.name)):
            raise _unknown(what, game.screen.checks)
        rolled, has_passed = _roll(turn, member, stat, request)
        if len(lines) < _MEMBERS_SHOWN:
            lines.append(f"{member.name}: {rolled}")
        else:
            turn.journal.explain(member, rolled)
        passed += has_passed
    if more := len(members) - len(lines):
        lines.append(f"{more} more are under Why?")
    if request.dc is not None and len(members) > 1:
        lines.append(f"Passed: {passed} of {len(members)}.")
    against = "" if request.dc is None else f", DC {request.dc}"
    return Report(f"Check: {request.name.title()}{against}", lines)


def _roll(turn: AnyTurn, member: Member, stat: Stat, request: _Request) -> tuple[str, bool]:
    die = d20.throw(turn.dice, "check", member.id, edge=d20.net_edge(*stat.edges, request.edge))
    modifiers = ((stat.name, stat.value), ("from the GM", request.bonus))
    if request.dc is None:
        total = figure(die.face + stat.value + request.bonus)
        return (
            f"{die} {signed(stat.value)} {stat.name}{d20.in_words(modifiers[1:])} = {total}",
            True,
        )
    read = d20.in_degrees if turn.game.graded else d20.pass_or_fail
    result = read(die, request.dc, modifiers)
    return str(result), result.passed


def _read(what: str) -> _Request:
    """Take each part once. Anything given twice stays in the name, and is refused with it."""
    text, found = normalise(what).casefold(), []
    for patterns in ((_BONUS,), (_DC, _BARE_DC), (_EDGE,)):
        match = next(filter(None, (pattern.search(text) for pattern in patterns)), None)
        text = f"{text[: match.start()]} {text[match.end() :]}" if match else text
        found.append(match)
    bonus, dc, edge = found
    return _Request(
        " ".join(_FILLER.sub(" ", text).split()),
        int(dc[1]) if dc else None,
        int(bonus[1] + bonus[2]) if bonus else 0,
        ("disadvantage" if edge[1] else "advantage") if edge else None,
    )


def _unknown(what: str, stats: Sequence[str]) -> Refusal:
    return Refusal(
        f"I can't check {quoted(what)}. Give {listing(stats, 'or')}, with any DC, modifier or "
        f"advantage, as in “{stats[0]} DC 15 +2”. For anything else, use /roll."
    )
