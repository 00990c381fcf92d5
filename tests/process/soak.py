"""Kill the bot under load, again and again, and audit what is left: `make soak`.

Each command adds meals and announces it, is a secret roll that is whispered, or asks for a recap,
which is a public reply. So the database and the channels must agree with the commands.
"""

import asyncio
import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from bot.sending import nonce_for
from tests.process.host import hosting
from tests.process.standin import GM, PLAYER, TOKEN, until

CHANNELS = (10, 11, 12)
CALLERS = 6
CUT_OFF = ("commands cut off before their commit", "commands cut off after their commit")
# The outbox forgets a post once it has gone, so the audit keeps its own record.
RECORDING = (
    "CREATE TABLE queued (party, number, salt, token, act)",
    """CREATE TRIGGER queuing AFTER INSERT ON outbox BEGIN
        INSERT INTO queued VALUES (new.party_id, new.number, new.salt, new.reply_token, new.act);
        END""",
    """CREATE TRIGGER replying AFTER UPDATE OF reply_token ON outbox BEGIN
        UPDATE queued SET token = new.reply_token WHERE salt = new.salt; END""",
)


class Soak:
    def __init__(self, host):
        self.host, self.discord = host, host.discord
        self.random = Random(1)
        self.sent, self.meals = {}, Counter()
        self.figures = Counter(dict.fromkeys(CUT_OFF, 0))

    async def run(self, kills):
        bot = await self.host.run()
        for channel in CHANNELS:
            await self.host.party(channel=channel)
        await self.host.all_sent()
        self.start = self._ledgers()
        for statement in RECORDING:
            self.host.sql(statement)
        self.discord.public_replies.clear()
        self.discord.messages.clear()
        self.discord.attempts.clear()
        for _ in range(kills):
            await self._kill_under_load(bot)
            self._audit_database()
            self.figures["posts pending at a kill"] += len(self.host.sql("SELECT 1 FROM outbox"))
            # As if the bot stayed down past the recap.
            self.host.sql("UPDATE parties SET recap_due = 1")
            bot = await self.host.run()
            await self._repeat_the_unanswered()
            await until(lambda: not self.host.sql("SELECT 1 FROM parties WHERE recap_due = 1"))
        await self.host.all_sent()
        assert self._audit_database() == set(self.sent)
        self._audit_posts()
        assert self.host.sql("PRAGMA integrity_check") == [("ok",)]
        assert not [bot.log for bot in self.host.started if "Traceback" in bot.log]
        return {"kills": kills, "commands": len(self.sent), **self.figures}

    async def _kill_under_load(self, bot):
        enough = len(self.discord.replies) + self.random.randint(10, 40)
        callers = [asyncio.create_task(self._call()) for _ in range(CALLERS)]
        await until(lambda: len(self.discord.replies) >= enough)
        await asyncio.sleep(self.random.random() / 20)
        for caller in callers:
            caller.cancel()
        await bot.kill()

    async def _call(self):
        while True:
            channel = self.random.choice(CHANNELS)
            # No two changes are alike, or the bot would ask whether the second is meant.
            amount = len(self.sent) + 1
            user, command, options = self.random.choice(
                [
                    (GM, "gm adjust", {"change": f"meals +{amount}"}),
                    (PLAYER, "roll", {"dice": f"3d6+{amount}", "secret": True}),
                    (PLAYER, "recap", {}),
                ]
            )
            interaction = self.discord.interaction(user, command, channel=channel, **options)
            self.sent[interaction["id"]] = interaction
            self.meals[interaction["id"]] = amount * (user == GM)
            await self._ask(interaction)

    async def _ask(self, interaction):
        await self.discord.send(interaction)
        return await until(lambda: self.discord.replies.get(interaction["id"]))

    async def _repeat_the_unanswered(self):
        for number in sorted(self.sent.keys() - self.discord.replies.keys()):
            reply = await self._ask(self.sent[number])
            self.figures[CUT_OFF["already been done" in reply.text]] += 1

    def _ledgers(self):
        ledgers = {}
        query = """SELECT id, channel_id, document, pulse,
            (SELECT count(*) FROM journal WHERE party_id = parties.id) FROM parties"""
        for party, channel, document, pulse, pages in self.host.sql(query):
            meals = json.loads(document)["public"]["stores"]["meals"]
            counters = json.loads(pulse)["value"]
            ledgers[party, channel] = Counter(
                meals=meals, steps=counters["last_step"], pages=pages, posts=counters["last_post"]
            )
        return ledgers

    def _audit_database(self):
        applied = {str(n) for (n,) in self.host.sql("SELECT id FROM interactions")} & {*self.sent}
        assert self.sent.keys() & self.discord.replies.keys() <= applied, "an answer was lost"
        for (party, channel), ledger in self._ledgers().items():
            own = [n for n in applied if self.sent[n]["channel"]["id"] == str(channel)]
            meals = [self.meals[n] for n in own if self.meals[n]]
            gain = ledger - self.start[party, channel]
            assert (gain["meals"], gain["steps"]) == (sum(meals), len(meals))
            assert gain["pages"] == sum(self.sent[n]["data"]["name"] != "recap" for n in own)
        return applied

    def _audit_posts(self):
        arrived = defaultdict(lambda: defaultdict(list))
        ledgers = self._ledgers()
        sent_to = {int(message.channel) for message in self.discord.messages}
        queued = self.host.sql("SELECT party, number, salt, token FROM queued")
        edits = set(self.host.sql("SELECT party, number FROM queued WHERE act != 'send'"))
        by_nonce = {
            nonce_for(TOKEN, f"{party} {number} {channel}{salt}"): (party, number)
            for party, number, salt, _ in queued
            for channel in sent_to
        }
        by_token = {token: (party, number) for party, number, _, token in queued}
        replies = [by_token[reply.token] for reply in self.discord.public_replies]
        for message in self.discord.messages:
            party, number = by_nonce[message.nonce]
            arrived[party][message.channel].append(number)
        for key, ledger in ledgers.items():
            channels = arrived[key[0]].values()
            assert all(numbers == sorted(numbers) for numbers in channels), "out of order"
            numbers = range(self.start[key]["posts"] + 1, ledger["posts"] + 1)
            written = [number for number in numbers if (key[0], number) not in edits]
            posted = [n for numbers in channels for n in numbers]
            assert sorted(posted + [n for party, n in replies if party == key[0]]) == written
        messages = self.discord.messages
        self.figures["posts"] = len(messages)
        self.figures["public replies"] = len(replies)
        self.figures["whispers"] = sum(message.channel not in CHANNELS for message in messages)
        recaps = sum(
            "Recap" in message.text or "Nothing new" in message.text for message in messages
        )
        asked_for = sum(sent["data"]["name"] == "recap" for sent in self.sent.values())
        self.figures["recaps"] = recaps + len(replies) - asked_for
        self.figures["repeats stopped by a nonce"] = len(self.discord.attempts) - len(messages)


async def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        async with hosting(Path(folder)) as host:
            figures = await Soak(host).run(kills)
    print("| In one run | Count |\n|---|---|")
    for name, figure in figures.items():
        print(f"| {name.capitalize()} | {figure:,} |")
    print("\nNothing was lost, half-applied, doubled or out of order.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
