"""Set a season up, play in it, and see how it ended."""

from bot.casino import hooks
from bot.casino.place import Place
from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.store import servers


def choose(database, guild_id, **changes):
    """Change some of a server's settings that take effect without a chore."""
    with database.transaction() as tx:
        old = Settings.of(servers.settings(tx, guild_id, lock=True))
        new = Settings.of(old.chosen | changes)
        for follow in hooks.on_settings.functions:
            follow(tx, Request(1, 0, Place(guild_id, 1), 1), old, new)
        servers.save_settings(tx, guild_id, new.chosen)


def set_up(room, **changes):
    """One round earns a place, unless the test says otherwise."""
    choose(room.database, room.guild.id, **{"season_rounds": 1, **changes})


async def play(room, results, **options):
    """Play one round at a new table, in which each member wins or loses the amount given."""
    await room.start(**options)
    hands = ["10 9" if net > 0 else "10 6" for net in results.values()]
    room.stack(*hands, dealer="10 8")
    for member, net in results.items():
        await room.bet(member, abs(net))
    if "Deal" in room.buttons:
        await room.click(next(iter(results)), "Deal")
    await room.all_stay()
    await room.slash(room.alice, "end")


def announcements(room):
    return [each.content for each in room.channel.history() if "is over!" in each.content]


def holders(room, role):
    members = room.env.backend.get_guild(room.guild.id).members.values()
    return [member.user_id for member in members if role.id in member.role_ids]
