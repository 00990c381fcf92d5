"""The part of a game that follows from travelling day by day."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from math import inf
from typing import Any, TypeVar

from rules.core.state import M, Scene
from rules.core.system import FudgeOffer, System
from rules.core.turn import Turn
from rules.errors import Refusal
from rules.journey import walking
from rules.overland import danger
from rules.overland.encounters import Prompt
from rules.overland.state import BLOCKS, Block, OverlandPublic, OverlandSecret
from rules.overland.weather import Weather, next_weather, show_temperature

P = TypeVar("P", bound=OverlandPublic[Any])
S = TypeVar("S", bound=OverlandSecret)

# The daylight blocks hold 2, 4 and 2 walking hours; what happens in one happens in its middle.
_WALKS = {"walk to morning": 1.0, "walk to noon": 4.0, "walk to afternoon": 7.0, "walk on": inf}
# The agenda of a day's walk. A day in place uses `DAYLIGHT`, and every night `NIGHT`.
MARCH = (
    *("walk to morning", "morning"),
    *("walk to noon", "noon"),
    *("walk to afternoon", "afternoon"),
    "walk on",
)
_MOVE = re.compile(r"\b(?:move (\w+)|(\w+) move) (?:to )?(\w+)", re.IGNORECASE)


class OverlandSystem(System[P, S, M]):
    @property
    @abstractmethod
    def own_steps(self) -> Mapping[str, Callable[[Turn[P, S]], None]]:
        """The game's steps, besides those in `MARCH` and `NIGHT`."""

    @abstractmethod
    def speed(self, public: P) -> float:
        """Return the party's miles an hour on the land in force."""

    def meet(self, turn: Turn[P, S], block: Block, prompt: Prompt) -> list[str] | None:
        """Return what the GM should know of an encounter, or None if the sides miss each other."""
        return []

    def walk(self, turn: Turn[P, S], hours: float) -> None:
        walking.walk(turn, hours, self.speed)

    @cached_property
    def steps(self) -> Mapping[str, Callable[[Turn[P, S]], None]]:
        return {
            walking.ARRIVE: walking.arrive,
            **{name: partial(self._walk_until, hour) for name, hour in _WALKS.items()},
            **{block: partial(self._pass_block, block, n) for n, block in enumerate(BLOCKS, 1)},
            **self.own_steps,
        }

    def _walk_until(self, hour: float, turn: Turn[P, S]) -> None:
        self.walk(turn, hour - turn.public.today.clock)

    def _pass_block(self, block: Block, number: int, turn: Turn[P, S]) -> None:
        turn.secret.blocks_passed = number
        if turn.public.today.arrived:
            return
        for prompt in danger.encounters_in(turn, block):
            title = f"{block.title()} encounter"
            what = f"{prompt.text} ({prompt.kind})" if prompt.kind else prompt.text
            details = self.meet(turn, block, prompt)
            if details is None:
                turn.journal.missed(f"{title}, where each side misses the other: {what}")
            else:
                danger.stop_within_limit(turn, "encounter", title, [what, *details])
        if number <= 2 and turn.public.phase == "travelling":
            danger.discover(turn, block)

    def close_day(self, turn: Turn[P, S]) -> None:
        turn.secret.blocks_passed = turn.secret.stops_today = 0
        land, fudges = turn.public.land, turn.secret.fudges
        auto = turn.public.options.weather == "auto"
        if auto:
            land.temperature, land.rain, land.snow = next_weather(
                land.biome, land.season, land.temperature, land.rain, land.snow, turn.secret_dice
            )
        if fudges.tomorrow_temperature is not None:
            land.temperature = fudges.tomorrow_temperature
        if fudges.tomorrow_rain is not None:
            land.rain = fudges.tomorrow_rain
        land.snow = fudges.tomorrow_snow or land.snow
        if auto and land.temperature is not None:
            weather = Weather(land.temperature, land.rain, land.snow)
            turn.journal.note(f"Tomorrow's weather: {weather}.")

    def land_name(self, public: P) -> str:
        land = public.land
        parts = [land.biome.title()]
        if land.rain:
            parts.append("rain")
        if land.snow != "none":
            parts.append("deep snow" if land.snow == "deep" else f"{land.snow}-deep snow")
        if land.temperature is not None:
            parts.append(show_temperature(land.temperature))
        return ", ".join(parts)

    def briefing(self, turn: Turn[P, S]) -> list[str]:
        return [walking.true_progress(turn), danger.dice_line(turn)]

    def advice(self, turn: Turn[P, S]) -> list[str]:
        ratings = turn.secret.ratings
        chance = danger.chance_of_a_stop(ratings.danger, ratings.discovery)
        return [
            f"Danger {ratings.danger} and Discovery {ratings.discovery} put a scene in "
            f"{chance:.0%} of travelling days, and each scene waits for you. Change them with "
            '/danger level and discovery, or cap them with /party set options:"scenes 1".'
        ]

    def fudge(self, turn: Turn[P, S], phrase: str) -> None:
        phrase = _MOVE.sub(r"\1\2 to \3", phrase)
        self._require_time_to_fudge(turn, self.fudges.parse(phrase))
        super().fudge(turn, phrase)
        fudges = turn.secret.fudges
        fudges.moved = any(getattr(fudges, block).startswith("to ") for block in BLOCKS)
        if fudges.position is not None:
            walking.put_at(turn, fudges.position)
            fudges.position = None

    def _require_time_to_fudge(self, turn: Turn[P, S], changes: Mapping[str, Any]) -> None:
        passed = BLOCKS[: turn.secret.blocks_passed]
        for block in passed:
            if block in changes or f"to {block}" in changes.values():
                raise Refusal(
                    f"The {block} block has passed. Skip an open scene with its button, "
                    "or go back with /gm undo."
                )
        if "navigation" in changes and turn.public.phase != "dawn":
            raise Refusal("Today's navigation is done. Fudge it at dawn, or go back with /gm undo.")
        if "discovery" in changes and danger.discovery_block(turn) in passed:
            raise Refusal("The time for today's discovery has passed. Go back with /gm undo.")
        for block in BLOCKS:
            if changes.get(block, "").startswith("to ") and not (
                danger.encounters_in(turn, block) or getattr(turn.secret.fudges, block)[:3] == "to "
            ):
                raise Refusal(f"There is no {block} encounter to move. Use “add” on a block.")

    def fudge_offers(self, turn: Turn[P, S], coming: Sequence[Scene]) -> list[FudgeOffer]:
        offers = []
        ahead = BLOCKS[turn.secret.blocks_passed :]
        titles = {scene.title for scene in coming}
        for block, later in zip(ahead, (*ahead[1:], None), strict=False):
            if f"{block.title()} encounter" not in titles:
                offers.append(FudgeOffer(f"Add {block}", f"{block} add"))
                continue
            # An encounter that was moved here still answers to the block it came from.
            fudges = turn.secret.fudges
            sources = [b for b in BLOCKS if getattr(fudges, b) == f"to {block}"] or [block]
            skip = ", ".join(f"{source} skip" for source in dict.fromkeys([*sources, block]))
            offers.append(FudgeOffer(f"Skip {block}", skip, prominent=True))
            if later:
                offers.append(FudgeOffer(f"Move {block} later", f"{sources[0]} to {later}"))
        if any(scene.kind == "discovery" for scene in coming):
            offers.append(FudgeOffer("Skip discovery", "discovery skip", prominent=True))
        elif turn.public.phase == "dawn":
            offers.append(FudgeOffer("Add discovery", "discovery add"))
        if turn.public.phase == "dawn":
            offers.append(FudgeOffer("Lost", "navigation lost"))
            offers.append(FudgeOffer("On course", "navigation on course"))
        return offers + super().fudge_offers(turn, coming)
