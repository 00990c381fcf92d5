"""/gm reveal: where the party really was on finished days, and what it never met."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from itertools import groupby

from rules.errors import Refusal
from rules.journey.walking import SHOWN_ALIKE
from rules.service.answers import Answer, Caller, Card
from rules.service.commands import records
from rules.service.party import pages
from rules.service.party.campaign import Campaign
from rules.service.party.desk import UseCases
from rules.service.views.pictures import Chart, Lines, Series, draw, trail
from rules.store.rows import JournalRow
from rules.text import span, strong


@dataclass(slots=True)
class _Truth:
    # By day: the mile that the party believed, and the true one.
    positions: dict[int, tuple[float, float]]
    missed: list[tuple[int, str]]


@dataclass(slots=True)
class _Draft:
    span: str
    card: Card
    chart: Chart
    ends_astray: bool

    @property
    def digest(self) -> str:
        return blake2b(repr((self.card, self.chart)).encode(), digest_size=8).hexdigest()


class Reveal(UseCases):
    async def preview(self, caller: Caller, since: int | None = None) -> Answer:
        async with self._desk.look(caller, gm=True) as campaign:
            first, last = trail.finished_turns(campaign.public)
            word = campaign.system.turn_word
            if not last:
                raise Refusal(f"Only finished {word}s can be revealed. End one with /camp first.")
            if since is not None:
                if not 1 <= since <= last:
                    raise Refusal(
                        f"The last finished {word} is {last}. Pick that or an earlier one."
                    )
                first, last = since, min(last, since + trail.MOST_TURNS - 1)
            draft = await self._draft(campaign, first, last)
        notice = ["Only you see this. Post shows the party all that follows."]
        gap_now = campaign.public.reckoning.position - campaign.party.secret.course.position
        if draft.ends_astray and gap_now >= SHOWN_ALIKE:
            notice.append("⚠ They do not know yet that they are off course. This tells them.")
        ticket = f"{first}-{last}-{campaign.pulse.reveals}-{draft.digest}"
        card = replace(
            draft.card,
            lines=[*notice, "", *draft.card.lines],
            buttons=[campaign.button("Post", "reveal", ticket)],
            secret=True,
        )
        return Answer(card, picture=partial(self._desk.workers.run, draw, draft.chart))

    async def post(self, caller: Caller, ticket: str) -> Answer:
        # Drawn between two transactions, so that no other command waits for the picture.
        async with self._desk.look(caller, gm=True) as campaign:
            draft = await self._as_previewed(campaign, ticket)
        as_drawn = (campaign.pulse.last_page, campaign.pulse.last_step)
        picture = await self._desk.workers.run(draw, draft.chart)
        async with self._desk.change(caller, gm=True) as campaign:
            if (campaign.pulse.last_page, campaign.pulse.last_step) != as_drawn:
                raise Refusal("Play moved on while I drew that. Press Post again.")
            campaign.pulse.reveals += 1
            campaign.turn.journal.write(
                "event", f"The GM reveals what really happened on {draft.span}."
            )
            campaign.announce(replace(draft.card, files=[picture]))
            campaign.reply("Posted in the party's channel.")
            campaign.answer.turns_page = True
        return campaign.answer

    async def _as_previewed(self, campaign: Campaign, ticket: str) -> _Draft:
        first, last, times_posted, digest = ticket.split("-")
        draft = await self._draft(campaign, int(first), int(last))
        if campaign.pulse.reveals != int(times_posted):
            raise Refusal("A reveal has been posted since that preview. For another, /gm reveal.")
        if draft.digest != digest:
            raise Refusal("Play has changed since that preview. Use /gm reveal again.")
        return draft

    async def _draft(self, campaign: Campaign, first: int, last: int) -> _Draft:
        rows = await campaign.store.journal_days(campaign.row.id, first, last)
        truth = await self._desk.workers.scaled(records.size_of(rows), _read, rows)
        if not truth.positions:
            raise Refusal(
                f"The journal has no finished {campaign.system.turn_word} to show there. "
                "End one with /camp, then use /gm reveal."
            )
        when = span(campaign.system.turn_word, min(truth.positions), max(truth.positions))
        lines = _course(campaign, truth)
        chart = _chart(campaign, truth, " ".join(lines))
        if truth.missed:
            word = campaign.system.turn_word.title()
            lines += ["", strong("What you never met")]
            lines += [f"• {word} {day}: {text}" for day, text in truth.missed]
        card = Card(f"What really happened · {when}", lines)
        believed, true = truth.positions[max(truth.positions)]
        return _Draft(when, card, chart, believed - true >= SHOWN_ALIKE)


def _read(rows: Sequence[JournalRow]) -> _Truth:
    """Take only positions and misses from the secret half: notes and alerts name the fudges."""
    truth = _Truth({}, [])
    for page in (pages.whole(row) for row in rows if not row.withdrawn):
        truth.missed += [(page.day, e.text) for e in page.secret if e.kind == "missed"]
        if page.mark and page.true_position is not None:
            truth.positions[page.day] = (page.mark.position, page.true_position)
    # Undo can reopen a day whose first pages still stand.
    truth.missed = [(day, text) for day, text in truth.missed if day in truth.positions]
    return truth


def _course(campaign: Campaign, truth: _Truth) -> list[str]:
    system = campaign.system
    gaps = {day: believed - true for day, (believed, true) in truth.positions.items()}
    lines = []
    for astray, stretch in groupby(gaps, key=lambda day: gaps[day] >= SHOWN_ALIKE):
        if astray:
            days = list(stretch)
            most = "up to " * (len(days) > 1) + system.distance(max(gaps[day] for day in days))
            when = span(system.turn_word.title(), days[0], days[-1])
            lines.append(f"{when}: you were {most} further back than you thought.")
    return lines or [f"You ended every {system.turn_word} where you thought you were."]


def _chart(campaign: Campaign, truth: _Truth, course: str) -> Chart:
    word = campaign.system.turn_word
    believed, true = zip(*truth.positions.values(), strict=True)
    panel = Lines(
        "Distance along the way",
        tuple(truth.positions),
        (Series("Believed", believed), Series("True", true)),
        trail.milestones(campaign.system, max(believed)),
        gap=True,
        flags=tuple(dict.fromkeys(day for day, _ in truth.missed)),
        flag_label="Never met",
    )
    alt_text = f"A line chart of the believed and the true position, by {word}. {course}"
    return Chart(
        "reveal.png", alt_text, "The truth", campaign.public.name, f"End of {word}", (panel,)
    )
