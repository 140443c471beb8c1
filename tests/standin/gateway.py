"""The stand-in's gateway: shards, heartbeats, resumes and the privileged intent."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from aiohttp import WSMsgType, web

from tests.standin import payloads

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 7, 9, 10, 11
REQUEST_MEMBERS = 8
DISALLOWED_INTENTS = 4014


@dataclass
class Session:
    socket: web.WebSocketResponse
    sequence: int = 0
    recent: deque = field(default_factory=lambda: deque(maxlen=100))

    async def dispatch(self, name, data):
        self.sequence += 1
        self.recent.append({"op": 0, "t": name, "s": self.sequence, "d": data})
        with suppress(ConnectionError):  # a resume replays it
            await self.socket.send_json(self.recent[-1])


class Gateway:
    def __init__(self, guilds, heartbeat_seconds):
        self.guilds = guilds
        self.grants_message_content = True
        self.heartbeat_ms = 1000 * heartbeat_seconds
        self.heartbeats = []  # their times
        self.identifies = 0
        self.resumes = 0
        self.sessions = {}  # by shard
        self._shard_count = 1

    async def dispatch(self, guild, name, data):
        await self.sessions[(guild >> 22) % self._shard_count].dispatch(name, data)

    async def drop(self, *, resumable):
        for session in self.sessions.values():
            await session.socket.send_json({"op": RECONNECT if resumable else INVALID_SESSION, "d": False})

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": self.heartbeat_ms}})
            async for frame in socket:
                event = frame.json() if frame.type == WSMsgType.TEXT else {"op": None}
                if event["op"] == HEARTBEAT:
                    self.heartbeats.append(asyncio.get_running_loop().time())
                    await socket.send_json({"op": HEARTBEAT_ACK, "d": None})
                elif event["op"] == IDENTIFY:
                    await self._identify(socket, event["d"], f"ws://{request.host}/gateway")
                elif event["op"] == RESUME:
                    await self._resume(socket, event["d"])
                elif event["op"] == REQUEST_MEMBERS:
                    nobody = event["d"] | {"members": [], "chunk_index": 0, "chunk_count": 1}
                    await self.dispatch(int(nobody["guild_id"]), "GUILD_MEMBERS_CHUNK", nobody)
        return socket

    async def _identify(self, socket, hello, url):
        self.identifies += 1
        if hello["intents"] & discord.Intents.message_content.flag and not self.grants_message_content:
            await socket.close(code=DISALLOWED_INTENTS)
            return
        shard, self._shard_count = hello["shard"]
        session = self.sessions[shard] = Session(socket)
        guilds = [guild for guild in self.guilds if (guild >> 22) % self._shard_count == shard]
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": str(shard),
            "resume_gateway_url": url,
            "shard": hello["shard"],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild))

    async def _resume(self, socket, hello):
        session = self.sessions[int(hello["session_id"])]
        session.socket = socket
        for missed in [event for event in session.recent if event["s"] > hello["seq"]]:
            await socket.send_json(missed)
        await session.dispatch("RESUMED", {})
        self.resumes += 1
