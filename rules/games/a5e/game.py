"""Level Up as the core sees it."""

from rules.core.fudges import REROLL
from rules.core.game import Characters, Day, Game, Phrases, Screen, Template, Views, Words
from rules.core.rulebook import worded
from rules.core.state import Fudges, Orders, Ratings
from rules.games.a5e import feast, migration, month, orders, screen, views
from rules.games.a5e.band import Band, Sheet
from rules.games.a5e.rulebook import BOOK
from rules.games.a5e.state import (
    A5eOptions,
    A5eParty,
    A5ePublic,
    A5eSecret,
    BandChanges,
    Land,
    PartyChanges,
    PartyOrders,
)
from rules.phrases.vocabulary import Vocabulary

GAME: Game[A5ePublic, A5eSecret, Band] = Game(
    key="a5e",
    title="Level Up (A5E)",
    about="Only for tribes of fifty or more, month by month. Not for a party of adventurers.",
    graded=False,
    party=A5eParty,
    words=Words(
        turn="month",
        go="Migrate",
        stay="Stay",
        meal="supply",
        food="supply",
        vigour="fatigue to spare",
        harm="a group is Doomed",
        down="a group is Doomed",
        all_down="every group is Doomed",
        distance=views.hexes,
        player_help=(
            "A turn is a month, and a character is one or more groups of fifty people.",
            "/status shows the month's ledger before the feast.",
            "/travel migrates, at crawl, slow, normal or fast pace. Leave it out to stay.",
            "/forage throws the one feast roll for all groups. If nobody does, /camp throws it.",
            worded(
                BOOK,
                lambda book: (
                    f"/camp settles the month. Each {book.deficit_a_fatigue} short per group is 1 "
                    f"fatigue, and {book.doomed_fatigue} is Doomed."
                ),
            ),
        ),
        gm_help=(
            '/character add name:Pilgrims count:2 stats:"proficient, snares 3, druid 2 committed"',
            '/gm land set:"quality best, tier 1, winter light, capacity 1"',
            '/gm adjust change:"supply 1000, extra storage +500"',
            '/gm route to:"Summer pastures" legs:"20 hexes standard; 15 hexes good, tier 1"',
            '/party set options:"migrate, pace slow"',
        ),
    ),
    phrases=Phrases(
        stats=Vocabulary(Sheet),
        orders=Vocabulary(Orders, PartyOrders),
        options=Vocabulary(A5eOptions, PartyOrders),
        land=Vocabulary(Land, Ratings),
        fudges=Vocabulary(Fudges),
        adjustments=Vocabulary(PartyChanges, BandChanges),
        member_adjustments=BandChanges,
        unit="hexes",
        seasonal=lambda season: {"winter": "light" if season == "winter" else "none"},
        wear="depleted",
        crowd="crowd",
        ground=migration.land_terms,
        vet=orders.vet,
    ),
    characters=Characters(
        member=Band,
        templates={
            "tenderfoot": Template(
                "proficient off, knowledge off", "Fifty people with no skill in the wild."
            ),
            "hunter": Template(
                "proficient, snares 3", "Fifty skilled hunters, with snares for when they stay put."
            ),
            "scout": Template(
                "proficient, ranger 3",
                "Fifty skilled hunters and a ranger, who do well on the move.",
            ),
            "guide": Template(
                "proficient, knowledge", "Fifty skilled hunters who know the hex where they start."
            ),
            "druid": Template(
                "druid 2 committed", "Fifty people and a druid, whose spells find food anywhere."
            ),
        },
        provisions=lambda public, band: {"supply": public.rules.starting_supply * band.groups},
    ),
    day=Day(
        steps={"migrate": migration.migrate, "settle": month.settle},
        speed=migration.speed,
        set_out=migration.set_out,
        stock_up=month.stock_up,
        make_camp=month.make_camp,
        forage=feast.forage,
        standing_plan=migration.standing_plan,
        plans=migration.plans,
        as_an_order=lambda plan: "stay" if plan.stay else f"migrate, pace {plan.pace}",
        paces=migration.PACES,
    ),
    screen=Screen(
        briefing=screen.briefing,
        advice=screen.advice,
        adjust=screen.adjust,
        fudge=screen.fudge,
        fudge_offers=lambda turn, *_: [REROLL] if feast.is_to_throw(turn.public) else [],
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
