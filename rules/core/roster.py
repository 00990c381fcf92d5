"""Who is in the party, and what they bring and take."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from rules import limits
from rules.core.game import AnyGame
from rules.core.state import Member, Public, Sheet
from rules.errors import Refusal
from rules.phrases.vocabulary import Changes
from rules.text import clean_name, quoted


def is_founding(public: Public[Any]) -> bool:
    """Only those who join on the first day bring provisions, or joining would be free food."""
    return public.day == 1


def new_sheet(game: AnyGame) -> Sheet:
    sheet: Sheet = game.characters.member(id=0, name="").sheet
    return sheet


def read_stats(game: AnyGame, phrase: str) -> tuple[Changes, list[str]]:
    """Read a stats phrase. Also return what in it had no bearing on travel."""
    read = game.characters.read_stats
    return read(phrase) if read else (game.phrases.stats.parse(phrase), [])


def enlist(
    game: AnyGame, first_id: int, name: str, sheet: Sheet, count: int, npc: bool
) -> list[Member]:
    """Make the members that one /character add stands for."""
    member: Member = game.characters.member(id=first_id, name=name, npc=npc, sheet=sheet)
    return member.times(count)


def admit(game: AnyGame, public: Public[Any], newcomers: Sequence[Member]) -> None:
    require_room(public, newcomers)
    require_free(public, [member.name for member in newcomers])
    (public.members if public.phase == "dawn" else public.joining).extend(newcomers)
    if is_founding(public):
        for name, amount in _provisions(game, public, newcomers).items():
            setattr(public.stores, name, getattr(public.stores, name) + amount)


def dismiss(game: AnyGame, public: Public[Any], leavers: Sequence[Member]) -> None:
    """Founders take their provisions back only while nobody has touched the stores."""
    ids = {member.id for member in leavers}
    staying = [member for member in public.members if member.id not in ids]
    if not staying and public.phase != "dawn":
        raise Refusal(
            f"That would leave nobody on the road. Finish the {game.words.turn} with /camp first."
        )
    if is_founding(public):
        brought = _provisions(game, public, public.everyone)
        for name, amount in _provisions(game, public, leavers).items():
            if getattr(public.stores, name) == brought[name]:
                setattr(public.stores, name, brought[name] - amount)
    public.members = staying
    public.joining = [member for member in public.joining if member.id not in ids]


def total_shares(members: Iterable[Member]) -> int:
    return sum(member.shares for member in members)


def require_room(public: Public[Any], newcomers: Sequence[Member]) -> None:
    if total_shares((*public.everyone, *newcomers)) > limits.MEMBERS:
        raise Refusal(f"A party can have {limits.MEMBERS} members. Remove some, or add fewer.")


def require_free(public: Public[Any], names: Iterable[str]) -> None:
    taken = {member.name.casefold() for member in public.everyone}
    for name in map(clean_name, names):
        if name.casefold() in taken:
            raise Refusal(
                f"The party already has {quoted(name)}. Pick another name, "
                "or ask the GM to hand you that one with /character give."
            )


def tell_apart(members: Sequence[Member]) -> list[str]:
    """Number each member who has the name of an earlier one, and say so."""
    taken, seen, notes = {member.name.casefold() for member in members}, set(), []
    for member in members:
        if (name := member.name).casefold() in seen:
            numbered = (f"{name[: limits.NAME_LENGTH - 6]} ({n})" for n in count(2))
            member.name = next(each for each in numbered if each.casefold() not in taken)
            taken.add(member.name.casefold())
            notes.append(f"The other {name} is now {member.name}; /character set can rename.")
        seen.add(name.casefold())
    return notes


def _provisions(game: AnyGame, public: Public[Any], members: Iterable[Member]) -> Counter[str]:
    total: Counter[str] = Counter()
    for member in members:
        total.update(game.characters.provisions(public, member))
    return total
