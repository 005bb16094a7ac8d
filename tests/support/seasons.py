"""Set a season up, play in it, and see how it ended."""


async def set_up(room, **options):
    """One round earns a place, unless the test says otherwise."""
    await room.admin("rewards", **{"season_rounds": 1, **options})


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
