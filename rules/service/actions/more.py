"""What the pages of rarer things can ask for: a player's More, leaving, and the GM's Party."""

from rules.service.actions import Action


class ShowMore(Action, name="more"): ...


class Forecast(Action, name="forecast"): ...


class CatchUp(Action, name="catch-up"): ...


class Roll(Action, name="roll"): ...


class PassDays(Action, name="pass-days", scope="this day"): ...


class StockFor(Action, name="stock-for", scope="this day"): ...


class TurnBack(Action, name="turn-back", scope="this day"):
    # A digest of where the party was bound, so that a second press does not turn it again.
    seen: str
    sure: bool = False


class AskToLeave(Action, name="leave-ask"):
    whom: int


class Leave(Action, name="leave", style="danger"):
    whom: int


class MakeNpc(Action, name="make-npc"):
    whom: int


class OfferTo(Action, name="offer-to"):
    whom: int


class ShowParty(Action, name="party"): ...


class PickLeader(Action, name="party-leader"): ...


class Split(Action, name="party-split"): ...


class SplitInto(Action, name="party-split-into"):
    draft: int


class AskToMerge(Action, name="party-merge-ask"): ...


class Merge(Action, name="party-merge", style="danger"):
    into: int


class Export(Action, name="party-export"): ...


class Check(Action, name="check"): ...
