"""As much of Discord's REST API and gateway as the bot uses, on loopback."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import NamedTuple

from aiohttp import web

from tests.process.launch import LOOPBACK

TOKEN = "stand-in.token.for-tests"
BOT, GM, PLAYER = 900, 901, 902
# With two shards, Discord gives the first of these servers to shard 0 and the second to shard 1.
GUILDS = (2 << 22, 3 << 22)
_EVERY_PERMISSION = str(2**50 - 1)
_NONCE_SECONDS = 120
_PRIVATE = 1 << 6
_DEFERRED = 5
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Message(NamedTuple):
    text: str
    private: bool = False
    channel: int = 0
    nonce: str = ""
    # For a public reply, the interaction that it answers.
    token: str = ""


def dm(user):
    """Return the id of a user's DM channel."""
    return user + 1000


async def until(condition, seconds=90):
    """Wait for something that must happen. The limit only keeps a failure from hanging."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


class StandIn:
    def __init__(self):
        self.commands = []
        self.requests = []
        self.identified, self.resumed = [], 0
        self.replies = {}
        self.public_replies = []
        self.messages = []
        # Every post that arrived, even if its nonce made it a repeat.
        self.attempts = []
        # By the end of a path: (status, body) to answer with, once each.
        self.faults = defaultdict(list)
        # Posts get no answer while this is clear.
        self.flowing = asyncio.Event()
        self.flowing.set()
        self.close_code = None
        self.sockets = {}
        self._shard_count = 1
        self._ids = count(2**60)
        self._nonces = {}
        self._asked_in = {}
        # Replies arrive, but the bot is not told so, while this is clear.
        self.confirming = asyncio.Event()
        self.confirming.set()

    @asynccontextmanager
    async def serving(self):
        app = web.Application(middlewares=[self._gate])
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await runner.setup()
        await web.TCPSite(runner, LOOPBACK, 0).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    def texts(self, channel):
        return [message.text for message in self.messages if message.channel == channel]

    def interaction(self, user, command, /, channel=10, guild=GUILDS[0], **options):
        name, *subcommand = command.split()
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        number = str(next(self._ids))
        return {
            "id": number,
            "token": number,
            "type": 2,
            "version": 1,
            "application_id": str(BOT),
            "attachment_size_limit": 2**23,
            "app_permissions": _EVERY_PERMISSION,
            "guild_id": str(guild),
            "channel": _channel(channel),
            "member": _member(user) | {"permissions": _EVERY_PERMISSION},
            "data": {"id": "1", "type": 1, "name": name, "options": given},
        }

    async def send(self, interaction):
        self._asked_in[interaction["id"]] = int(interaction["channel"]["id"])
        shard = (int(interaction["guild_id"]) >> 22) % self._shard_count
        await self._dispatch(self.sockets[shard], "INTERACTION_CREATE", interaction)

    async def slash(self, *command, **options):
        """Use a command, and return the bot's reply."""
        interaction = self.interaction(*command, **options)
        await self.send(interaction)
        return await until(lambda: self.replies.get(interaction["id"]))

    # REST

    @web.middleware
    async def _gate(self, request, handler):
        self.requests.append(request.path)
        for ending, faults in self.faults.items():
            if request.path.endswith(ending) and faults:
                return _json(*reversed(faults.pop(0)))
        open_to_all = request.path.startswith(("/gateway", "/api/interactions", "/api/webhooks"))
        if not open_to_all and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        return await handler(request)

    async def _rest(self, request):  # noqa: C901
        body = await request.json() if request.can_read_body else None
        match request.method, *request.match_info["path"].split("/"):
            case "GET", "users", "@me":
                return _json(_user(BOT))
            case "GET", "oauth2", "applications", "@me":
                blank = ("name", "description", "icon", "bot_public", "verify_key")
                known = {"id": str(BOT), "owner": _user(GM), "bot_require_code_grant": False}
                return _json(dict.fromkeys(blank, "") | known)
            case "PUT", "applications", _, "commands":
                self.commands = body
                return _json([c | {"id": "1", "application_id": str(BOT)} for c in body])
            case "POST", "users", "@me", "channels":
                user = int(body["recipient_id"])
                return _json({"id": str(dm(user)), "type": 1, "recipients": [_user(user)]})
            case "POST", "interactions", number, _, "callback":
                if body["type"] != _DEFERRED:
                    self._reply(number, body["data"])
                await self.confirming.wait()
                return _json({"interaction": {"id": number, "response_message_id": number}})
            case "GET", "webhooks", _, number, "messages", "@original":
                if (reply := self.replies.get(number)) is None:
                    return _json({"code": 10015, "message": "Unknown Webhook"}, 404)
                flags = _PRIVATE * reply.private
                return _json(self._echo(self._asked_in[number]) | {"id": number, "flags": flags})
            case "PATCH", "webhooks", _, number, "messages", "@original":
                self.replies[number] = _read(body)._replace(private=True)
                return _json(self._echo(0))
            case "POST", "webhooks", _, number:
                self.replies[number] = _read(body)
                return _json(self._echo(0))
            case "PATCH", "channels", channel, "messages", _:
                return _json(self._echo(int(channel)))
            case "POST", "channels", channel, "messages":
                return await self._post(int(channel), body)
        raise web.HTTPNotImplemented

    def _reply(self, number, data):
        reply = self.replies[number] = _read(data)
        if not reply.private:
            self.public_replies.append(reply._replace(channel=self._asked_in[number], token=number))

    async def _post(self, channel, body):
        message = _read(body)._replace(channel=channel, nonce=body["nonce"])
        self.attempts.append(message)
        await self.flowing.wait()
        if not body["enforce_nonce"] or time.time() > self._nonces.get(message.nonce, 0):
            self._nonces[message.nonce] = time.time() + _NONCE_SECONDS
            self.messages.append(message)
        return _json(self._echo(channel))

    def _echo(self, channel):
        return {"id": str(next(self._ids)), "channel_id": str(channel), "type": 0, "content": ""}

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.connection = request.transport
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
            async for frame in socket:
                match frame.json():
                    case {"op": 1}:
                        await socket.send_json({"op": 11})
                    case {"op": 2, "d": identity}:
                        await self._identify(socket, identity)
                    case {"op": 6, "d": {"session_id": shard}}:
                        self.sockets[int(shard)] = socket
                        await self._dispatch(socket, "RESUMED", {})
                        self.resumed += 1
        return socket

    async def _identify(self, socket, identity):
        self.identified.append(identity)
        if self.close_code:
            await socket.close(code=self.close_code)
            return
        shard, self._shard_count = identity["shard"]
        self.sockets[shard] = socket
        guilds = [guild for guild in GUILDS if (guild >> 22) % self._shard_count == shard]
        ready = {
            "user": _user(BOT),
            "shard": identity["shard"],
            "session_id": str(shard),
            "resume_gateway_url": f"ws://{LOOPBACK}:{self.port}/gateway",
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
        }
        await self._dispatch(socket, "READY", ready)
        for guild in guilds:
            found = {"id": str(guild), "unavailable": False, "members": [_member(BOT)]}
            await self._dispatch(socket, "GUILD_CREATE", found)

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._ids), "d": data})


def _json(body, status=200):
    # discord.py wants exactly this content type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _read(body):
    embeds = body.get("embeds") or []
    parts = [body.get("content"), *(e.get(k) for e in embeds for k in ("title", "description"))]
    return Message("\n".join(filter(None, parts)), bool(body.get("flags", 0) & _PRIVATE))


def _user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def _member(number):
    return {"user": _user(number), "roles": [], "flags": 0}


def _channel(number):
    return {"id": str(number), "type": 0, "name": "party", "position": 0}
