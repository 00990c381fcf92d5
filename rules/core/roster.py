"""Who is in the party, and what they bring and take."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from rules import limits
from rules.core.game import AnyGame
from rules.core.state import Member, Public, Sheet
from rules.core.stores import Pool
from rules.errors import Refusal
from rules.phrases.vocabulary import Changes
from rules.text import clean_name, listing, name_key, quoted

WORDS_FOR_ALL = ("all", "everyone")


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


def admit(
    game: AnyGame,
    public: Public[Any],
    newcomers: Sequence[Member],
    pool: Pool | None = None,
    *,
    at_once: bool = False,
) -> None:
    """Add members, who start at the next dawn unless `at_once`."""
    require_room(public, newcomers)
    require_free(public, [member.name for member in newcomers])
    (public.members if at_once or public.phase == "dawn" else public.joining).extend(newcomers)
    if is_founding(public):
        pool = pool or Pool()
        for member in newcomers:
            pool.pay_in(public.stores, member.id, game.characters.provisions(public, member))


def dismiss(
    game: AnyGame, public: Public[Any], leavers: Sequence[Member], pool: Pool | None = None
) -> None:
    """Those who leave on the first day take back what they brought."""
    ids = {member.id for member in leavers}
    staying = [member for member in public.members if member.id not in ids]
    if not staying and public.phase != "dawn":
        raise Refusal(
            f"That would leave nobody on the road. Finish the {game.words.turn} with /camp first."
        )
    if is_founding(public):
        pool = pool or Pool()
        for member in leavers:
            pool.pay_out(public.stores, member.id, game.characters.provisions(public, member))
    public.members = staying
    public.joining = [member for member in public.joining if member.id not in ids]


def names(public: Public[Any], members: Sequence[Member]) -> str:
    if len(members) == len(public.members) > 1:
        return "everyone"
    return listing((member.name for member in members), most=3)


def total_shares(members: Iterable[Member]) -> int:
    return sum(member.shares for member in members)


def require_room(public: Public[Any], newcomers: Sequence[Member]) -> None:
    if total_shares((*public.everyone, *newcomers)) > limits.MEMBERS:
        raise Refusal(f"A party can have {limits.MEMBERS} members. Remove some, or add fewer.")


def require_free(public: Public[Any], names: Iterable[str]) -> None:
    taken = {name_key(member.name) for member in public.everyone}
    for name in map(clean_name, names):
        if name_key(name) in WORDS_FOR_ALL:
            raise Refusal(f"In commands, {quoted(name)} means the whole party. Pick another name.")
        if name_key(name) in taken:
            raise Refusal(
                f"The party already has {quoted(name)}. Pick another name, "
                "or ask the GM to hand you that one with /character give."
            )


def tell_apart(members: Sequence[Member]) -> list[str]:
    """Number each member who has the name of an earlier one, and say so."""
    taken, seen, notes = {name_key(member.name) for member in members}, set(), []
    for member in members:
        if name_key(name := member.name) in seen:
            numbered = (f"{name[: limits.NAME_LENGTH - 6]} ({n})" for n in count(2))
            member.name = next(each for each in numbered if name_key(each) not in taken)
            taken.add(name_key(member.name))
            notes.append(f"The other {name} is now {member.name}; /character set can rename.")
        seen.add(name_key(name))
    return notes
