"""A stand-in for Discord's REST API on loopback, with its rate limits and injectable faults."""

import asyncio
import re
import time
from collections import Counter, OrderedDict, defaultdict
from typing import NamedTuple

import orjson
from aiohttp import web

from tests.support import discord_payloads as payloads
from tests.support.discord_gateway import Gateway
from tests.support.discord_guilds import ROUTES, GuildRoutes
from tests.support.discord_limits import RateLimits, TooManyError
from tests.support.discord_world import ApiError, Channel, Interaction, Message

TOKEN = "bG9vcGJhY2s.b25seQ.not-a-real-token"
EPHEMERAL, LOADING = 1 << 6, 1 << 7
ENTRY_POINT = 4  # the type of the command that launches an Activity
NEVER = 600  # seconds: longer than anything waits for a reply
_REMEMBERED = 20_000
_ROUTES = {
    "callback": re.compile(r"POST /interactions/(\d+)/\w+/callback"),
    "followup": re.compile(r"POST /webhooks/\d+/token(\d+)"),
    "token_edit": re.compile(r"PATCH /webhooks/\d+/token(\d+)/messages/@original"),
    "token_get": re.compile(r"GET /webhooks/\d+/token(\d+)/messages/@original"),
    "token_delete": re.compile(r"DELETE /webhooks/\d+/token(\d+)/messages/@original"),
    "post": re.compile(r"POST /channels/(\d+)/messages"),
    "history": re.compile(r"GET /channels/(\d+)/messages"),
    "edit": re.compile(r"PATCH /channels/(\d+)/messages/(\d+)"),
    "edit_application": re.compile(r"PATCH /applications/@me"),
    "add_command": re.compile(r"POST /applications/\d+/commands"),
    **ROUTES,
    "delete": re.compile(r"DELETE /channels/(\d+)/messages/(\d+)"),
}


class Fault(NamedTuple):
    delay_s: float = 0  # before the request takes effect
    status: int = 0
    code: int = 0
    retry_after: float = 0.2
    hang_up: str = ""  # "before" or "after" the request takes effect
    late_s: float = 0  # between its effect and the reply


def _snowflakes():
    last = 0
    while True:
        yield (last := max(last + 1, int(time.time() * 1000 - 1_420_070_400_000) << 22))


