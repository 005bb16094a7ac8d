"""The least that discord.py needs of each Discord object."""

APPLICATION_ID = BOT_ID = 4242
JOINED = "2026-01-01T00:00:00+00:00"
BOT_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38


class User(int):
    """A user's id, as the value of a command's option."""


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": JOINED, "flags": 0}


def application(**changes):
    return {
        "id": str(APPLICATION_ID),
        "name": "Blackjack",
        "description": "",
        "icon": None,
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


def guild(guild_id, channel_ids):
    return {"id": str(guild_id), "name": "Server", "channels": list(map(channel, channel_ids))}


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


def interaction(interaction_id, kind, guild_id, channel_id, user_id, data):
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": f"token{interaction_id}",
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel": channel(channel_id),
        "member": member(user_id)
        | {"permissions": str(1 << 5 | 1 << 11)},  # Manage Server, and speak
        "app_permissions": str(BOT_PERMISSIONS),
        "attachment_size_limit": 10 << 20,
    }


def command(name, options):
    group, subcommand = name.split()
    kinds = {str: 3, int: 4, bool: 5, User: 6}
    given = [
        {
            "name": key,
            "type": kinds[type(value)],
            "value": str(int(value)) if type(value) is User else value,
        }
        for key, value in options.items()
    ]
    return {
        "id": "1",
        "name": group,
        "type": 1,
        "resolved": {
            "users": {str(int(v)): user(int(v)) for v in options.values() if type(v) is User}
        },
        "options": [{"name": subcommand, "type": 1, "options": given}],
    }


def modal_answer(modal, values):
    fields = [{"type": 4, "custom_id": name, "value": value} for name, value in values.items()]
    labels = [{"type": 18, "component": field} for field in fields]
    return {"custom_id": modal["custom_id"], "components": labels}
