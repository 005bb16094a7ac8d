"""The least that discord.py needs of each Discord object."""

import io

from PIL import Image

APPLICATION_ID = BOT_ID = 4242
JOINED = "2026-01-01T00:00:00+00:00"
BOT_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 35 | 1 << 36 | 1 << 38


class User(int):
    """A user's id, as the value of a command's option."""


class Role(int):
    pass


class Place(int):
    """A channel's id."""


class File(str):
    """Its address."""


def _png():
    Image.radial_gradient("L").resize((64, 64)).convert("RGB").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


AVATAR = _png()


def user(user_id):
    """Those with odd ids have an avatar."""
    names = {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0"}
    return names | {"avatar": f"{user_id:032x}" if user_id % 2 else None}


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": JOINED, "flags": 0}


def application(**changes):
    return {
        "id": str(APPLICATION_ID),
        "name": "Blackjack",
        "description": "Our casino",
        "icon": "0" * 32,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        **changes,
    }


def channel(channel_id):
    return {
        "id": str(channel_id),
        "type": 0,
        "name": "table",
        "position": 0,
        "permission_overwrites": [],
    }


def channel_of(place):
    if not place.guild_id:
        return {"id": str(place.id), "type": 1}
    if not place.parent_id:
        return channel(place.id)
    about = {"archived": place.archived, "auto_archive_duration": 60, "archive_timestamp": JOINED}
    ids = {"guild_id": place.guild_id, "parent_id": place.parent_id, "owner_id": BOT_ID}
    counts = {"message_count": 0, "member_count": 0}
    return (
        {"id": str(place.id), "type": 11, "name": place.name, "thread_metadata": about}
        | {name: str(number) for name, number in ids.items()}
        | counts
    )


def hidden_channel(place):
    """A channel that the bot cannot view: flagged, with one overwrite that denies everyone."""
    denial = {"id": str(place.guild_id), "type": 0, "allow": "0", "deny": str(1 << 10)}
    return channel(place.id) | {"flags": 1 << 17, "permission_overwrites": [denial]}


def role(role_id, permissions=0, position=1):
    about = {"name": "role", "colors": {"primary_color": 0}, "position": position}
    return {"id": str(role_id), "permissions": str(permissions), **about}


def guild(guild_id, places, role_ids):
    own_role = role(BOT_ID, 1 << 28, position=2)  # Manage Roles
    return {
        "id": str(guild_id),
        "name": "Server",
        "channels": [hidden_channel(each) if each.hidden else channel(each.id) for each in places],
        "roles": [role(guild_id, BOT_PERMISSIONS, position=0), own_role, *map(role, role_ids)],
        "members": [member(BOT_ID) | {"roles": [str(BOT_ID)]}],
    }


def message(message_id, channel_id, body):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body.get("flags", 0),
        "timestamp": JOINED,
        "edited_timestamp": None,
        "type": 0,
        **{name: [] for name in ("mentions", "mention_roles", "attachments", "embeds")},
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
    }


def interaction(interaction_id, kind, place, user_id, data):
    payload = {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": f"token{interaction_id}",
        "version": 1,
        "data": data,
        "channel": channel_of(place),
        "app_permissions": str(1 << 14 | 1 << 15),  # embeds and files alone
        "attachment_size_limit": 10 << 20,
    }
    if place.user_install:
        payload["authorizing_integration_owners"] = {"1": str(user_id)}
    elif place.guild_id:
        payload["app_permissions"] = str(BOT_PERMISSIONS)
    if not place.guild_id:
        return payload | {"user": user(user_id)}
    rights = {"permissions": str(1 << 5 | 1 << 11 | 1 << 38)}  # Manage Server, and speak
    return payload | {"guild_id": str(place.guild_id), "member": member(user_id) | rights}


def command(name, options):
    group, subcommand = name.split()
    kinds = {str: 3, int: 4, bool: 5, User: 6, Place: 7, Role: 8, File: 11}
    given, resolved = [], {"users": {}, "roles": {}, "channels": {}, "attachments": {}}
    for key, value in options.items():
        is_an_id = type(value) in (User, Place, Role)
        sent = "1" if type(value) is File else str(int(value)) if is_an_id else value
        given.append({"name": key, "type": kinds[type(value)], "value": sent})
        if type(value) is User:
            resolved["users"][sent] = user(int(value))
        elif type(value) is Place:
            resolved["channels"][sent] = channel(sent) | {"permissions": str(BOT_PERMISSIONS)}
        elif type(value) is Role:
            resolved["roles"][sent] = role(sent)
        elif type(value) is File:
            file = {"id": sent, "filename": "file", "size": 100, "url": value, "proxy_url": value}
            resolved["attachments"][sent] = file
    return {
        "id": "1",
        "name": group,
        "type": 1,
        "resolved": resolved,
        "options": [{"name": subcommand, "type": 1, "options": given}],
    }


def modal_answer(modal, values):
    fields = [
        {"type": 3, "custom_id": name, "values": value}
        if isinstance(value, list)
        else {"type": 4, "custom_id": name, "value": value}
        for name, value in values.items()
    ]
    labels = [{"type": 18, "component": field} for field in fields]
    return {"custom_id": modal["custom_id"], "components": labels}
