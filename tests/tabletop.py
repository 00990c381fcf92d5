"""The offline table, with conveniences for tests."""

import re

from bot.demo.script import read_line
from bot.demo.table import EVERYONE, OfflineTable
from rules.service.party.stored import PARTIES


class Messages(list):
    """The messages that some script lines caused."""

    # Set apart, since every move causes one: earlier day's cards that have lost their buttons.
    retired = ()

    def to(self, reader):
        """Only those that went to this person alone, or to "everyone"."""
        return Messages(seen for seen in self if seen.visible_to == reader)

    def seen_by(self, person):
        return Messages(seen for seen in self if seen.visible_to in (person, EVERYONE))

    @property
    def public(self):
        return self.to(EVERYONE)

    @property
    def new(self):
        return Messages(seen for seen in self if not seen.edited)

    @property
    def edits(self):
        return Messages(seen for seen in self if seen.edited)

    @property
    def form(self):
        """The fields of the one form that was opened."""
        (form,) = (seen.form for seen in self if seen.form is not None)
        return form

    @property
    def text(self):
        """All their text as a reader sees it, without Markdown."""
        return re.sub(r"\\(.)|\*\*|\u200b", r"\1", "\n".join(seen.text for seen in self))

    def refusal(self, person):
        """The text of what must be a single private reply."""
        assert [seen.visible_to for seen in self] == [person], self.text
        return self.text


def _is_a_days_card(seen):
    return seen.visible_to == EVERYONE and "Orders" in seen.buttons


class Tabletop(OfflineTable):
    async def __call__(self, script):
        messages = Messages()
        messages.retired = Messages()
        for text in script.splitlines():
            if act := read_line(text):
                seen = await self.play(act)
                replaced = any(_is_a_days_card(each) and not each.edited for each in seen)
                for each in seen:
                    old = replaced and each.edited and each.visible_to == EVERYONE
                    (messages.retired if old else messages).append(each)
        return messages

    async def quiet_party(self, system="gurps", players=("ash", "bryn")):
        """Start a party that meets nothing and keeps its way, led by the first player."""
        await self(f'gm: /party create name:"Greyford Road" system:{system}')
        if system == "gurps":
            await self('gm: /gm land set:"terrain average, danger 0, discovery 0, landmark"')
            await self('gm: /party set options:"survival off"')
        for player in players:
            await self(f"{player}: /character add name:{player.title()} template:guide")

    def open_thread(self, name, owner, **kind):
        made = self.simulator.thread(self.channel("party"), self.person(owner).id, name, **kind)
        self.channels[name] = made
        return made

    def open_form(self, person):
        """The form that a person has open, as Discord was sent it."""
        return self._forms[person][0].modal

    async def stored(self, channel="party"):
        """The party's document, as the database holds it."""
        async with self.bot.service.database.read() as store:
            (row,) = await store.parties_at(self.channel(channel).id)
        return PARTIES[row.system].load(row.document)
