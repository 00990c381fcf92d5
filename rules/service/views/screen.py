"""Cards for the GM alone: the briefing, the scene that is open, and alerts."""

from collections.abc import Sequence

from rules.core.game import Plan
from rules.core.journal import SecretEntry
from rules.core.turn import AnyTurn
from rules.journey import day, places, steering
from rules.phrases.forms import CHOICES
from rules.service.actions import screen as actions
from rules.service.actions.maps import ShowMap
from rules.service.actions.more import Check, ShowParty
from rules.service.actions.panels import OpenPanel
from rules.service.actions.screen import Fudge, MoreFudges, Resume, SkipScene
from rules.service.answers import Button, Card, Choice, Menu
from rules.service.buttons import Moment
from rules.service.views import maps
from rules.service.views.panels import adjusting
from rules.text import strong

# A message holds 25 buttons, and the other tools must not be pushed off it.
_MOST_FUDGES = 16
# A menu takes a row of five.
_FUDGES_BESIDE_A_MENU = 11
_PROMINENT_FUDGES = 5


def scene_card(party_id: int, turn: AnyTurn) -> Card:
    now = Moment(party_id, turn.public, turn.secret)
    card = _opening(turn)
    card.buttons = [*_endings(now, turn), *_tools(now, turn)]
    return card


def briefing_card(
    party_id: int, turn: AnyTurn, so_far: Sequence[SecretEntry] = (), *, in_full: bool = False
) -> Card:
    """Rehearse the rest of the day on a copy, and say what its secrets will come to."""
    game, public = turn.game, turn.public
    now, card = Moment(party_id, public, turn.secret), _opening(turn)
    card.lines += [*[""] * public.paused, str(public.land), *game.screen.briefing(turn)]
    if earlier := _listed(so_far, in_full):
        card.lines += ["", strong("So far"), *earlier]
    if not public.members:
        card.lines.append("Nobody has joined yet.")
        card.buttons = [*_endings(now, turn), now.button("Checklist", actions.ShowChecklist())]
        card.buttons += _tools(now, turn)
        return card
    plan, heading = game.day.standing_plan(public), "To come, on standing orders"
    if public.phase == "dawn" and not plan.stay and (why := steering.why_at_a_stand(turn)):
        plan, heading = Plan(stay=True), "To come, if it stays where it is"
        card.lines.append(why)
    rehearsal = turn.copy()
    coming = day.play_through(rehearsal, plan)
    ahead = _listed(rehearsal.journal.pages[0].secret, in_full)
    card.lines += ["", strong(heading), *(ahead or ["Nothing secret."])]
    offers = game.screen.fudge_offers(turn, rehearsal, coming[len(turn.secret.scenes) :])
    offers += places.offers(turn, rehearsal)
    prominent = [offer for offer in offers if offer.prominent][:_PROMINENT_FUDGES]
    chosen = offers if in_full else prominent
    if len(chosen) > _MOST_FUDGES:
        rest, chosen = offers[:-_FUDGES_BESIDE_A_MENU], offers[-_FUDGES_BESIDE_A_MENU:]
        choices = [Choice(offer.label, offer.phrase) for offer in rest[:CHOICES]]
        card.menus.append(Menu(now.button("Signs and more", Fudge("")), choices))
        if len(rest) > CHOICES:
            card.lines += ["", "Not every fudge fits here. Other fudges has the rest."]
    fudges = [now.button(offer.label, Fudge(offer.phrase)) for offer in chosen]
    if in_full:
        card.buttons = [*fudges, *_rarer_tools(now, turn)]
    else:
        card.buttons = [*_endings(now, turn), *fudges, *_tools(now, turn)]
    return card


def alerts_card(turn: AnyTurn) -> Card | None:
    alerts = [
        f"{turn.game.words.turn.title()} {page.day}: {entry.text}"
        for page in turn.journal.pages
        for entry in page.secret
        if entry.kind in ("alert", "missed")
    ]
    return Card(f"{turn.public.name} · behind the screen", alerts) if alerts else None


def in_the_server(page: str) -> str:
    """Tell a GM in a DM how to reach one of the pages under More where its channel menu works."""
    return (
        "A DM has no channels to pick from. To pick one, go to the party's channel and press "
        f"Orders, GM screen, More and then {page}."
    )


def _opening(turn: AnyTurn) -> Card:
    today = f"{turn.public.name} · {turn.game.words.turn.title()} {turn.public.day}"
    card = Card(f"{today} · briefing", secret=True, picture=maps.picture(turn))
    if turn.public.paused:
        scene, *waiting = turn.secret.scenes
        card.title, card.lines = f"{today} · {scene.title}", list(scene.lines)
        if waiting:
            card.lines.append(f"Next: {', '.join(later.title for later in waiting)}.")
    return card


def _listed(entries: Sequence[SecretEntry], in_full: bool) -> list[str]:
    return [f"• {entry.text}" for entry in entries if in_full or entry.kind != "working"]


def _endings(now: Moment, turn: AnyTurn) -> list[Button]:
    if not turn.public.paused:
        return []
    marching = turn.public.phase == "travelling" and turn.public.today.hours_left > 0
    return [
        now.button("Resume", Resume()),
        now.button("Time taken", actions.TakeTime()),
        *[now.button("Camp here", actions.CampHere())] * marching,
        now.button("Skip", SkipScene()),
    ]


def _tools(now: Moment, turn: AnyTurn) -> list[Button]:
    hurt = now.button("Hurt or heal", adjusting(turn.game, personal=True))
    on_a_map = turn.public.reckoning.chart is not None
    return [
        *[hurt] * bool(turn.public.everyone),
        now.button("Supplies", adjusting(turn.game, personal=False)),
        now.button("Land", OpenPanel("land")),
        now.button("GM map", ShowMap()) if on_a_map else now.button("Route", actions.ShowRoute()),
        now.button("Undo", actions.AskToUndo()),
        *[now.button("More", MoreFudges())] * bool(turn.public.members),
    ]


def _rarer_tools(now: Moment, turn: AnyTurn) -> list[Button]:
    return [
        now.button("Other fudges", OpenPanel("fudges")),
        *[now.button("Stop for a scene", actions.Pause())] * (not turn.public.paused),
        *[now.button("Reveal", actions.PreviewReveal())] * (turn.public.day > 1),
        *[now.button("Check", Check())] * (turn.game.screen.check is not None),
        now.button("Party", ShowParty()),
        now.button("Checklist", actions.ShowChecklist()),
        now.button("Briefing", actions.ShowBriefing()),
    ]
