"""Lets a test offer cards with buttons, menus and forms of its own, through the real bot."""

from rules.service import presses
from rules.service.actions import Action
from rules.service.answers import Button
from rules.service.commands import records


class Probe(Action, name="test-probe", scope="this day"):
    key: str


class Workshop:
    """Party 1 on its first day. Its buttons run the use cases that the test gives."""

    def __init__(self, table, monkeypatch):
        self.table = table
        self._monkeypatch = monkeypatch
        self._use_cases = {}
        monkeypatch.setitem(presses._USE_CASES, Probe, self._run)

    async def _run(self, service, caller, key):
        return await self._use_cases[key](service, caller)

    def button(self, label, use_case):
        self._use_cases[label] = use_case
        return Button(label, Probe.name, 1, f"1-{label}")

    async def command(self, write, person="gm", channel="party"):
        """Run a slash command that hands `party.out` to `write`."""
        with self._monkeypatch.context() as patch:
            patch.setattr(records, "status", saying(write))
            return await self.table(f"{person} in #{channel}: /status")


def saying(write):
    async def use_case(service, caller):
        async with service.change(caller) as party:
            write(party.out)
        return party.out.answer

    return use_case
