"""What each action does."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TypeVar

from rules.errors import Refusal
from rules.service import actions, choosing, more_taps, panel_taps, party_taps
from rules.service.actions import day as day_actions
from rules.service.actions import forecast as forecast_actions
from rules.service.actions import house as house_actions
from rules.service.actions import maps as map_actions
from rules.service.actions import more as more_actions
from rules.service.actions import panels as panel_actions
from rules.service.actions import party as party_actions
from rules.service.actions import screen as screen_actions
from rules.service.actions import tables as table_actions
from rules.service.answers import Answer, Caller, WhichParty, Work, line
from rules.service.buttons import Moment, Overtaken, read_id
from rules.service.commands import (
    archives,
    characters,
    charts,
    checklist,
    courses,
    foraging,
    forecasts,
    gm,
    guidance,
    hexes,
    house_rules,
    idle,
    joins,
    map_previews,
    maps,
    membership,
    own_tables,
    play,
    records,
    reveal,
    roles,
    routes,
    scenes,
    undo,
)
from rules.service.party.questions import Question
from rules.service.service import Service

T = TypeVar("T")

_QUESTIONS_KEPT = 256
_MOST_BUTTONS = 25
_USERS_KEPT = 4_096


async def _pick(service: Service, caller: Caller, question: int) -> Answer:
    if work := service.open_questions.pop(question, None):
        return await work(caller)
    raise Refusal("That question is closed. Use the command again.")


# Each is handed its action's fields, by name.
_USE_CASES: dict[type[actions.Action], Callable[..., Awaitable[Answer]]] = {
    day_actions.Why: records.why,
    day_actions.Travel: play.press_travel,
    day_actions.Forage: foraging.forage,
    day_actions.Camp: play.camp,
    day_actions.CampAgain: partial(play.camp, sure=True),
    day_actions.ReadJournal: records.journal,
    day_actions.DownloadJournal: records.journal_file,
    party_actions.ReadPrivacy: guidance.show_privacy,
    party_actions.ForgetMe: partial(roles.forget, sure=True),
    party_actions.PickParty: _pick,
    screen_actions.Resume: scenes.resume,
    screen_actions.SkipScene: partial(scenes.resume, skip=True),
    screen_actions.Fudge: gm.fudge,
    screen_actions.MoreFudges: partial(gm.show_briefing, in_full=True),
    screen_actions.ShowBriefing: gm.show_briefing,
    screen_actions.Pause: scenes.pause,
    screen_actions.TakeTime: scenes.take_time,
    screen_actions.CampHere: partial(scenes.resume, halt=True),
    screen_actions.PreviewReveal: reveal.preview,
    screen_actions.ShowChecklist: checklist.show,
    screen_actions.SetScenes: checklist.set_scenes,
    screen_actions.SetRecap: checklist.set_recap,
    screen_actions.PickGmChannel: checklist.pick_gm_channel,
    screen_actions.WhisperByDm: checklist.whisper_by_dm,
    screen_actions.AskToUndo: undo.ask,
    screen_actions.Undo: undo.undo,
    screen_actions.Redo: undo.redo,
    screen_actions.ShowRoute: routes.show,
    screen_actions.NewRoute: routes.new,
    screen_actions.AddLeg: routes.add,
    screen_actions.ChangeLeg: routes.change,
    screen_actions.DropLeg: routes.drop,
    screen_actions.PickWhom: choosing.pick,
    forecast_actions.PostReveal: reveal.post,
    forecast_actions.CorrectReckoning: reveal.correct,
    forecast_actions.FollowPlan: forecasts.follow_plan,
    forecast_actions.ShowForecast: forecasts.show,
    table_actions.ShowTable: own_tables.show_one,
    table_actions.RemoveTable: own_tables.remove,
    table_actions.PickTable: own_tables.pick,
    table_actions.PlaceTable: own_tables.place,
    table_actions.TimeTable: own_tables.set_time,
    table_actions.UseTables: own_tables.confirm,
    table_actions.DropTables: own_tables.cancel,
    party_actions.KeepParty: roles.keep,
    party_actions.AskToDelete: archives.ask_to_delete,
    party_actions.DeleteParty: archives.delete,
    day_actions.Again: choosing.confirm,
    party_actions.Repair: undo.repair,
    party_actions.LetIn: membership.let_in,
    party_actions.TurnAway: membership.turn_away,
    party_actions.AcceptOffer: membership.accept,
    party_actions.DeclineOffer: membership.decline,
    day_actions.StockUp: play.stock_up,
    day_actions.ListMembers: records.members,
    party_actions.ListParties: idle.show,
    party_actions.RemoveIdle: idle.remove,
    house_actions.ShowHouseRules: house_rules.show,
    house_actions.OpenChapter: house_rules.open_chapter,
    house_actions.ChangeNumbers: house_rules.change_numbers,
    house_actions.NewTerrain: house_rules.new_terrain,
    house_actions.ChangeTerrain: house_rules.change_terrain,
    house_actions.DownloadHouseRules: house_rules.download,
    panel_actions.OpenPanel: panel_taps.show,
    panel_actions.PickWhose: panel_taps.pick_whose,
    panel_actions.SetTerm: panel_taps.set_term,
    panel_actions.OpenGroup: panel_taps.open_group,
    day_actions.GoOn: play.press_travel,
    day_actions.Stay: partial(play.camp, all_day=True),
    day_actions.ForageAs: foraging.forage,
    day_actions.ForageAnyway: foraging.forage_anyway,
    day_actions.SetPace: courses.set_pace,
    day_actions.SetCourse: courses.set_course,
    day_actions.Join: joins.join,
    day_actions.ShowOrders: partial(panel_taps.show, topic="orders"),
    day_actions.OpenScreen: gm.open_screen,
    panel_actions.AddNpc: partial(joins.join, npc=True),
    panel_actions.Rename: characters.rename,
    panel_actions.SendSheet: joins.send_sheet,
    panel_actions.UseSheet: joins.use_sheet,
    panel_actions.ReadHelp: guidance.show_help,
    panel_actions.ShowStatus: records.status,
    more_actions.ShowMore: more_taps.show,
    more_actions.Forecast: forecasts.forecast,
    more_actions.CatchUp: records.journal,
    more_actions.Roll: more_taps.roll,
    more_actions.PassDays: more_taps.pass_days,
    more_actions.StockFor: more_taps.stock_up,
    more_actions.TurnBack: more_taps.turn_back,
    more_actions.AskToLeave: more_taps.ask_to_leave,
    more_actions.Leave: more_taps.leave,
    more_actions.MakeNpc: more_taps.give,
    more_actions.OfferTo: more_taps.give,
    more_actions.ShowParty: party_taps.show,
    more_actions.PickLeader: party_taps.pick_leader,
    more_actions.Split: party_taps.split,
    more_actions.SplitInto: party_taps.split_into,
    more_actions.AskToMerge: party_taps.ask_to_merge,
    more_actions.Merge: party_taps.merge,
    more_actions.Export: archives.export,
    more_actions.Check: party_taps.check,
    map_actions.ShowChart: charts.show,
    map_actions.PinNote: charts.pin,
    map_actions.ShowMap: maps.show,
    map_actions.ShowWholeMap: partial(maps.show, whole=True),
    map_actions.NewRegion: map_previews.new_region,
    map_actions.SendMap: map_previews.by_form,
    map_actions.JoinMap: maps.join,
    map_actions.DownloadMap: maps.download,
    map_actions.ShareChart: maps.share,
    map_actions.EditHex: hexes.by_form,
    map_actions.ShowPreview: map_previews.show,
    map_actions.UseMap: map_previews.use,
    map_actions.FlipMap: map_previews.flip,
    map_actions.TeachWord: map_previews.teach,
}


async def press(service: Service, caller: Caller, custom_id: str) -> Answer:
    action, party_id, stamp = read_id(custom_id)
    caller = replace(caller, party_id=party_id, stamp=stamp)
    try:
        return await _USE_CASES[type(action)](service, caller, **vars(action))
    except Overtaken as late:
        return await records.status(
            service, replace(caller, stamp=None), f"{late} Nothing was done."
        )


async def run_or_ask(service: Service, caller: Caller, work: Work) -> Answer:
    """Run a command. If it could be for several parties, keep it until a button says which."""
    # Whoever has done anything else since, if only to look, is not retrying.
    if service.latest_requests.pop(caller.user_id, caller.request) != caller.request:
        caller = replace(caller, sure=True)
    _keep(service.latest_requests, caller.user_id, caller.request, _USERS_KEPT)
    try:
        return await work(caller)
    except WhichParty as question:
        pick = party_actions.PickParty(caller.interaction_id)
        buttons = (Moment(party).button(name, pick) for party, name in question.names.items())
        card = line(str(question), *islice(buttons, _MOST_BUTTONS))
        if len(question.names) > _MOST_BUTTONS:
            card.lines.append("For a party that is not listed, use the command in its own channel.")
        _keep(service.open_questions, caller.interaction_id, work, _QUESTIONS_KEPT)
        return Answer(card)
    except Question as question:
        return Answer(line(str(question), question.button))


def _keep(newest: dict[int, T], key: int, value: T, most: int) -> None:
    newest[key] = value
    if len(newest) > most:
        del newest[next(iter(newest))]
