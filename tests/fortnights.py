"""Play many fortnights on default options, and print how often play stops and harm comes unwarned.

Run as `python -m tests.fortnights [game] [--runs 200]`. The party is a game's first four templates,
or those given as `--party scout guide`, with a boat on open water. It travels every day that it
can, and every scene is resumed at once.
"""

import argparse
from collections import Counter
from contextlib import suppress
from random import Random

from rules.core.dice import KeyedDice, new_key
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.journey import day
from rules.terrain import BIOMES, OPEN_WATER
from tests.scripted import seat

DAYS = 14
COLUMNS = ("random stop", "any stop", "two random", "harm", "unwarned")


def new_party(game, biome, names, generator):
    templates = game.characters.templates
    return seat(
        game,
        {f"{name} {n}": templates[name].stats for n, name in enumerate(names or [*templates][:4])},
        # Pathfinder starts at 0, where there would be nothing to count.
        land=f"{biome}, danger 1, discovery 1",
        options="boat" if biome in OPEN_WATER else "",
        dice=KeyedDice(new_key(generator)),
    )


def play_a_day(turn):
    """Return the day's scenes, and whether the party was warned at dawn or on the day's card."""
    game, public, scenes = turn.game, turn.public, []
    plan = game.day.standing_plan(public)
    warned = bool(game.views.outlook(public, plan).warnings)
    with suppress(Refusal):
        day.travel(turn, plan)
    while public.paused:
        scenes.append(day.resume(turn))
    warned |= bool(game.views.outlook(public, plan).warnings)
    return scenes + day.play_through(turn, plan._replace(stay=True)), warned


def count(game, biome, names, runs):
    """Return the share of days under each of `COLUMNS`. Harm is counted on the day it begins."""
    generator, days = Random(f"{game.key} {biome}"), Counter()
    for _ in range(runs):
        turn, was_harmed = new_party(game, biome, names, generator), False
        turn.reported = False
        for _ in range(DAYS):
            scenes, warned = play_a_day(turn)
            random = sum(scene.kind in ("encounter", "discovery") for scene in scenes)
            harmed = turn.journal.marks[-1].harmed
            harm, was_harmed = harmed and not was_harmed, harmed
            happened = (random, scenes, random > 1, harm, harm and not warned)
            days.update(name for name, it in zip(COLUMNS, happened, strict=True) if it)
    return {name: days[name] / (runs * DAYS) for name in COLUMNS}


def main():
    daily = {key: game for key, game in GAMES.items() if game.words.turn == "day"}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=daily)
    parser.add_argument("--runs", type=int, default=200, help="fortnights for each biome")
    parser.add_argument("--party", nargs="+", metavar="TEMPLATE")
    asked = parser.parse_args()
    for game in [daily[asked.game]] if asked.game else daily.values():
        print(f"\n{game.title}: share of days. Harm is that {game.words.harm}.")
        print(" " * 12 + "".join(f"{name:>13}" for name in COLUMNS))
        for biome in BIOMES:
            shares = count(game, biome, asked.party, asked.runs).values()
            print(f"{biome:<12}" + "".join(f"{share:>13.1%}" for share in shares), flush=True)


if __name__ == "__main__":
    main()
