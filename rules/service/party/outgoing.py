"""What a command has to say: its reply, and the posts that it leaves in the outbox."""

import secrets

from rules.service.answers import Answer, Batch, Card, Post, first_public, line
from rules.service.party.counters import Counters
from rules.service.party.seats import Seats
from rules.service.party.stored import CARD
from rules.store.rows import OutboxRow, PartyRow

# Long enough for discord.py's own retries, short enough that a crash delays little.
LEASE_SECONDS = 60


class Outgoing:
    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self.answer = Answer()
        self.posts: list[Post] = []

    def reply(self, card: Card | str) -> Answer:
        self.answer.private = line(card) if isinstance(card, str) else card
        return self.answer

    def turn_page(self, card: Card) -> Answer:
        """Reply in place of the message that was pressed, if that is private or a whisper."""
        self.answer.turns_page = True
        return self.reply(card)

    def announce(self, card: Card, *, durable: bool = True, slot: str = "") -> None:
        # Only what players can see counts as something done since /camp.
        if not card.secret:
            self._counters.camped_at = None
        self._queue(card, "send", slot, durable=durable)

    def whisper(
        self, card: Card, *, durable: bool = True, slot: str = "", urgent: bool = False
    ) -> None:
        """An `urgent` one that reaches no GM becomes a public ping, so players must know of it."""
        card.secret = True
        self._queue(card, "send", slot, durable=durable, urgent=urgent)

    def edit(self, slot: str, card: Card) -> None:
        """Replace the message in a slot: the GM's, if the card is secret."""
        self._queue(card, "edit", slot, durable=not card.secret)

    def strip(self, slot: str) -> None:
        """Take the buttons and menus off the message in a slot."""
        self._queue(Card(), "strip", slot, durable=False)

    def _queue(
        self, card: Card, act: str, slot: str, *, durable: bool, urgent: bool = False
    ) -> None:
        self._counters.last_post += 1
        number, salt = self._counters.last_post, secrets.token_hex(8)
        slot = f"secret {slot}" if slot and card.secret else slot
        self.posts.append(Post(number, card, durable, urgent=urgent, act=act, slot=slot, salt=salt))

    def expect_reply(self, token: str) -> None:
        """Store the interaction's token with the post that will answer it, to spare a write."""
        if self.answer.private is None and (post := first_public(self.posts)):
            post.reply_token = token

    def bid_farewell(self, channel_id: int | None, text: str) -> None:
        """Tell the channel that the party is leaving where it has gone."""
        if channel_id is not None:
            self.answer.farewell = (channel_id, line(text))

    def rows(self, time: int) -> list[OutboxRow]:
        """Return the posts as they are stored, leased to this command."""
        return [
            OutboxRow(
                number=post.number,
                secret=post.card.secret,
                durable=post.durable,
                attempts=0,
                leased_until=time + LEASE_SECONDS,
                retry_at=time + LEASE_SECONDS,
                card=CARD.dump(post.card),
                urgent=post.urgent,
                act=post.act,
                slot=post.slot,
                salt=post.salt,
                reply_token=post.reply_token,
            )
            for post in self.posts
        ]


def addressed(row: PartyRow, seats: Seats, posts: list[Post]) -> Batch:
    return Batch(
        party_id=row.id,
        channel_id=row.channel_id,
        gm_channel_id=row.gm_channel_id,
        gms=seats.gms,
        outsiders=seats.outsiders(),
        posts=posts,
        backlog=row.backlog,
        recap_due=row.recap_due,
    )