class DiscordServer(GuildRoutes):
    def __init__(self):
        self.channels, self.interactions = {}, OrderedDict()
        self.guilds = defaultdict(list)
        self.gateway = Gateway(self.guilds, self.guild_payload)
        self.limits, self.refused_names, self.roles = RateLimits(), set(), defaultdict(list)
        self.application, self.commands = payloads.application(), []
        self.login_limit = {
            "total": 1000,
            "remaining": 1000,
            "reset_after": 0,
            "max_concurrency": 1,
        }
        self.files, self.avatars_sent = [], []
        self.calls, self.delivered, self._serving = Counter(), 0, ""
        self.random_fault = lambda route: None
        self.upload_fault = None
        self.on_request = lambda line, body: None
        self.on_write = lambda message: None
        self.on_answer = lambda interaction: None
        self._planned = defaultdict(list)
        self._ids = _snowflakes()

    async def __aenter__(self):
        app = web.Application(client_max_size=1 << 24)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get("/cdn{path:.*}", self._avatar)
        app.router.add_route("*", "/api/v10{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        self._delivery = asyncio.create_task(self.gateway.deliver())
        return self

    async def __aexit__(self, *_):
        self._delivery.cancel()
        await self._runner.cleanup()

    def channel(self, guild_id=2 << 22, **kind):
        """With no server it is a DM."""
        channel = Channel(next(self._ids), guild_id, **kind)
        self.channels[channel.id] = channel
        if guild_id and not (channel.parent_id or channel.user_install):
            self.guilds[guild_id].append(channel.id)
        channel.forbidden = channel.user_install or channel.hidden
        return channel

    def inject(self, route, times=1, **fault):
        self._planned[route] += [Fault(**fault)] * times

    def slash(self, channel, user_id, name, **options):
        return self._interact(2, channel, user_id, payloads.command(name, options))

    def click(self, channel, user_id, label=None, *, custom_id=None, on=None):
        message = on or channel.table
        data = {"custom_id": custom_id or message.buttons[label], "component_type": 2}
        return self._interact(3, channel, user_id, data, message)

    def select(self, message, user_id, menu, values):
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": values}
        return self._interact(3, message.channel, user_id, data, message)

    def submit(self, opened, user_id, **values):
        data = payloads.modal_answer(opened.modal, values)
        return self._interact(5, opened.channel, user_id, data, opened.original)

    def _interact(self, kind, channel, user_id, data, message=None):
        number = next(self._ids)
        payload = payloads.interaction(number, kind, channel, user_id, data)
        if message:
            payload["message"] = self._shown(message)
        self.interactions[number] = interaction = Interaction(number, channel, message, payload)
        if len(self.interactions) > _REMEMBERED:
            self.interactions.popitem(last=False)
        self.deliver(interaction)
        return interaction

    def deliver(self, interaction):
        guild_id, payload = interaction.channel.guild_id or 0, interaction.payload
        self.delivered += bool(self.gateway.dispatch(guild_id, "INTERACTION_CREATE", payload))

    def chatter(self, channel):
        message = payloads.message(next(self._ids), channel.id, {})
        message |= {"author": payloads.user(99), "guild_id": str(channel.guild_id)}
        self.gateway.dispatch(channel.guild_id, "MESSAGE_CREATE", message)

    def delete_message(self, message):
        channel = message.channel
        del channel.messages[message.id]
        event = {
            "id": str(message.id),
            "channel_id": str(channel.id),
            "guild_id": str(channel.guild_id),
        }
        if not channel.forbidden:
            self.gateway.dispatch(channel.guild_id, "MESSAGE_DELETE", event)

    async def _avatar(self, request):
        self.avatars_sent.append(request.match_info["path"])
        fault = self._fault("avatar")
        await asyncio.sleep(fault.delay_s + fault.late_s)
        return web.Response(body=payloads.AVATAR, status=fault.status or 200)

    def _fault(self, route):
        planned = self._planned[route]
        return planned.pop(0) if planned else self.random_fault(route) or Fault()

    async def _handle(self, request):
        line = f"{request.method} {request.match_info['path']}"
        route, found = next(
            ((r, f) for r in _ROUTES if (f := _ROUTES[r].fullmatch(line))), ("setup", None)
        )
        self.calls[route] += 1
        arrived = time.monotonic()
        try:
            raw = await request.read()
        except ConnectionError:  # the bot was killed as it sent this
            return web.Response(status=400)
        fault = self._fault(route)
        fault = (b'name="files[0]"' in raw[:20_000] and self.upload_fault) or fault
        self.on_request(line, body := _body(raw))
        if fault.delay_s:
            await asyncio.sleep(fault.delay_s)
        self._serving = f"{route} from {arrived:.1f} to {time.monotonic():.1f}"
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        try:
            headers |= self.limits.take(route, self._owner(route, found))
            if fault.status or fault.hang_up == "before":
                raise ApiError(fault.status or 500, fault.code)
            if found:
                body = dict(request.query) if request.method == "GET" else body
                result = getattr(self, f"_{route}")(body, *map(int, found.groups()))
            else:
                result = self._setup(line, request, body)
            status = 200
        except TooManyError as error:
            status, result, headers = 429, error.body, headers | error.headers
        except ApiError as error:
            status, result = (
                error.status,
                {"code": error.code, "message": "Refused", "retry_after": fault.retry_after},
            )
        if fault.late_s:
            await asyncio.sleep(fault.late_s)
        if fault.hang_up and request.transport:
            request.transport.abort()
        if (route, status) == ("callback", 200) and "with_response" not in request.query:
            return web.Response(status=204)
        return web.Response(body=orjson.dumps(result), status=status, headers=headers)

    def _owner(self, route, found):
        """Whose bucket a request draws on. A server's channels share one for making threads."""
        owner = int(found[1]) if found and found.groups() else None
        shared = route == "new_thread" and owner in self.channels
        return self.channels[owner].guild_id if shared else owner

    def _setup(self, line, request, body):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise ApiError(401)
        if line.startswith("PUT"):
            if any(each["type"] == ENTRY_POINT for each in self.commands):
                raise ApiError(400, 50240)
            self.commands = list(map(self._registered, body))
        limit = self.login_limit
        return {
            "/users/@me": payloads.user(payloads.BOT_ID),
            "/users/@me/guilds": list(map(self.guild_payload, self.guilds))[:1],
            "/oauth2/applications/@me": self.application,
            "/gateway/bot": {"url": self.gateway.url, "shards": 1, "session_start_limit": limit},
            f"/applications/{payloads.APPLICATION_ID}/commands": self.commands,
        }[line.split()[1]]

    def _registered(self, command):
        offered = self.application.get("integration_types_config", ())
        if "1" not in offered and 1 in command["integration_types"]:
            raise ApiError(400, 50035)
        return command | {"id": "1", "application_id": str(payloads.APPLICATION_ID)}

    def _add_command(self, body):
        others = [each for each in self.commands if each["name"] != body["name"]]
        self.commands = [*others, self._registered(body)]
        return self.commands[-1]

    def _edit_application(self, body):
        self.application |= body
        return self.application

    def _callback(self, body, number):
        interaction = self.interactions.get(number)
        if interaction and interaction.callback:
            raise ApiError(400, 40060)
        if not interaction or time.perf_counter() - interaction.sent > 3:
            raise ApiError(404, 10062)
        kind, data, message = body["type"], body.get("data") or {}, None
        if kind == 7:
            message = self._rewrite(interaction, data)
        elif kind == 4 and not data.get("flags", 0) & EPHEMERAL:
            message = interaction.original = self._create(interaction.channel, data)
        elif kind == 4:
            interaction.tell(next(self._ids), data)
        interaction.callback, interaction.modal = kind, data if kind == 9 else None
        interaction.took_s = time.perf_counter() - interaction.sent
        interaction.acknowledged.set()
        self.on_answer(interaction)
        about = {"id": str(number), "type": interaction.payload["type"]}
        if not message:
            return {"interaction": about}
        about["response_message_id"] = str(message.id)
        return {"interaction": about, "resource": {"type": kind, "message": self._shown(message)}}

    def _acknowledged(self, number):
        interaction = self.interactions.get(number)
        if not interaction or not interaction.callback:
            raise ApiError(404, 10015)
        return interaction

    def _followup(self, body, number):
        interaction = self._acknowledged(number)
        if not body.get("flags", 0) & EPHEMERAL:
            return self._shown(self._create(interaction.channel, body))
        interaction.tell(next(self._ids), body)
        return payloads.message(next(self._ids), interaction.channel.id, body)

    def _token_edit(self, body, number):
        return self._shown(self._rewrite(self._acknowledged(number), body))

    def _rewrite(self, interaction, body):
        original = interaction.original
        if not original or original.body.get("flags", 0) & EPHEMERAL:  # or it was deferred
            private = body | {"flags": body.get("flags", 0) | EPHEMERAL}
            message_id = original.id if original else next(self._ids)
            return interaction.tell(message_id, private, is_an_edit=True)
        return self._write(interaction.channel, original.id, body)

    def _token_get(self, _body, number):
        interaction = self._acknowledged(number)
        if interaction.callback in (4, 5) and interaction.private:
            return self._shown(interaction.private)
        if interaction.callback == 5:
            return payloads.message(number, interaction.channel.id, {"flags": LOADING})
        if interaction.original is None:  # a form was the answer, or the message has gone
            raise ApiError(404, 10008)
        return self._shown(interaction.original)

    def _token_delete(self, _body, number):
        original = self._acknowledged(number).original
        if original and original.id in original.channel.messages:
            self.delete_message(original)

    def _reachable(self, channel_id):
        if channel_id not in self.channels:
            raise ApiError(404, 10003)
        if self.channels[channel_id].forbidden:
            raise ApiError(403, 50001)
        return self.channels[channel_id]

    def _post(self, body, channel_id):
        channel = self._reachable(channel_id)
        earlier = channel.messages.get(channel.nonces.get(body["nonce"]))
        message = earlier or self._create(channel, body)
        channel.nonces[body["nonce"]] = message.id
        return self._shown(message)

    def _history(self, query, channel_id):
        messages = self._reachable(channel_id).messages
        later = sorted(each for each in messages if each > int(query.get("after", 0)))
        return [self._shown(messages[each]) for each in later[: int(query["limit"])][::-1]]

    def _edit(self, body, channel_id, message_id):
        return self._shown(self._write(self._reachable(channel_id), message_id, body))

    def _delete(self, _body, channel_id, message_id):
        if message := self._reachable(channel_id).messages.get(message_id):
            self.delete_message(message)

    def _create(self, channel, body):
        message = Message(next(self._ids), channel, body)
        channel.messages[message.id], channel.archived = message, False
        return self._changed(message)

    def _write(self, channel, message_id, body):
        if channel.id not in self.channels or message_id not in channel.messages:
            raise ApiError(404, 10008)
        if channel.archived:
            raise ApiError(400, 50083)
        channel.messages[message_id].write(body)
        return self._changed(channel.messages[message_id])

    def _changed(self, message):
        message.channel.writes.append(f"{self._serving} on {message.id}")
        self.on_write(message)
        message.channel.changed.set()
        return message

    def _shown(self, message):
        return payloads.message(message.id, message.channel.id, message.body)


def _body(raw):
    if raw.startswith(b"--"):  # multipart, with the JSON first
        raw = raw[(start := raw.index(b"\r\n\r\n") + 4) : raw.index(b"\r\n--", start)]
    return orjson.loads(raw) if raw else {}
