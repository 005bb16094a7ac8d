"""The loopback Discord's servers: their threads, members, roles and uploaded files."""

import re

from tests.support import discord_payloads as payloads
from tests.support.discord_world import ApiError

ROUTES = {
    "member": re.compile(r"GET /guilds/(\d+)/members/(\d+)"),
    "new_thread": re.compile(r"POST /channels/(\d+)/threads"),
    "threads": re.compile(r"GET /guilds/(\d+)/threads/active"),
    "thread_member": re.compile(r"PUT /channels/(\d+)/thread-members/(\d+)"),
    "role": re.compile(r"(?:PUT|DELETE) /guilds/(\d+)/members/(\d+)/roles/(\d+)"),
    "archive": re.compile(r"PATCH /channels/(\d+)"),
    "download": re.compile(r"GET /files/(\d+)"),
}


class GuildRoutes:
    def upload(self, data):
        """Make JSON into the value of a command's option."""
        self.files.append(data)
        return payloads.File(f"http://127.0.0.1:{self.port}/api/v10/files/{len(self.files) - 1}")

    def guild_payload(self, guild_id):
        channels = [self.channels[each] for each in self.guilds[guild_id] if each in self.channels]
        return payloads.guild(guild_id, channels, self.roles[guild_id])

    def role(self, guild_id):
        """Make a role with no permissions. Do this before a bot logs in."""
        self.roles[guild_id].append(role_id := next(self._ids))
        return payloads.Role(role_id)

    def threads(self, parent):
        return [each for each in self.channels.values() if each.parent_id == parent.id]

    def _download(self, _body, number):
        return self.files[number]

    def _member(self, _body, _guild_id, user_id):
        return payloads.member(user_id)

    def _role(self, _body, _guild_id, _user_id, _role_id):
        return None

    def _new_thread(self, body, parent_id):
        parent = self._reachable(parent_id)
        if parent.parent_id:
            raise ApiError(400, 50024)
        if any(word in body["name"] for word in self.refused_names):
            raise ApiError(400, 50035)
        thread = self.channel(parent.guild_id, parent_id=parent_id, name=body["name"])
        return payloads.channel_of(thread)

    def _threads(self, _body, guild_id):
        found = (each for each in self.channels.values() if each.guild_id == guild_id)
        active = [each for each in found if each.parent_id and not each.archived]
        return {"threads": list(map(payloads.channel_of, active)), "members": []}

    def _thread_member(self, _body, thread_id, _user_id):
        self._reachable(thread_id)

    def _archive(self, body, thread_id):
        thread = self._reachable(thread_id)
        thread.archived = body["archived"]
        return payloads.channel_of(thread)
