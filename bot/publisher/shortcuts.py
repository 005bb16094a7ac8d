"""Go round the parts of discord.py that cost a click most and give it nothing.

Only this file relies on how discord.py parses an interaction and sends its answer.
"""

import secrets
from typing import Any, NamedTuple, cast

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.render.layout import Part, Upload

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_EDIT = discord.InteractionResponseType.message_update
_EPHEMERAL, _LAYOUT = 1 << 6, 1 << 15
_BOUNDARY = secrets.token_hex(16)
_FORM = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}


class Clicked(NamedTuple):
    """All that is read of the message that an interaction came from."""

    id: int
    is_private: bool
    is_layout: bool


def skim_clicked_messages(client: discord.Client) -> None:
    """From now on `interaction.message` is None, and `clicked` takes its place."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def skim(event: dict[str, Any]) -> None:
        event = dict(event)
        if message := event.pop("message", None):
            flags = message.get("flags", 0)
            found = Clicked(int(message["id"]), bool(flags & _EPHEMERAL), bool(flags & _LAYOUT))
            event["data"] = event["data"] | {"clicked": found}
        parse(event)

    parsers["INTERACTION_CREATE"] = skim


def clicked(interaction: discord.Interaction) -> Clicked | None:
    return cast(dict[str, Clicked], interaction.data or {}).get("clicked")


async def edit_clicked(
    interaction: discord.Interaction, whole: Part, picture: Upload | None
) -> None:
    """Do as `response.edit_message`, without having the message sent back and parsed."""
    session: Any = interaction._session
    message: dict[str, Any] = {
        "components": [whole],
        "flags": _LAYOUT,
        "allowed_mentions": {"parse": []},
        "attachments": [],
    }
    files, http = [picture.file()] if picture else [], interaction.client.http
    if picture:
        message["attachments"], session = [files[0].to_dict(0)], _WithPicture(session, picture)
    await async_context.get().request(
        Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
        session,
        payload={"type": _EDIT.value, "data": message},
        files=files,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )
    interaction.response._response_type = _EDIT


class _WithPicture(NamedTuple):
    """A session that sends JSON and a file as a form, in one write where aiohttp takes seven."""

    session: aiohttp.ClientSession
    picture: Upload

    def request(self, method: str, url: str, *, data: str, **options: Any) -> Any:
        part = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; name="
        head = (
            f'{part}"payload_json"\r\n\r\n{data}\r\n'
            f'{part}"files[0]"; filename="{self.picture.name}"\r\n'
            "Content-Type: application/octet-stream\r\n\r\n"
        )
        form = b"".join([head.encode(), self.picture.data, f"\r\n--{_BOUNDARY}--\r\n".encode()])
        options["headers"] = _FORM
        return self.session.request(method, url, data=form, **options)
