"""Who is in the party, and what they bring and take."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.state import Member, Public
from rules.core.system import AnySystem
from rules.core.text import quoted


def is_founding(public: Public[Any]) -> bool:
    """Only those who join on the first day bring provisions, or joining would be free food."""
    return public.day == 1


def admit(system: AnySystem, public: Public[Any], newcomers: Sequence[Member]) -> None:
    require_room(public, newcomers)
    (public.members if public.phase == "dawn" else public.joining).extend(newcomers)
    for member in newcomers:
        _provision(system, public, member, 1)


def dismiss(system: AnySystem, public: Public[Any], member: Member) -> None:
    if public.members == [member] and public.phase != "dawn":
        raise Refusal(
            f"{member.name} is the last one on the road. "
            f"Finish the {system.turn_word} with /camp first."
        )
    (public.members if member in public.members else public.joining).remove(member)
    _provision(system, public, member, -1)


def require_room(public: Public[Any], newcomers: Sequence[Member]) -> None:
    if sum(member.shares for member in (*public.everyone, *newcomers)) > limits.MEMBERS:
        raise Refusal(f"A party can have {limits.MEMBERS} members. Remove some, or add fewer.")
    taken = {member.name.casefold() for member in public.everyone}
    for member in newcomers:
        if len(member.name) > limits.NAME_LENGTH:
            raise Refusal(f"A name can have {limits.NAME_LENGTH} characters. Use a shorter one.")
        if member.name.casefold() in taken:
            raise Refusal(
                f"The party already has {quoted(member.name)}. "
                "Pick another name, or change that one with /character set."
            )


def _provision(system: AnySystem, public: Public[Any], member: Member, sign: int) -> None:
    if is_founding(public):
        for name, amount in system.provisions(member).items():
            setattr(public.stores, name, max(0, getattr(public.stores, name) + sign * amount))


def no_stores(public: Public[Any]) -> Any:
    return replace(public.stores, **{count.name: 0 for count in fields(public.stores)})


def move_stores(source: Public[Any], target: Public[Any], shares: int, out_of: int) -> None:
    """Move a fraction of every count, rounded down. What does not go stays."""
    for count in fields(source.stores):
        held = getattr(source.stores, count.name)
        moved = held * shares // out_of
        setattr(source.stores, count.name, held - moved)
        setattr(target.stores, count.name, getattr(target.stores, count.name) + moved)
