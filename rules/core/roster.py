"""Who is in the party, and what they bring and take."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from itertools import count
from typing import Any

from rules import limits
from rules.core.state import Member, Public
from rules.core.system import AnySystem
from rules.errors import Refusal
from rules.text import clean_name, quoted


def is_founding(public: Public[Any]) -> bool:
    """Only those who join on the first day bring provisions, or joining would be free food."""
    return public.day == 1


def admit(system: AnySystem, public: Public[Any], newcomers: Sequence[Member]) -> None:
    require_room(public, newcomers)
    require_free(public, [member.name for member in newcomers])
    (public.members if public.phase == "dawn" else public.joining).extend(newcomers)
    if is_founding(public):
        for name, amount in _provisions(system, newcomers).items():
            setattr(public.stores, name, getattr(public.stores, name) + amount)


def dismiss(system: AnySystem, public: Public[Any], leavers: Sequence[Member]) -> None:
    """Founders take their provisions back only while nobody has touched the stores."""
    ids = {member.id for member in leavers}
    staying = [member for member in public.members if member.id not in ids]
    if not staying and public.phase != "dawn":
        raise Refusal(
            f"That would leave nobody on the road. Finish the {system.turn_word} with /camp first."
        )
    if is_founding(public):
        brought = _provisions(system, public.everyone)
        for name, amount in _provisions(system, leavers).items():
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


def _provisions(system: AnySystem, members: Iterable[Member]) -> Counter[str]:
    total: Counter[str] = Counter()
    for member in members:
        total.update(system.provisions(member))
    return total


def no_stores(public: Public[Any]) -> Any:
    return replace(public.stores, **{kind.name: 0 for kind in fields(public.stores)})


def move_stores(source: Public[Any], target: Public[Any], shares: int, out_of: int) -> None:
    """Move a fraction of every count, rounded down. What does not go stays."""
    for kind in fields(source.stores):
        held = getattr(source.stores, kind.name)
        moved = held * shares // out_of
        setattr(source.stores, kind.name, held - moved)
        setattr(target.stores, kind.name, getattr(target.stores, kind.name) + moved)
