"""Founding a party and playing its days, on default options, in any game."""

from random import Random

PLAYERS = {"ash": "guide", "bryn": "hunter", "cole": "scout", "dara": "tenderfoot"}
# The only help that a party gets: the GM keeps it fed and on its feet, so that it keeps walking.
_SUPPLIES = {
    "gurps": ("meals {0}, waterskins {0}, water {0}", "HP +20, Stamina +20, cure"),
    "dnd5e": ("food {0}, water {0}", "Exhaustion 0"),
    "pf2e": ("rations {0}", "fatigued off"),
    "a5e": ("extra storage {0}00, supply {0}00", "fatigue 0"),
}
GIFTS = {"gurps": "meals +6", "dnd5e": "food +6", "pf2e": "rations +6", "a5e": "supply +6"}
_LAND = ("plains", "forest", "hills", "plains", "forest", "swamp", "plains")


def hex_key(side):
    """A square map. A smaller one is the corner of a larger, and one hex in 23 has a place."""
    rows = ["Hex,Terrain,Name,Description"]
    for x in range(1, side + 1):
        for y in range(1, side + 1):
            dice = Random(x * 1_000 + y)
            place = f"Cairn {x}-{y},{'Moss and old bones. ' * 8}" if dice.random() < 1 / 23 else ","
            rows.append(f"{x:03}{y:03},{dice.choice(_LAND)},{place}")
    return "\n".join(rows).encode()


async def found(stage, game, way, members=4):
    """`way` is "route", "region", or the side of a square map."""
    await stage(f'gm: /party create name:"Greyford Road" system:{game}')
    for player, template in PLAYERS.items():
        await stage(f"{player}: /character add name:{player.title()} template:{template}")
    if more := members - len(PLAYERS):
        await stage(f"gm: /character add name:Porter template:scout npc:true count:{more}")
    if way == "route":
        await set_route(stage, game, 3_000)
    else:
        stage.files["key.csv"] = hex_key(way) if way != "region" else b""
        await stage(f"gm: /gm map {'use:new' if way == 'region' else 'file:key.csv start:005005'}")
        await stage("gm: [Use this map]")
    await stage(f'gm: /gm adjust change:"{_SUPPLIES[game][0].format(500 * members)}"')


async def set_route(stage, game, length):
    leg = f"{length} hexes standard" if game == "a5e" else f"{length} mi forest"
    await stage(f'gm: /gm route to:Greyford legs:"{leg}"')


async def steer(stage, dice, days=""):
    """Travel: on a map, by the first compass point that the party knows of a way to."""
    chart = (await stage.public()).reckoning.chart
    points = dice.sample(chart.layout.compass, 6) if chart else []
    for to in [f"to:{point}" for point in points] or [""]:
        if not (went := await stage(f"gm: /travel {to} {days}", may_fail=True)).error:
            return went
    return None


async def next_move(stage, channel):
    """Return the line that moves a numbered channel's party on. On a map it walks to and fro."""
    public = await stage.public(str(channel))
    travel = "/travel to:back" if public.reckoning.chart else "/travel"
    move = "/gm resume" if public.paused else travel if public.phase == "dawn" else "/camp"
    return f"gm in #{channel}: {move}"


async def end_scenes(stage):
    while (await stage.public()).paused:
        await stage("gm: /gm resume")


async def finish_day(stage):
    await end_scenes(stage)
    if (await stage.public()).phase != "dawn":
        await stage("gm: /camp")
        await end_scenes(stage)


async def play_day(stage, game, dice):
    """Play one day by command and by tap, and yield each label with its interaction."""
    if (await stage.public()).day % 5 == 0:
        await _mend(stage, game)
    if went := await steer(stage, dice):
        yield "/travel", went
    await end_scenes(stage)
    # In Level Up only the first of these is allowed.
    for player, label in zip(
        ("bryn", "cole"), dice.sample(("/forage", "[Forage]"), 2), strict=True
    ):
        if went and not (foraged := await stage(f"{player}: {label}", may_fail=True)).error:
            yield label, foraged
    yield "/status", await stage("ash: /status")
    yield "/gm adjust", await stage(f'gm: /gm adjust change:"{GIFTS[game]}"')
    camp = "[Camp]" if went and dice.random() < 0.5 else "/camp"
    yield camp, await stage(f"gm: {camp}")
    await end_scenes(stage)
    yield "[Why?]", await stage("ash: [Why?]")
    yield "/journal", await stage("ash: /journal")
    yield "/danger", await stage("gm: /danger")


async def play_until(stage, game, day):
    """Wander in long runs, with stays between them, and end at a dawn."""
    dice, mended = Random(1), 1
    while (public := await stage.public()).day < day:
        if public.day > mended + 10:
            mended = public.day
            await _mend(stage, game)
        days = f"days:{min(day - public.day, 10)}"
        walks = public.phase == "dawn" and (public.day < 10 or dice.random() < 0.5)
        if not (walks and await steer(stage, dice, days)):
            await stage(f"gm: /camp {days}")
        await end_scenes(stage)
    await _mend(stage, game)


async def _mend(stage, game):
    stores, health = _SUPPLIES[game]
    stores = stores.format(500 * len((await stage.public()).members))
    await stage(f'gm: /gm adjust change:"{stores}"', may_fail=True)
    await stage(f'gm: /gm adjust change:"{health}" character:all', may_fail=True)
