"""What the buttons about a party itself, its members and their data can ask for."""

from rules.service.actions import Action


class ReadPrivacy(Action, name="privacy"): ...


class ForgetMe(Action, name="forget", style="danger"): ...


class PickParty(Action, name="pick"):
    question: int


class KeepParty(Action, name="keep"): ...


class AskToDelete(Action, name="delete", style="danger"): ...


class DeleteParty(Action, name="delete-now", style="danger"):
    asked_at: int
    last_post: int


class Repair(Action, name="repair", style="primary"): ...


class LetIn(Action, name="let-in", style="primary"):
    member: int


class TurnAway(Action, name="turn-away"):
    member: int


class AcceptOffer(Action, name="accept", style="primary"):
    member: int


class DeclineOffer(Action, name="decline"):
    member: int


class ListParties(Action, name="parties"):
    start: int


class RemoveIdle(Action, name="remove-idle", style="danger"): ...
