"""Databases to start from. Each party in them was really played, once a run, through the bot."""

import shutil
from datetime import UTC, datetime, timedelta
from itertools import count, cycle

from rules import limits
from rules.games.registry import GAMES
from rules.service.commands import outbox, recaps
from rules.service.party.stored import PARTIES
from tests.bench import copies, standins, uploads
from tests.bench.games import WORDS
from tests.bench.stage import Stage

PLAYERS = ("ash", "bryn", "cole", "dara")
FILLERS_GM = "keeper"
_TEMPLATES = ("guide", "hunter", "scout", "tenderfoot")
# The last days are played a command at a time, which fills the undo history.
_DAYS_BY_HAND = 30


class Saves:
    def __init__(self, folder):
        self.folder = folder
        self._numbers = count()
        uploads.write(folder)

    async def party(self, game, members=4, day=1):
        """One well-fed party at dawn, on land where nothing will stop its day."""
        path = self.folder / f"{game}-{members}-members-day-{day}.db"
        if not path.exists():
            others = (f"walker{number}" for number in range(len(PLAYERS), members))
            async with Stage(path).running() as stage:
                await _found(stage, game, "gm", [*PLAYERS, *others])
                await _play_until(stage, game, day)
        return path

    async def database(self, parties):
        """A new file with one party fewer than this, of all the games, each with a day behind it.

        `copies.reset` adds the last.
        """
        path = self.folder / f"{parties}-parties.db"
        if not path.exists():
            async with Stage(path).running():
                pass
            for first, game in enumerate(GAMES, 1):
                copies.fill(path, await self._filler(game), range(first, parties, len(GAMES)))
        copy = self.folder / f"copy-{next(self._numbers)}.db"
        shutil.copy(path, copy)
        return copy

    async def _filler(self, game):
        path = self.folder / f"{game}-filler.db"
        if not path.exists():
            async with Stage(path).running() as stage:
                await _found(stage, game, FILLERS_GM, [f"{name}2" for name in PLAYERS])
                await stage(f"{FILLERS_GM}: /travel days:1")
        return path


async def _found(stage, game, gm, players):
    await stage(f'{gm}: /party create name:"Greyford Road" system:{game}')
    for player, template in zip(players, cycle(_TEMPLATES)):
        await stage(f"{player}: /character add name:{player.title()} template:{template}")
    await stage(f'{gm}: /gm land set:"{WORDS[game]["quiet"]}"')
    await stage(f'{gm}: /party set options:"{WORDS[game]["calm"]}"')
    await stage(f'{gm}: /gm adjust change:"{WORDS[game]["plenty"]}"')


async def _play_until(stage, game, day):
    """The recap at the end leaves no news, as on a first day."""
    while True:
        async with stage.service.database.read() as store:
            (row,) = await store.parties_at(standins.snowflake("party"))
        public = PARTIES[game].load(row.document).public
        days = min(day - public.day - _DAYS_BY_HAND, limits.TRAVEL_DAYS)
        # A thousand days of hiking injuries would add up to a different party.
        if public.phase == "dawn" and (healing := WORDS[game].get("heal")):
            await stage(f'gm: /gm adjust change:"{healing}" character:all')
        if public.day == day and not public.paused:
            break
        if public.paused:
            await stage("gm: /gm resume")
        elif public.phase != "dawn":
            await stage("gm: /camp")
        else:
            await stage(f"gm: /travel days:{days}" if days > 0 else "gm: /travel")
    service, tomorrow = stage.service, datetime.now(UTC) + timedelta(days=1)
    recap = await recaps.post_due(service, row.id, tomorrow)
    await outbox.settle(service, recap, {post.number: "sent" for post in recap.posts}, tomorrow)
