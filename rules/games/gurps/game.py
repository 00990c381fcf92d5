"""GURPS as the core sees it."""

from rules.core.game import (
    Characters,
    Day,
    Game,
    Phrases,
    Plan,
    Screen,
    SheetFile,
    Template,
    Views,
    Words,
)
from rules.core.rulebook import worded
from rules.games.gurps import (
    burdens,
    cards,
    foraging,
    march,
    outlook,
    routine,
    screen,
    supplies,
)
from rules.games.gurps.adjustments import ADJUSTMENTS, HikerChanges, adjust
from rules.games.gurps.checks import SUGGESTIONS, check
from rules.games.gurps.land import LAND, from_a_map, presets
from rules.games.gurps.orders import METHODS, ORDERS
from rules.games.gurps.rulebook import BOOK
from rules.games.gurps.settings import OPTIONS, Fudges
from rules.games.gurps.sheets import gcs, stat_block
from rules.games.gurps.sheets.levels import TYPED_STATS, stat
from rules.games.gurps.state import Hiker, Party, Public, Secret
from rules.games.gurps.vetting import vet
from rules.overland.screen import how_often, tidy_fudge
from rules.overland.watches import CLOSING, SCENE_STEPS
from rules.phrases.vocabulary import Vocabulary

GAME: Game[Public, Secret, Hiker] = Game(
    key="gurps",
    title="GURPS",
    about="Day by day on 3d6, with Stamina, foraging, scouting and getting lost.",
    party=Party,
    words=Words(
        meal="meal",
        food="meals",
        vigour="Stamina",
        harm="someone loses HP",
        down="someone drops to 0 HP",
        all_down="everyone drops to 0 HP",
        player_help=(
            "/travel walks the day: slow is safer and less tiring, fast goes further.",
            "/forage is your own roll for food, any time before camp.",
            worded(
                BOOK,
                lambda book: (
                    f"/camp eats {book.body.meals_a_day} meals each, sleeps and restores "
                    f"{book.camp.night_recovery} Stamina; "
                    f"rest:true restores {book.camp.rest_day_recovery}."
                ),
            ),
            worded(
                BOOK,
                lambda book: (
                    f"At {book.body.low_stamina} Stamina you move at "
                    f"{book.body.low_stamina_speed:.0%} speed, "
                    "and further Exhaustion comes off HP."
                ),
            ),
            '/orders set:"job scout" or "forage hunt, hiking faster" holds until you change it.',
        ),
        gm_help=(
            '/gm land set:"forest, rain, danger 2"',
            '/gm route to:Greyford legs:"12 mi plains, good road; 18 mi forest, danger 2"',
            '/gm adjust change:"meals +6" or "HP -3"',
            '/gm fudge set:"navigation lost" or "foes 13"',
            "/gm check: climb, sandstorm, stampede, a biome's table or any skill",
            '/party set options:"hiking expanded, survival off, shelter none"',
        ),
    ),
    phrases=Phrases(
        stats=TYPED_STATS,
        orders=ORDERS,
        options=OPTIONS,
        land=LAND,
        fudges=Vocabulary(Fudges, tidy=tidy_fudge),
        adjustments=ADJUSTMENTS,
        member_adjustments=HikerChanges,
        leg_defaults={"road": "none"},
        ground=from_a_map,
        presets=presets,
        vet=vet,
    ),
    characters=Characters(
        member=Hiker,
        templates={
            "scout": Template(
                "DX 12, HT 11, Per 13, Hiking 12, Survival 12, Stealth 13, "
                "Tracking 12, Camouflage 12, Bow 12",
                "Sharp-eyed and quiet: sees trouble first.",
            ),
            "hunter": Template(
                "ST 11, DX 12, HT 11, Per 12, Hiking 11, Survival 12, Tracking 12, "
                "Stealth 12, Traps 12, Fishing 12, Bow 15, Spear 12, load light",
                "Feeds the party with bow, line and traps.",
            ),
            "guide": Template(
                "IQ 12, HT 11, Hiking 12, Survival 14, Navigation 14, Naturalist 12, "
                "Fishing 12, load light",
                "Finds the way, and makes a good camp.",
            ),
            "tenderfoot": Template(
                "Hiking 9, Survival 8, load light", "New to the wilds, and quick to tire."
            ),
            "mule": Template(
                "animal, ST 22, IQ 3, HT 12, Per 12, Move 6",
                "An animal: carries the stores or the wounded, and grazes.",
            ),
            "horse": Template(
                "animal, ST 21, DX 9, IQ 3, HT 11, Per 12, Move 6",
                "An animal: carries a rider or a pack, and grazes.",
            ),
        },
        provisions=supplies.provisions,
        read_stats=stat_block.read_stats,
        stat=stat,
        file=SheetFile(gcs.recognises, gcs.read),
        reconcile=lambda public, hiker: burdens.share_out(public),
    ),
    day=Day(
        steps=routine.STEPS,
        scene_steps=SCENE_STEPS,
        speed=march.speed,
        stock_up=supplies.stock_up,
        set_out=routine.set_out,
        make_camp=routine.make_camp,
        closing=(*CLOSING, routine.close_day),
        forage=foraging.forage,
        foragers_to_roll=foraging.still_to_roll,
        plans=lambda public: {pace.title(): Plan(pace) for pace in march.paces(public)},
        paces=tuple(BOOK.paces),
        forage_methods=METHODS,
    ),
    screen=Screen(
        briefing=screen.briefing,
        advice=screen.advice,
        how_often=how_often,
        adjust=adjust,
        fudge=screen.fudge,
        fudge_offers=screen.fudge_offers,
        check=check,
        checks=SUGGESTIONS,
    ),
    views=Views(
        travel=cards.travel_report,
        camp=cards.camp_report,
        status=cards.status,
        character=cards.describe,
        outlook=outlook.outlook,
        mark=cards.mark,
    ),
)
