"""Our own answer to a click must be the one that discord.py would send."""

import json
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.publisher.reply import NO_PINGS
from bot.publisher.shortcuts import edit_clicked
from bot.render import layout
from bot.render.layout import Box, Upload


@pytest.mark.parametrize("picture", [None, Upload("table.jpeg", b"\r\n--\xff\x00", 'A "hand" ♠')])
async def test_it_reads_the_same_to_a_real_parser(picture, monkeypatch):
    heard = []

    async def hear(request):
        if request.content_type == "application/json":
            heard.append((request.path, await request.json()))
        else:
            form = await request.post()
            file = form["files[0]"]
            with file.file as data:
                upload = file.filename, file.content_type, data.read()
            heard.append((request.path, json.loads(form["payload_json"]), upload, len(form)))
        return web.Response(status=204)

    app, whole = web.Application(), layout.container([layout.text("ü\r\n--")], closed=False)
    app.router.add_post("/{path:.*}", hear)
    async with Server(app, host="127.0.0.1") as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("/api")))
        client = SimpleNamespace(http=SimpleNamespace(proxy=None, proxy_auth=None))
        click = SimpleNamespace(id=1, token="t", client=client, _session=session)
        click.response = discord.InteractionResponse(click)
        await edit_clicked(click, whole, picture)
        files = [picture.file()] if picture else []
        params = interaction_message_response_params(
            type=7, view=Box(whole), attachments=files, allowed_mentions=NO_PINGS
        )
        await async_context.get().create_interaction_response(
            1, "t", session=session, params=params
        )
    ours, theirs = heard
    assert theirs[1]["data"].pop("tts") is False
    assert (ours, click.response.is_done()) == (theirs, True)
