"""D&D 5e as the core sees it."""

from typing import get_args

from rules.core.game import Characters, Day, Game, Phrases, Screen, Template, Views, Words
from rules.games.dnd5e import (
    camp,
    exhaustion,
    foraging,
    meeting,
    navigation,
    outlook,
    pace,
    screen,
    stores,
    terrain,
    travel,
    vetting,
    views,
)
from rules.games.dnd5e.adventurer import Adventurer, AdventurerOrders
from rules.games.dnd5e.rulebook import PACES
from rules.games.dnd5e.sheet import Sheet, Test, tidy
from rules.games.dnd5e.stat import stat
from rules.games.dnd5e.state import (
    AdventurerChanges,
    DndOptions,
    DndParty,
    DndPublic,
    DndSecret,
    Land,
    PartyChanges,
    PartyOrders,
)
from rules.overland import checks, watches
from rules.overland.screen import fudge, fudge_offers, how_often, tidy_fudge
from rules.overland.state import OverlandFudges, OverlandRatings
from rules.phrases.vocabulary import Vocabulary

_TEMPLATES = {
    "scout": Template(
        "Survival +3, Constitution +1, Wisdom +1, Perception +5, Stealth +7, cold gear",
        "A rogue who sees trouble first.",
    ),
    "hunter": Template(
        "Survival +5, Constitution +2, Wisdom +3, Perception +3, Stealth +4, cold gear",
        "Keeps the party fed.",
    ),
    "guide": Template(
        "Survival +7, Constitution +2, Wisdom +3, Perception +5, Stealth +2, cold gear",
        "A ranger who seldom loses the way.",
    ),
    "tenderfoot": Template("Constitution +1", "New to the wild, with no cold-weather gear."),
    "druid": Template(
        "Survival +5, Constitution +2, Wisdom +3, Perception +5, feeds 10, cold gear",
        "Casts Goodberry every day.",
    ),
    "fighter": Template(
        "Constitution +5, Perception +2, heavy armor, cold gear", "Tireless, and loud."
    ),
    "mule": Template(
        "animal, speed 40, Constitution +1, carries water 20, cold gear",
        "Carries casks of water, and grazes.",
    ),
    "horse": Template(
        "animal, large, speed 60, Constitution +1, cold gear",
        "Grazes, and drinks as much as four people.",
    ),
}

GAME: Game[DndPublic, DndSecret, Adventurer] = Game(
    key="dnd5e",
    title="D&D 5e",
    about="A party of adventurers, day by day: pace, foraging, getting lost and Exhaustion.",
    graded=False,
    party=DndParty,
    words=Words(
        meal="pound of food",
        food="pounds of food",
        vigour="members with no Exhaustion",
        harm="someone gains Exhaustion",
        down="someone is too exhausted to move",
        all_down="everyone is too exhausted to move",
        player_help=(
            "/travel walks for the day at the party's pace, if the land allows it.",
            "A Slow pace helps you notice things and find the way, and a Fast one hinders both.",
            "/travel hours:10 pushes on, with a Constitution save for each extra hour.",
            "/forage is your Survival check for food and water.",
            "/camp shares out the stores and ends the day with a long rest.",
            '/orders set:"navigator, forage always" or "half rations" stands until changed.',
        ),
        gm_help=(
            '/gm land set:"forest, good road, rain"',
            '/gm route to:Greyford legs:"40 mi grassland, road; 30 mi forest; 12 mi mountain"',
            '/gm adjust change:"food +10, water +4"',
            '/gm adjust change:"Exhaustion -1" character:Ash',
            '/gm check what:"Constitution DC 12" rolls a save or a skill for everyone',
            "/character add name:Mule template:mule npc:true",
        ),
    ),
    phrases=Phrases(
        stats=Vocabulary(Sheet, idioms={"goodberry": "feeds 10"}, tidy=tidy),
        orders=Vocabulary(AdventurerOrders, PartyOrders),
        options=Vocabulary(DndOptions, PartyOrders),
        land=Vocabulary(Land, OverlandRatings, idioms={"river": "landmark, water plentiful"}),
        fudges=Vocabulary(OverlandFudges, tidy=tidy_fudge),
        adjustments=Vocabulary(PartyChanges, AdventurerChanges),
        member_adjustments=AdventurerChanges,
        leg_defaults={"road": "none"},
        ground=terrain.from_map,
        vet=vetting.vet,
    ),
    characters=Characters(
        member=Adventurer,
        stat=stat,
        templates=_TEMPLATES,
        provisions=stores.provisions,
        may_leave=lambda public, member: not member.immobile(public.rules),
    ),
    day=Day(
        steps={
            **watches.steps(travel.walk, meeting.meet),
            "eat": camp.eat,
            "long rest": exhaustion.long_rest,
        },
        scene_steps=watches.SCENE_STEPS,
        set_out=travel.set_out,
        make_camp=camp.make_camp,
        speed=pace.speed,
        search=navigation.search,
        stock_up=stores.stock_up,
        closing=(*watches.CLOSING, navigation.close_day, foraging.close_day),
        forage=foraging.forage,
        foragers_to_roll=foraging.yet_to_forage,
        plans=pace.plans,
        paces=PACES,
    ),
    screen=Screen(
        briefing=screen.briefing,
        advice=screen.advice,
        how_often=how_often,
        adjust=screen.adjust,
        fudge=fudge,
        fudge_offers=fudge_offers,
        check=checks.check,
        checks=get_args(Test),
    ),
    views=Views(
        travel=views.travel_report,
        camp=views.camp_report,
        status=views.status,
        character=views.describe,
        outlook=outlook.outlook,
        mark=views.mark,
    ),
)
