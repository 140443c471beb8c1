"""The stand-in's HTTP side, and the members who use it."""

import asyncio
import itertools
import json
import re
import time
from collections import deque
from dataclasses import dataclass, field

import discord
from aiohttp import web

from tests.standin import payloads
from tests.standin.gateway import Gateway

TOKEN = "stand-in-token"
PATIENCE_SECONDS = 120


@dataclass
class Exchange:
    """One thing that a member did, and all that the bot sent about it."""

    id: int
    guild: int
    event: tuple
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    seconds: float | None = None  # until the latest message or edit
    messages: int = 0
    states: list = field(default_factory=list)  # each message or edit, in order
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    async def answer(self, containing=""):
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (found := [state for state in self.states if containing in state["content"]]):
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            raise AssertionError(f"No {containing!r} in {[state['content'] for state in self.states]}") from None
        return found[-1]


def reply(data, status=200, **headers):
    return web.Response(body=json.dumps(data), status=status, headers={"Content-Type": "application/json", **headers})


@web.middleware
async def tolerate_killed_bots(request, handler):
    try:
        return await handler(request)
    except ConnectionError:
        return web.Response(status=400)


class StandIn:
    def __init__(self, servers=1, heartbeat_seconds=41.25):
        self.guilds = [payloads.guild_id(number) for number in range(servers)]
        self.gateway = Gateway(self.guilds, heartbeat_seconds)
        self.exchanges = {}
        self.announcements = []  # messages that answer no one
        self.faults = deque()  # statuses for the next messages sent; a 502 is given after the message is posted
        self.command_syncs = 0
        self.logins_left = 1000
        self.latest_upload = b""
        self._answers = {}  # message id to exchange
        self._nonces = {}
        self._attachments = {}
        self._counter = itertools.count()

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20, middlewares=[tolerate_killed_bots])
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/attachments/{id}", self._download),
                web.get("/api/users/@me", self._log_in),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._describe_gateway),
                web.put("/api/applications/{id}/commands", self._sync),
                web.post("/api/channels/{channel}/messages", self._send),
                web.patch("/api/channels/{channel}/messages/{id}", self._edit),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/api/webhooks/{app}/{token}{tail:.*}", self._webhook),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def say(self, member, content, guild=None, attachment=None):
        guild, message_id = guild or self.guilds[0], self._new_id()
        event = payloads.message(message_id, guild, member, content)
        mentions = map(int, re.findall(r"<@(\d+)>", content))
        event["mentions"] = [payloads.user(one) | {"member": payloads.MEMBERSHIP} for one in mentions]
        if attachment:
            self._attachments[message_id] = attachment
            url = f"http://127.0.0.1:{self.port}/attachments/{message_id}"
            event["attachments"] = [
                {"id": "1", "filename": "a.txt", "size": len(attachment), "url": url, "proxy_url": url}
            ]
        return await self._begin(message_id, guild, "MESSAGE_CREATE", event)

    async def ask(self, member, content, guild=None):
        """Send a message, and return the text of the first answer."""
        return (await (await self.say(member, content, guild)).answer())["content"]

    async def slash(self, member, name, guild=None, **options):
        return await self._interact(member, guild or self.guilds[0], 2, payloads.slash(name, options))

    async def click(self, member, message, label):
        buttons = [button for row in message["components"] for button in row["components"]]
        data = {"component_type": 2, "custom_id": next(one["custom_id"] for one in buttons if one["label"] == label)}
        return await self._interact(member, int(message["guild_id"]), 3, data, message=message)

    async def enter(self, member, message, action, bars):
        """Submit the form that a message's first button opens."""
        arguments = message["components"][0]["components"][0]["custom_id"].partition(":")[2]
        box = {"type": 18, "component": {"type": 4, "custom_id": "bars", "value": bars}}
        data = {"custom_id": f"{action}:{arguments}", "components": [box]}
        return await self._interact(member, int(message["guild_id"]), 5, data, message=message)

    async def repeat(self, exchange):
        await self.gateway.dispatch(exchange.guild, *exchange.event)

    async def _interact(self, member, guild, kind, data, **more):
        interaction_id = self._new_id()
        event = payloads.interaction(interaction_id, guild, member, kind, data) | more
        return await self._begin(interaction_id, guild, "INTERACTION_CREATE", event)

    async def _begin(self, event_id, guild, *event):
        exchange = self.exchanges[event_id] = Exchange(event_id, guild, event)
        await self.repeat(exchange)
        return exchange

    def _new_id(self):
        return discord.utils.time_snowflake(discord.utils.utcnow()) + next(self._counter) % 2**22

    async def _log_in(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        return reply(payloads.user(payloads.BOT_ID))

    async def _download(self, request):
        return web.Response(body=self._attachments[int(request.match_info["id"])])

    async def _application(self, _request):
        return reply(payloads.application())

    async def _describe_gateway(self, request):
        logins = {"total": 1000, "remaining": self.logins_left, "reset_after": 1000, "max_concurrency": 1}
        return reply({"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": logins})

    async def _sync(self, _request):
        self.command_syncs += 1
        return reply([])

    async def _send(self, request):
        body = await self._read(request)
        fault = self.faults.popleft() if self.faults else None
        if fault == 429:
            return reply({"message": "You are being rate limited.", "retry_after": 0.05}, 429, Via="1.1 stand-in")
        if fault not in (None, 502):
            return reply({"message": "A fault", "code": 0}, fault)
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            if "message_reference" in body:
                exchange = self.exchanges[int(body["message_reference"]["message_id"])]
            else:
                exchange = Exchange(0, int(request.match_info["channel"]) - 1, (), states=self.announcements)
            self._nonces[body.get("nonce")] = self._record(exchange, body)
        return reply(self._nonces[body.get("nonce")], fault or 200)

    async def _edit(self, request):
        message_id = int(request.match_info["id"])
        exchange, body = self._answers[message_id], await self._read(request)
        if "content" not in body:
            return reply(payloads.message(message_id, exchange.guild, payloads.BOT_ID, ""))
        return reply(self._record(exchange, body, message_id))

    async def _callback(self, request):
        body, exchange = await self._read(request), self.exchanges[int(request.match_info["id"])]
        exchange.messages += 1
        exchange.acknowledged_after = time.perf_counter() - exchange.sent_at
        if body["type"] == 4:
            self._record(exchange, body["data"], exchange.id)
        return reply({"interaction": {"id": str(exchange.id), "type": exchange.event[1]["type"]}})

    async def _webhook(self, request):
        exchange = self.exchanges[int(request.match_info["token"])]
        edited = exchange.id if request.method == "PATCH" else None
        return reply(self._record(exchange, await self._read(request), edited))

    async def _read(self, request):
        if request.content_type == "application/json":
            return await request.json()
        body = {"uploads": []}
        async for part in await request.multipart():
            if part.name == "payload_json":
                body |= json.loads(await part.text())
            else:
                self.latest_upload = bytes(await part.read())
                body["uploads"].append(part.filename)
        return body

    def _record(self, exchange, body, edited=None):
        if len(body["content"]) > 2000 or body["allowed_mentions"]["parse"]:
            raise web.HTTPBadRequest
        message_id = edited or self._new_id()
        state = payloads.message(message_id, exchange.guild, payloads.BOT_ID, body["content"])
        state |= {"components": body.get("components") or [], "uploads": body.get("uploads", [])}
        self._answers[message_id] = exchange
        exchange.messages += not edited
        exchange.states.append(state)
        exchange.seconds = time.perf_counter() - exchange.sent_at
        exchange.changed.set()
        return state
