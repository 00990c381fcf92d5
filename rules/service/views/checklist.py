"""The GM's welcome: what there is to set up, and what is done."""

from collections.abc import Collection, Sequence

from rules.core.turn import AnyTurn
from rules.service.actions import screen as actions
from rules.service.actions.house import ShowHouseRules
from rules.service.actions.maps import NewRegion, SendMap, ShowMap
from rules.service.actions.panels import AddNpc, OpenPanel
from rules.service.answers import Card, Menu
from rules.service.buttons import Moment
from rules.text import channel_link, listing, strong


def checklist_card(
    party_id: int,
    turn: AnyTurn,
    gm_channel_id: int | None,
    settled: Collection[str],
    said: Sequence[str] = (),
) -> Card:
    """`settled` names the items that the GM has looked at, if only to leave them as they were."""
    game, public, button = turn.game, turn.public, Moment(party_id).button
    options, usual = public.options, game.new_party(public.name, turn.secret.key)
    npcs = listing((member.name for member in public.everyone if member.npc), most=3)
    way = _way(turn)
    lines = [
        _item("Map or route", bool(way), way or "none yet. I can draw a map for you."),
        _item("NPCs", bool(npcs), f"{npcs or 'none'}. Players join by themselves."),
    ]
    if public.reckoning.chart:
        buttons = [button("GM map", ShowMap())]
    else:
        buttons = [button("New map", NewRegion()), button("Send a map", SendMap())]
        buttons.append(button("Route", actions.ShowRoute()))
    buttons.append(button("Add an NPC", AddNpc()))
    if how_often := game.screen.how_often(turn):
        rated = turn.secret.ratings != usual.secret.ratings
        lines.append(_item("Scenes", rated or "scenes" in settled, how_often))
        buttons.append(button("Scenes", actions.SetScenes()))
    recap = f"daily at {options.recap:%H:%M} {options.timezone}." if options.recap else "off."
    lines.append(_item("Recap", "recap" in settled, recap))
    buttons.append(button("Recap", actions.SetRecap()))
    if gm_channel_id:
        lines.append(
            _item("GM channel", True, f"your secrets go to {channel_link(gm_channel_id)}.")
        )
        buttons.append(button("Use DMs", actions.WhisperByDm()))
    else:
        lines.append(_item("GM channel", False, "none, so your secrets come by DM."))
    buttons += [
        button("Options", OpenPanel("options")),
        button("House rules", ShowHouseRules()),
        button("Briefing", actions.ShowBriefing()),
    ]
    lead = said or ["Each of these is optional. You can come back to it from /danger."]
    tail = ["", *game.screen.advice(turn)] if public.day == 1 else []
    menu = Menu(button("GM channel", actions.PickGmChannel()), kind="channel")
    title = f"You are the GM of {public.name}"
    return Card(title, [*lead, "", *lines, *tail], buttons, secret=True, menus=[menu])


def _item(name: str, done: bool, state: str) -> str:
    return f"{'✅' if done else '⬜'} {strong(name)}: {state}"


def _way(turn: AnyTurn) -> str:
    reckoning = turn.public.reckoning
    if reckoning.chart:
        return f"the party is on the map {turn.true_map.name}."
    if reckoning.length:
        return f"{turn.game.words.distance(reckoning.length)} to {reckoning.destination}."
    return ""
