"""Pathfinder 2e as the core sees it."""

from rules.core.game import (
    Characters,
    Day,
    Game,
    Phrases,
    Screen,
    SheetFile,
    Template,
    Views,
    Words,
)
from rules.core.rulebook import worded
from rules.games.pf2e import (
    adjustments,
    camp,
    foraging,
    night,
    orders,
    pathbuilder,
    screen,
    travel,
    views,
)
from rules.games.pf2e.rulebook import BOOK
from rules.games.pf2e.stat import stat
from rules.games.pf2e.state import (
    Land,
    PartyChanges,
    PartyOrders,
    Pf2eOptions,
    Pf2eParty,
    Pf2ePublic,
    Pf2eSecret,
    Ratings,
    SurvivorChanges,
)
from rules.games.pf2e.survivor import Sheet, Survivor, SurvivorOrders, rank_apart, skill_apart
from rules.overland import checks, watches
from rules.overland.screen import how_often, tidy_fudge
from rules.overland.state import OverlandFudges
from rules.phrases.vocabulary import Vocabulary

GAME: Game[Pf2ePublic, Pf2eSecret, Survivor] = Game(
    key="pf2e",
    title="Pathfinder 2e",
    about="Day by day, with Sense Direction, Subsist, rations and fatigue.",
    party=Pf2eParty,
    words=Words(
        meal="ration",
        food="rations",
        vigour="members not Fatigued",
        harm="someone becomes Fatigued",
        down="someone becomes unable to travel",
        all_down="everyone becomes unable to travel",
        player_help=(
            "A day has three actions: Travel, Camp and Rest.",
            "/travel rolls Sense Direction and walks at the slowest Speed. hours:16 travels twice.",
            "/forage is your Subsist roll. hours:8 rolls twice, at the risk of Fatigue.",
            "/camp Sets Camp, shares out the rations and ends the day.",
            '/orders set:"job camper, second subsist" or "downtime crafting" stands until changed.',
            '/orders set:"half rations" makes the food last, at the risk of Fatigue.',
            worded(
                BOOK,
                lambda book: (
                    f"One source of fatigue is Fatigued, {book.sources_until_encumbered} are "
                    f"Encumbered too, and {book.sources_until_unable} stop you travelling."
                ),
            ),
        ),
        gm_help=(
            '/character add name:Survivor npc:true count:11 stats:"speed 20, Fortitude +4"',
            '/gm land set:"forest, difficult terrain, rain, DC 20"',
            '/gm route to:Greyford legs:"40 mi plains; 20 mi forest, difficult terrain"',
            '/gm adjust change:"rations +16" or "packs +1"',
            '/party set options:"subsist 2, give up rest"',
        ),
    ),
    phrases=Phrases(
        stats=Vocabulary(Sheet, tidy=rank_apart),
        orders=Vocabulary(SurvivorOrders, PartyOrders, tidy=skill_apart),
        options=Vocabulary(Pf2eOptions, PartyOrders),
        land=Vocabulary(Land, Ratings),
        fudges=Vocabulary(OverlandFudges, tidy=tidy_fudge),
        adjustments=Vocabulary(PartyChanges, SurvivorChanges),
        member_adjustments=SurvivorChanges,
        ground=travel.land_terms,
        vet=orders.vet,
    ),
    characters=Characters(
        member=Survivor,
        stat=stat,
        templates={
            "scout": Template(
                "speed 30, Survival +5, Fortitude +5", "Quick on foot, and trained in Survival."
            ),
            "hunter": Template(
                "speed 25, Survival +7, Fortitude +7, Forager",
                "A Forager, who feeds a small party every day.",
            ),
            "guide": Template(
                "speed 25, Survival +10, expert, Fortitude +7",
                "An expert in Survival, who seldom loses the way.",
            ),
            "tenderfoot": Template(
                "speed 25, Survival +0, Fortitude +3", "New to the wild, and untrained in Survival."
            ),
        },
        provisions=lambda public, _: {"rations": public.rules.starting_rations},
        file=SheetFile(pathbuilder.recognises, pathbuilder.read),
        may_leave=travel.may_leave,
    ),
    day=Day(
        steps={
            **watches.steps(travel.walk),
            "sense direction": travel.sense_direction,
            "camp": orders.spend_evening,
            "eat": night.eat,
            "rest": night.rest,
        },
        scene_steps=watches.SCENE_STEPS,
        speed=travel.miles_an_hour,
        set_out=travel.set_out,
        stock_up=night.stock_up,
        make_camp=camp.make_camp,
        closing=(*watches.CLOSING, camp.close_day),
        forage=foraging.forage,
        foragers_to_roll=camp.yet_to_subsist,
        plans=travel.plans,
        as_an_order=lambda plan: f"hours {plan.hours}",
        forage_methods=("subsist",),
    ),
    screen=Screen(
        briefing=screen.briefing,
        advice=screen.advice,
        how_often=how_often,
        adjust=adjustments.adjust,
        check=checks.check,
        checks=("Survival", "Fortitude"),
        fudge=screen.fudge,
        fudge_offers=screen.fudge_offers,
    ),
    views=Views(
        travel=views.travel_report,
        camp=views.camp_report,
        status=views.status,
        character=views.describe,
        outlook=views.outlook,
        mark=views.mark,
    ),
)
