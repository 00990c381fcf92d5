"""Any run of commands, in any game: stores are conserved, a refusal changes nothing, and every
party reloads and can advance.

A failure prints the shortest run that shows it. RUNS=200 in the environment looks for longer.
"""

import asyncio
import os
from collections import Counter
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rules.core.game import Foraging, Plan
from rules.errors import Refusal
from rules.formats.codec import Unreadable
from rules.games.registry import GAMES
from rules.journey import day
from rules.service import pages
from rules.service.answers import Caller, File, Venue
from rules.service.commands import (
    archives,
    characters,
    foraging,
    map_previews,
    membership,
    parties,
    play,
    routes,
    scenes,
    splits,
    undo,
)
from rules.service.party.stored import PARTIES
from rules.service.service import Service

GM = 1
NAMES = st.sampled_from(["Ash", "Bryn", "Cole", "Dara"])
USERS = st.sampled_from([GM, GM, 2, 3])
WHICH = st.integers(0, 2)
TERRAIN = ["plains", "forest", "hills", "swamp", "desert", "lake", "mountain"]
KEY = "Hex,Terrain,Name,Kind\n0303,plains,Greyford,town\n0505,hills,Old Tower,site\n" + "".join(
    f"0{x}0{y},{TERRAIN[x * y % 7]},,\n" for x in range(1, 7) for y in range(1, 7) if x != y
)
SETTINGS = settings(
    max_examples=int(os.environ.get("RUNS", 4)),
    stateful_step_count=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
IDS = count(1_000)


class Campaign(RuleBasedStateMachine):
    """Each run has a server of its own in the one database."""

    def __init__(self, wait, service, game):
        super().__init__()
        self.wait, self.service, self.game = wait, service, GAMES[game]
        self.guild, self.channels = next(IDS), [next(IDS)]
        self.now = datetime(2026, 1, 1, tzinfo=UTC)

    def by(self, channel, user=GM):
        self.now += timedelta(minutes=5)
        where = {"guild_id": self.guild, "channel_id": channel, "may_host": True}
        return Caller(user_id=user, interaction_id=next(IDS), now=self.now, confirmed=True, **where)

    def pick(self, which):
        return self.channels[which % len(self.channels)]

    async def everything(self):
        async with self.service.database.read() as store:
            return [
                (
                    row,
                    await store.journal_days(row.id, 1, 10**9),
                    await store.snapshots(row.id),
                    await store.posts(row.id),
                )
                for row in await store.parties_on(self.guild)
            ]

    def do(self, command, channel, *arguments, user=GM, **options):
        """Return the answer, or None for a refusal, which must have changed nothing."""
        before = self.wait(self.everything())
        try:
            return self.wait(command(self.service, self.by(channel, user), *arguments, **options))
        except Unreadable:
            raise
        except Refusal:
            assert self.wait(self.everything()) == before
            return None

    def party(self, channel):
        async def opened():
            async with self.service.look(self.by(channel)) as party:
                await self.service.equip(party)
                return party

        return self.wait(opened())

    def stores(self):
        total = Counter()
        for channel in self.channels:
            total.update(asdict(self.party(channel).public.stores))
        return total

    @initialize(seed=st.integers(0, 99), way=st.sampled_from(["9000 mi", "map", "12 mi; 15 mi"]))
    def found(self, seed, way):
        self.service.entropy, (home,) = Random(seed), self.channels
        assert self.do(parties.create, home, "Greyford Road", self.game.key)
        assert self.do(parties.set_options, home, "joining open, movers anyone")
        assert self.do(characters.add, home, "Ash", "guide", user=2)
        assert self.do(characters.add, home, "Bryn", "tenderfoot", user=3)
        if way == "map":
            shown = self.do(map_previews.from_file, home, File("vale.csv", KEY.encode()))
            assert self.do(map_previews.use, home, int(shown.private.buttons[0].argument))
        else:
            assert self.do(routes.set_route, home, "Greyford", way)

    @rule(which=WHICH, user=USERS, to=st.sampled_from(["0106", "0505", "0601", "Greyford"]))
    def travel(self, which, user, to):
        on_a_map = self.party(self.pick(which)).turn.atlas
        self.do(play.travel, self.pick(which), Plan(to=to if on_a_map else None), user=user)

    @rule(which=WHICH, user=USERS, rest=st.booleans(), days=st.sampled_from([None, None, 4]))
    def camp(self, which, user, rest, days):
        self.do(play.camp, self.pick(which), rest=rest, days=days, sure=True, user=user)

    @rule(which=WHICH, user=USERS, name=NAMES)
    def forage(self, which, user, name):
        self.do(foraging.forage, self.pick(which), Foraging(), name, user=user)

    @rule(which=WHICH, skip=st.booleans())
    def end_or_open_a_scene(self, which, skip):
        if not self.do(scenes.resume, self.pick(which), skip=skip) and skip:
            assert self.do(scenes.pause, self.pick(which))

    @rule(which=WHICH, steps=st.integers(1, 3), to_dawn=st.booleans())
    def undo(self, which, steps, to_dawn):
        self.do(undo.undo, self.pick(which), steps, to_dawn=to_dawn)

    @rule(which=WHICH)
    def camp_and_take_it_back(self, which):
        before = self.party(channel := self.pick(which)).state
        if self.do(play.camp, channel, sure=True):
            assert self.do(undo.undo, channel)
            assert self.party(channel).state == before

    @rule(which=WHICH, user=USERS, name=NAMES)
    def join_or_leave(self, which, user, name):
        before, public = self.stores(), self.party(channel := self.pick(which)).public
        if name in [member.name for member in public.everyone]:
            self.do(membership.remove, channel, name, user=user)
            assert self.stores() <= before
        else:
            self.do(characters.add, channel, name, user=user)
        assert public.day == 1 or self.stores() == before

    @rule(which=WHICH, number=st.integers(1, 3))
    def come_and_go(self, which, number):
        before, channel = self.stores(), self.pick(which)
        if self.do(characters.add, channel, "Porter", npc=True, count=number):
            assert self.do(membership.remove, channel, "Porter")
        assert self.stores() == before

    @precondition(lambda self: len(self.channels) < 3)
    @rule(which=WHICH, name=NAMES)
    def split(self, which, name):
        before, away = self.stores(), next(IDS)
        if self.do(splits.split, self.pick(which), name, Venue(away, may_host=True), None):
            self.channels.append(away)
        assert self.stores() == before

    @precondition(lambda self: len(self.channels) > 1)
    @rule(which=WHICH)
    def merge(self, which):
        before, source = self.stores(), self.pick(which)
        if self.do(splits.merge, source, self.pick(which + 1)):
            self.channels.remove(source)
        assert self.stores() == before

    @rule(which=WHICH)
    def carry_on_from_an_export(self, which):
        old, new = self.pick(which), next(IDS)
        data = self.do(archives.export, old).private.files[0].data
        self.wait(archives.import_party(self.service, self.by(new), data))
        was, now = (asdict(self.party(channel).public) for channel in (old, new))
        # Only the old one shares its map, and so its hunting grounds.
        assert was | {"land": None} == now | {"land": None}
        self.channels[self.channels.index(old)] = new

    @invariant()
    def every_party_reloads_and_can_advance(self):
        stored = PARTIES[self.game.key]
        for party in map(self.party, self.channels):
            assert stored.dump(stored.load(party.row.document)) == party.row.document
            assert min(asdict(party.public.stores).values()) >= 0
            assert len({member.id for member in party.public.everyone}) == len(
                party.public.everyone
            )
            if party.public.members:
                day.play_through(turn := party.turn.copy(), Plan())
                assert turn.public.day == party.public.day + 1

    def teardown(self):
        for _, journal, snapshots, _ in self.wait(self.everything()):
            assert all(pages.whole(row).day == row.day for row in journal)
            assert all(PARTIES[self.game.key].load(document) for _, document in snapshots)


@pytest.mark.parametrize("game", GAMES)
def test_no_run_of_commands_loses_stores_or_strands_a_party(game, sqlite_url, no_workers):
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run((service := Service(sqlite_url, Random())).open())
        try:
            run_state_machine_as_test(
                lambda: Campaign(runner.run, service, game), settings=SETTINGS
            )
        finally:
            runner.run(service.close())
