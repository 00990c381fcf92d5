"""Cards for the GM alone: the briefing, the scene that is open, and alerts."""

from collections.abc import Sequence

from rules.core.journal import SecretEntry
from rules.core.turn import AnyTurn
from rules.journey import day, places
from rules.service.actions import Fudge, MoreFudges, Resume, SkipScene
from rules.service.answers import Card
from rules.service.buttons import Moment
from rules.service.views import maps
from rules.text import strong


def scene_card(party_id: int, turn: AnyTurn) -> Card:
    scene, *waiting = turn.secret.scenes
    card = Card(f"{_today(turn)} · {scene.title}", list(scene.lines), secret=True)
    if waiting:
        card.lines.append(f"Next: {', '.join(later.title for later in waiting)}.")
    now = Moment(party_id, turn.public, turn.secret)
    card.picture = maps.picture(turn)
    card.buttons = [now.button("Resume", Resume()), now.button("Skip", SkipScene())]
    return card


def briefing_card(
    party_id: int, turn: AnyTurn, so_far: Sequence[SecretEntry] = (), *, every_button: bool = False
) -> Card:
    """Rehearse the rest of the day on a copy, and say what its secrets will come to."""
    game, public = turn.game, turn.public
    card = scene_card(party_id, turn) if public.paused else Card(f"{_today(turn)} · briefing")
    card.secret, card.picture = True, card.picture or maps.picture(turn)
    card.lines += [*[""] * public.paused, str(public.land), *game.screen.briefing(turn)]
    if so_far:
        card.lines += ["", strong("So far"), *(f"• {entry.text}" for entry in so_far)]
    if not public.members:
        card.lines.append("Nobody has joined yet.")
        return card
    rehearsal = turn.copy()
    coming = day.play_through(rehearsal, game.day.standing_plan(public))
    ahead = [f"• {entry.text}" for entry in rehearsal.journal.pages[0].secret]
    card.lines += ["", strong("To come, on standing orders"), *(ahead or ["Nothing secret."])]
    offers = game.screen.fudge_offers(turn, coming[len(turn.secret.scenes) :])
    offers += places.offers(turn, rehearsal)
    chosen = [offer for offer in offers if every_button or offer.prominent]
    now = Moment(party_id, public, turn.secret)
    card.buttons += [now.button(offer.label, Fudge(offer.phrase)) for offer in chosen]
    if len(chosen) < len(offers):
        card.buttons.append(now.button("More", MoreFudges()))
    return card


def alerts_card(turn: AnyTurn) -> Card | None:
    alerts = [
        f"{turn.game.words.turn.title()} {page.day}: {entry.text}"
        for page in turn.journal.pages
        for entry in page.secret
        if entry.kind != "note"
    ]
    return Card(f"{turn.public.name} · behind the screen", alerts) if alerts else None


def _today(turn: AnyTurn) -> str:
    return f"{turn.public.name} · {turn.game.words.turn.title()} {turn.public.day}"
