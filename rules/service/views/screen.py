"""Cards for the GM alone: the briefing, and the scene that is open."""

from collections.abc import Sequence

from rules.core import day
from rules.core.journal import SecretEntry
from rules.core.system import FudgeOffer
from rules.service.answers import Button, Card
from rules.service.party.campaign import Campaign
from rules.text import strong


def scene_card(campaign: Campaign) -> Card:
    scene, *waiting = campaign.party.secret.scenes
    card = Card(f"{_today(campaign)} · {scene.title}", list(scene.lines), secret=True)
    if waiting:
        card.lines.append(f"Next: {', '.join(later.title for later in waiting)}.")
    card.buttons = [
        campaign.button("Resume", "resume", scene_stamp(campaign)),
        campaign.button("Skip", "skip", scene_stamp(campaign)),
    ]
    return card


def briefing_card(
    campaign: Campaign, so_far: Sequence[SecretEntry] = (), *, every_button: bool = False
) -> Card:
    """Rehearse the rest of the day on a copy, and say what its secrets will come to."""
    system, public = campaign.system, campaign.public
    card = scene_card(campaign) if public.paused else Card(f"{_today(campaign)} · briefing")
    card.secret = True
    card.lines += [*[""] * public.paused, system.land_name(public), *system.briefing(campaign.turn)]
    if so_far:
        card.lines += ["", strong("So far"), *(f"• {entry.text}" for entry in so_far)]
    if not public.members:
        card.lines.append("Nobody has joined yet.")
        return card
    rehearsal = campaign.turn.copy()
    coming = day.play_through(rehearsal, system.standing_plan(public))
    ahead = [f"• {entry.text}" for entry in rehearsal.journal.pages[0].secret]
    card.lines += ["", strong("To come, on standing orders"), *(ahead or ["Nothing secret."])]
    offers = system.fudge_offers(campaign.turn, coming[len(campaign.party.secret.scenes) :])
    chosen = [offer for offer in offers if every_button or offer.prominent]
    card.buttons += [_fudge_button(campaign, offer) for offer in chosen]
    if len(chosen) < len(offers):
        card.buttons.append(campaign.button("More", "screen"))
    return card


def scene_stamp(campaign: Campaign) -> str:
    """Name the open scene, if any. Its number alone will not do: undo gives that out again."""
    scenes = campaign.party.secret.scenes[:1]
    return "".join(f"{campaign.public.day}.{scene.number}.{scene.title}" for scene in scenes)[:60]


def stamp(campaign: Campaign) -> str:
    """Name the throw of the secret dice that a fudge button was made for."""
    return f"{campaign.public.day}.{campaign.party.secret.fudges.salt}"


def _fudge_button(campaign: Campaign, offer: FudgeOffer) -> Button:
    return campaign.button(offer.label, "fudge", f"{stamp(campaign)}:{offer.phrase}")


def _today(campaign: Campaign) -> str:
    return f"{campaign.public.name} · {campaign.system.turn_word.title()} {campaign.public.day}"
